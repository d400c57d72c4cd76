import { type Argument, foldOf, type Palette } from "../../../shared/block.ts";
import { translate } from "../../../shared/translate.ts";
import { revealBlock } from "../../../turbowarp/editor/palette-view.ts";
import { Modal } from "../dialog/modal.ts";
import { type Child, h } from "../dialog/view.ts";
import { findBlocks, fixedItemsOf, type Found } from "./block-search.ts";
import { words } from "./words.ts";

const STYLE = `
.help { width: 680px; height: 660px; max-width: 96vw; max-height: 94vh }
.help > input { flex: none; margin: 12px 16px 6px }
.help > p { margin: 0 16px 6px }
.help ul { flex: 1; padding: 4px 12px 12px; overflow: auto }
.help li button { width: 100%; height: auto; padding: 8px; border-color: transparent; background: none; font-weight: 400; text-align: left }
.help li button:hover { background: var(--panel) }
.block { display: block; width: fit-content; margin-bottom: 4px; padding: 5px 9px; border-radius: 4px; color: #fff; font-weight: 600; line-height: 24px }
.reporter { border-radius: 17px }
.boolean { padding: 5px 16px; clip-path: polygon(14px 0, calc(100% - 14px) 0, 100% 50%, calc(100% - 14px) 100%, 14px 100%, 0 50%) }
.hat, .event { border-radius: 17px 4px 4px }
.slot { display: inline-block; min-width: 24px; height: 22px; padding: 0 7px; border-radius: 11px; background: #fff; color: #575e75; font-weight: 400; line-height: 22px; text-align: center; vertical-align: middle; white-space: nowrap }
.slot.menu { background: #00000038; color: #fff }`;

function slot(argument: Argument): Child {
  if (argument.kind === "color") return h("span.slot", { style: `background:${argument.default}` });
  if (argument.kind !== "menu") return h("span.slot", {}, String(argument.default));
  const items = fixedItemsOf(argument.menu.items);
  const item = items.find(({ value }) => value === argument.default) ?? items[0];
  return h("span.slot.menu", {}, `${item?.label ? translate(item.label) : (item?.value ?? "")} ▾`);
}

/** Splits a text at a pattern with one group, and lets `mark` describe what the group matched. */
const marked = (text: string, pattern: RegExp, mark: (inside: string) => Child): Child[] =>
  text.split(pattern).map((part, at) => (at % 2 ? mark(part) : part));

async function showInPalette<Context>(
  palette: Palette<Context>,
  { block, section }: Found<Context>,
): Promise<void> {
  const fold = foldOf(section);
  if (fold && !fold.isOpen && section.blocks.indexOf(block) >= fold.start) {
    fold.isOpen = true;
    await Scratch.vm.extensionManager.refreshBlocks();
  }
  await revealBlock(`${palette.id}_${block.opcode}`);
}

/** Opens the panel that finds blocks and says what they do. */
export function openHelp<Context>(palettes: readonly Palette<Context>[]): void {
  const sections = palettes.flatMap((palette) => palette.sections);
  const modal = new Modal(words.help, "help", () => {});

  function row(found: Found<Context>): Child {
    const { type, text, help, args = {} } = found.block;
    const palette = palettes.find((each) => each.sections.includes(found.section))!;
    const onclick = (): void => {
      modal.close();
      void showInPalette(palette, found);
    };
    const picture = h(
      `span.block.${type}`,
      { style: `background:${found.section.color ?? palette.color}` },
      ...marked(translate(text), /\[(\w+)\]/, (id) => slot(args[id])),
    );
    const sentence = marked(translate(help), /`([^`]*)`/, (inside) => h("code", {}, inside));
    return h("li", {}, h("button", { type: "button", onclick }, picture, ...sentence));
  }

  function content(query: string): Child[] {
    const found = findBlocks({ sections }, query);
    const status = found.length > 0 ? words.found : words.nothingFound;
    return [
      h("style", {}, STYLE),
      h("input", {
        type: "search",
        placeholder: translate(words.search),
        "aria-label": translate(words.help),
        oninput: ({ target }: Event) => modal.update(content((target as HTMLInputElement).value)),
      }),
      h("p.hint", { role: "status" }, translate(status, { count: String(found.length) })),
      // A new list starts at its top.
      h("ul", { key: query }, ...found.map(row)),
    ];
  }

  modal.open(content(""));
  modal.element.querySelector("input")!.focus();
}
