import { blocksOf, menusOf, type Palette } from "./block.ts";
import { type BlockContext, blockFunction } from "./block-function.ts";
import { infoOf, listerName } from "./info.ts";
import { registerInSandbox } from "./sandbox.ts";
import { translate } from "./translate.ts";

/** Registers a palette with TurboWarp. `start` makes the state that its blocks work on. */
export function registerExtension<Context extends BlockContext>(
  palette: Palette<Context>,
  start: () => Context,
): void {
  if (!Scratch.extensions.unsandboxed) return registerInSandbox(palette);
  // A second copy shares the first one's state, which is already listening to the runtime.
  const runtime = Scratch.vm.runtime as unknown as Record<
    string,
    { context?: Context } | undefined
  >;
  const earlier = runtime[`ext_${palette.id}`];
  if (earlier?.context) return Scratch.extensions.register(earlier as Scratch.Extension);

  const context = start();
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
  runtime[`ext_${palette.id}`] = extension as { context?: Context };
  Scratch.extensions.register(extension);
}
