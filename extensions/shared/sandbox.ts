import type { Wording } from "../../src/core/wording.ts";
import { type Argument, type Block, blocksOf, color, missOf, type Palette, text } from "./block.ts";
import { infoOf } from "./info.ts";
import { translate } from "./translate.ts";

/**
 * A label in the palette cannot wrap, so each line must fit its width. TurboWarp ignores an
 * extension that it has loaded already, hence the reloading.
 */
const ADVICE: readonly Wording[] = [
  { en: "{name} cannot run", zh: "{name} 无法" },
  { en: "in the sandbox.", zh: "在沙盒中运行。" },
  { en: "Save your work,", zh: "请保存作品，" },
  { en: "and reload the page.", zh: "并刷新页面。" },
  { en: "Open your project, or choose", zh: "再打开作品，或选择" },
  { en: "Custom Extension > Files,", zh: "“自定义扩展 > 文件”，" },
  { en: "and tick", zh: "并勾选" },
  { en: "“Run without sandbox”.", zh: "“在非沙盒环境下运行”。" },
];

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
  const values = { name: palette.name.en };
  const en = ADVICE.map((line) => line.en).join(" ");
  const advice = translate({ en, zh: ADVICE.map((line) => line.zh).join("") }, values);
  console.error(advice);
  const labels = ADVICE.map((line) => ({ blockType: "label", text: translate(line, values) }));
  const blocks = blocksOf(palette).map(hidden);
  const info = infoOf({ ...palette, sections: [{ blocks }] }, translate);
  Scratch.extensions.register({
    ...Object.fromEntries(blocks.map((block) => [block.opcode, () => missOf(block)])),
    lastError: () => advice,
    getInfo: () => ({ ...info, blocks: [...labels, ...info.blocks] }),
  } as Scratch.Extension);
}
