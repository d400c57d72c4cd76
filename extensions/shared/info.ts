import type { Translator } from "../../src/core/wording.ts";
import {
  type Argument,
  type Block,
  type Button,
  foldOf,
  type Menu,
  menusOf,
  type Palette,
  type Section,
} from "./block.ts";

const BLOCK_TYPES = {
  command: "command",
  reporter: "reporter",
  boolean: "Boolean",
  event: "event",
  hat: "hat",
};
const ARGUMENT_TYPES = { text: "string", number: "number", color: "color", menu: "string" };

/** The name of the extension's method that lists a changing menu's items. */
export const listerName = (menu: Menu): string => `list_${menu.id}`;

function argumentInfo(argument: Argument): object {
  return {
    type: ARGUMENT_TYPES[argument.kind],
    defaultValue: argument.default,
    ...(argument.kind === "menu" && { menu: argument.menu.id }),
  };
}

function blockInfo<Context>(block: Block<Context>, translate: Translator): object {
  const args = Object.entries({ ...block.args, ...block.formerArgs });
  return {
    opcode: block.opcode,
    blockType: BLOCK_TYPES[block.type],
    text: translate(block.text),
    arguments: Object.fromEntries(args.map(([id, argument]) => [id, argumentInfo(argument)])),
    // TurboWarp offers a monitor for a reporter whose arguments are all fields, but cannot tell them apart.
    disableMonitor: args.length > 0,
    ...((block.type === "event" || block.type === "hat") && { isEdgeActivated: false }),
  };
}

function menuInfo(menu: Menu, translate: Translator): object {
  return {
    acceptReporters: menu.acceptsReporters,
    items:
      typeof menu.items === "function"
        ? listerName(menu)
        : menu.items.map(({ value, label }) => ({ value, text: label ? translate(label) : value })),
  };
}

/** For a block's menus and its outline. Without them, the palette's XML holds "undefined". */
const darker = (color: string, factor: number): string =>
  color.replace(/[\da-f]{2}/g, (hex) =>
    Math.round(parseInt(hex, 16) * factor)
      .toString(16)
      .padStart(2, "0"),
  );

export const shadesOf = (color: string): Record<"color1" | "color2" | "color3", string> => ({
  color1: color,
  color2: darker(color, 0.9),
  color3: darker(color, 0.8),
});

/** A section's buttons and blocks, in order. */
function sectionInfo<Context>(section: Section<Context>, translate: Translator): object[] {
  const { blocks, buttons = [], color } = section;
  const { start = blocks.length, isOpen = true } = foldOf(section) ?? {};
  const count = String(blocks.slice(start).filter(({ hidden }) => !hidden).length);
  const buttonInfo = ({ id, text }: Button<Context>): object => ({
    blockType: "button",
    func: id,
    text: translate(text, { count }),
  });
  const infos = blocks.map((block, position) => ({
    ...blockInfo(block, translate),
    ...(color && shadesOf(color)),
    hideFromPalette: Boolean(block.hidden) || (position >= start && !isOpen),
  }));
  return [
    ...buttons.filter(({ fold }) => !fold).map(buttonInfo),
    ...infos.slice(0, start),
    ...buttons.filter(({ fold }) => fold).map(buttonInfo),
    ...infos.slice(start),
  ];
}

/** What `getInfo` returns for a palette. */
export function infoOf<Context>(palette: Palette<Context>, translate: Translator): Scratch.Info {
  const blocks = palette.sections.flatMap((section, position) => {
    const { label, buttons = [], blocks } = section;
    const shown = buttons.length > 0 || blocks.some((block) => !block.hidden);
    const heading = label ? { blockType: "label", text: translate(label) } : "---";
    return [
      ...(shown && (label || position > 0) ? [heading] : []),
      ...sectionInfo(section, translate),
    ];
  });
  const menus = menusOf(palette).map((menu) => [menu.id, menuInfo(menu, translate)]);
  return {
    id: palette.id,
    name: translate(palette.name),
    ...shadesOf(palette.color),
    // An icon on each block would make it wider.
    ...(palette.icon && { menuIconURI: `data:image/svg+xml,${encodeURIComponent(palette.icon)}` }),
    // The published types lack TurboWarp's labels and buttons.
    blocks: blocks as Scratch.Info["blocks"],
    menus: Object.fromEntries(menus),
  };
}
