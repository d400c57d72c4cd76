import type { Wording } from "../../src/core/wording.ts";
import { type Argument, type Block, blocksOf, color, missOf, type Palette, text } from "./block.ts";
import { infoOf } from "./info.ts";
import { translate } from "./translate.ts";

// TurboWarp ignores an extension that it has loaded already, hence the reloading.
const ADVICE: Wording = {
  en: "{name} cannot run in the sandbox. Save your work, and reload the page. Open your project, or choose Custom Extension > File, and tick “Run extension without sandbox”.",
  zh: "{name} 无法在沙盒中运行。请保存作品，并刷新页面。再打开作品，或选择“自定义扩展 > 文件”，并勾选“不使用沙盒运行扩展”。",
};

/** A default and a menu's items may come from the project, which the sandbox cannot see. */
function blank(argument: Argument): Argument {
  if (argument.kind === "number") return argument;
  if (argument.kind === "text") return text();
  if (argument.kind === "color") return color("");
  const { menu } = argument;
  const items = typeof menu.items === "function" ? [{ value: " " }] : menu.items;
  return { kind: "menu", menu: { ...menu, items } };
}

function hidden<Context>(block: Block<Context>): Block<Context> {
  const args = Object.entries(block.args ?? {}).map(([id, argument]) => [id, blank(argument)]);
  return { ...block, hidden: true, args: Object.fromEntries(args) };
}

/**
 * Shows how to load the extension properly, in the palette, where a console error would be missed.
 * The blocks do nothing, but the editor needs them to show a project's scripts.
 */
export function registerInSandbox<Context>(palette: Palette<Context>): void {
  const advice = translate(ADVICE, { name: palette.name.en });
  console.error(advice);
  const labels = advice
    .split(/(?<=[.,。，])\s*/)
    .map((line) => ({ blockType: "label", text: line }));
  const blocks = blocksOf(palette).map(hidden);
  const info = infoOf({ ...palette, sections: [{ blocks }] }, translate);
  Scratch.extensions.register({
    ...Object.fromEntries(blocks.map((block) => [block.opcode, () => missOf(block)])),
    lastError: () => advice,
    getInfo: () => ({ ...info, blocks: [...labels, ...info.blocks] }),
  } as Scratch.Extension);
}
