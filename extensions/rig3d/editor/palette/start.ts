import { keepPaletteScroll } from "../../../turbowarp/editor/palette-view.ts";
import type { Engine } from "../../engine.ts";
import { palette } from "../../palette.ts";
import { ClickPreview } from "./click-preview.ts";
import { addTooltips } from "./tooltips.ts";

export function startPalette(engine: Engine): void {
  const { runtime, errors } = engine;
  new ClickPreview(engine).start();
  addTooltips(palette, runtime, errors);
  keepPaletteScroll(palette.id).catch((error) => errors.record(error));
}
