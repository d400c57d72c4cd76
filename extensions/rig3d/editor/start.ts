import { guarded } from "../../turbowarp/life-cycle.ts";
import type { Engine } from "../engine.ts";
import { startFileDrops } from "./file-drops.ts";
import { startNamePickers } from "./names/start.ts";
import { startNotices } from "./notices/start.ts";
import { startPalette } from "./palette/start.ts";

/**
 * Adds all that only someone who edits a project needs. Packaged games get none of it. A project's
 * page on TurboWarp has `Scratch.gui` too, so whatever shows itself waits for the editor.
 */
export function startEditor(engine: Engine): void {
  if (!Scratch.gui) return;
  for (const start of [startNotices, startPalette, startNamePickers, startFileDrops])
    guarded(engine.errors, start)(engine);
}
