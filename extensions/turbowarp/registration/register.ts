import { FIRST_RELEASE } from "../../../src/core/extension-header.ts";
import { VERSION } from "../../../src/core/version.ts";
import type { Palette } from "../../shared/block.ts";
import type { BlockContext } from "../../shared/block-function.ts";
import { extensionObject } from "../../shared/extension-object.ts";
import { registerInSandbox } from "../../shared/sandbox.ts";
import { watchCopies } from "./watch-copies.ts";

/** `runtime.ext_ID`. Other releases read these two members, so neither may ever change. */
interface RunningCopy extends Scratch.Extension {
  context?: unknown;
  /** A later copy calls this just before it registers. The first release has none. */
  announceCopy?(version: string): void;
}

/** Registers a palette with TurboWarp. `start` makes the state that its blocks work on. */
export function registerExtension<Context extends BlockContext>(
  palette: Palette<Context>,
  start: () => Context,
): void {
  if (!Scratch.extensions.unsandboxed) return registerInSandbox(palette);
  const runtime = Scratch.vm.runtime as unknown as Record<string, RunningCopy | undefined>;
  const key = `ext_${palette.id}`;
  // A copy that has started listens to the runtime and has patched it, so only a reload ends it.
  const earlier = runtime[key]?.context ? runtime[key] : undefined;
  const running: RunningCopy = earlier ?? extensionObject(palette, start());
  running.announceCopy ??= watchCopies(
    palette.id,
    palette.name.en,
    earlier ? FIRST_RELEASE : VERSION,
  );
  running.announceCopy?.(VERSION);
  if (!earlier) runtime[key] = running;
  // TurboWarp waits for ever for a file that registers nothing.
  Scratch.extensions.register(running);
}
