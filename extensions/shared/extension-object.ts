import { blocksOf, menusOf, type Palette } from "./block.ts";
import { type BlockContext, blockFunction } from "./block-function.ts";
import { infoOf, listerName } from "./info.ts";
import { translate } from "./translate.ts";

/** The object that TurboWarp calls, with a method for each block, button and changing menu. */
export function extensionObject<Context extends BlockContext>(
  palette: Palette<Context>,
  context: Context,
): Scratch.Extension {
  const extension: Scratch.Extension & Record<string, unknown> = {
    context,
    getInfo: () => infoOf(palette, translate),
  };
  for (const block of blocksOf(palette)) extension[block.opcode] = blockFunction(block, context);
  for (const button of palette.sections.flatMap((section) => section.buttons ?? [])) {
    extension[button.id] = (): void => button.press(context);
  }
  for (const menu of menusOf(palette)) {
    const { items } = menu;
    if (typeof items !== "function") continue;
    extension[listerName(menu)] = (): readonly string[] => {
      const listed = items(context as never);
      // An empty menu breaks the editor.
      return listed.length > 0 ? listed : [" "];
    };
  }
  return extension;
}
