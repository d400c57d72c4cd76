// Our own extensions' blocks, read from their palettes.
import { existsSync, readdirSync } from "node:fs";
import { type Argument, blocksOf, type Palette } from "../../extensions/shared/block.ts";
import { simple3DVocabulary } from "./simple3d-blocks.ts";
import { itemsOf, literal, type Slot, type Vocabulary } from "./vocabulary.ts";

export const SIMPLE3D = "simple3d";

const EXTENSIONS = new URL("../../extensions/", import.meta.url);
const paletteUrl = (folder: string): URL => new URL(`${folder}/palette.ts`, EXTENSIONS);

export const extensionFolders = (): string[] =>
  readdirSync(EXTENSIONS, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && existsSync(paletteUrl(entry.name)))
    .map((entry) => entry.name);

export async function loadPalette(folder: string): Promise<Palette<never>> {
  if (!extensionFolders().includes(folder)) {
    const known = [...extensionFolders(), SIMPLE3D].join(", ");
    throw new Error(`There is no extension "${folder}". There are: ${known}.`);
  }
  return ((await import(paletteUrl(folder).href)) as { palette: Palette<never> }).palette;
}

function slotOf(extensionId: string, argument: Argument): Slot {
  if (argument.kind !== "menu") return literal(argument.kind, String(argument.default));
  const { id, items, open, acceptsReporters } = argument.menu;
  const choices =
    typeof items === "function"
      ? { open: true, names: /list/i.test(id) ? ("list" as const) : undefined }
      : {
          open,
          items: itemsOf(...items.map(({ value, label }) => [label?.en ?? value, value] as const)),
        };
  return acceptsReporters
    ? { kind: "menu", opcode: `${extensionId}_menu_${id}`, field: id, ...choices }
    : { kind: "field", ...choices };
}

export function vocabularyOf<Context>(palette: Palette<Context>): Vocabulary {
  const blocks = blocksOf(palette).map(({ opcode, type, text, args = {}, hidden }) => ({
    opcode: `${palette.id}_${opcode}`,
    shape: type === "event" ? ("hat" as const) : type,
    text: text.en,
    slots: Object.fromEntries(
      Object.entries(args).map(([id, argument]) => [id, slotOf(palette.id, argument)]),
    ),
    hidden,
  }));
  return { id: palette.id, blocks };
}

export const loadVocabulary = async (extension: string): Promise<Vocabulary> =>
  extension === SIMPLE3D ? simple3DVocabulary : vocabularyOf(await loadPalette(extension));
