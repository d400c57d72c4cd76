import { blockColorsOf, type Palette } from "../../../shared/block.ts";
import { shadesOf } from "../../../shared/info.ts";
import { translate } from "../../../shared/translate.ts";
import { amendBlockDefinitions } from "../../../turbowarp/editor/palette-view.ts";
import type { ErrorRecorder } from "../../../turbowarp/life-cycle.ts";

/** The editor wraps a tooltip only at spaces, which Chinese does not have. */
const tooltipOf = (help: string): string =>
  help.replace(/`/g, "").replace(/([^，；：]{12,}[，；：])/g, "$1\n");

/** What `getInfo` cannot say: each block's tooltip, and each menu's colour. */
function amendments(palette: Palette<never>): Map<string, object> {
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

export const addTooltips = (
  palette: Palette<never>,
  runtime: VM.Runtime,
  errors: ErrorRecorder,
): void => amendBlockDefinitions(runtime, palette.id, () => amendments(palette), errors);
