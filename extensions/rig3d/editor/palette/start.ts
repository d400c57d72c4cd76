import { blockColorsOf } from "../../../shared/block.ts";
import { shadesOf } from "../../../shared/info.ts";
import { translate } from "../../../shared/translate.ts";
import {
  amendBlockDefinitions,
  keepPaletteScroll,
} from "../../../turbowarp/editor/palette-view.ts";
import type { Engine } from "../../engine.ts";
import { palette } from "../../palette.ts";
import { ClickPreview } from "./click-preview.ts";

/** The editor wraps a tooltip only at spaces, which Chinese does not have. */
const tooltipOf = (help: string): string =>
  help.replace(/`/g, "").replace(/([^，；：]{12,}[，；：])/g, "$1\n");

/** What `getInfo` cannot say: each block's tooltip, and each menu's colour. */
function amendments(): Map<string, object> {
  const byType = new Map<string, object>();
  for (const [{ opcode, help, args = {} }, color] of blockColorsOf(palette)) {
    byType.set(`${palette.id}_${opcode}`, { tooltip: tooltipOf(translate(help)) });
    const { color1, color2, color3 } = shadesOf(color);
    for (const argument of Object.values(args)) {
      if (argument.kind !== "menu") continue;
      const type = `${palette.id}_menu_${argument.menu.id}`;
      if (!byType.has(type))
        byType.set(type, { colour: color1, colourSecondary: color2, colourTertiary: color3 });
    }
  }
  return byType;
}

export function startPalette(engine: Engine): void {
  const { runtime, errors } = engine;
  new ClickPreview(engine).start();
  amendBlockDefinitions(runtime, palette.id, amendments, errors);
  keepPaletteScroll(palette.id).catch((error) => errors.record(error));
}
