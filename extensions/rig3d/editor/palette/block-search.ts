import type { Wording } from "../../../../src/core/wording.ts";
import type { Block, MenuItem, Palette, Section } from "../../../shared/block.ts";

export interface Found<Context> {
  readonly block: Block<Context>;
  readonly section: Section<Context>;
}

export const fixedItemsOf = (items: unknown): readonly MenuItem[] =>
  Array.isArray(items) ? items : [];

const searchable = (...wordings: (Wording | undefined)[]): string =>
  wordings
    .map((each) => (each ? `${each.en} ${each.zh}` : ""))
    .join(" ")
    .replace(/\[\w+\]/g, " ")
    .toLowerCase();

/** The texts in which a block's words are looked for, the most telling first. */
function textsOf<Context>({ block, section }: Found<Context>): string[] {
  const items = Object.values(block.args ?? {}).flatMap((argument) =>
    argument.kind === "menu" ? fixedItemsOf(argument.menu.items) : [],
  );
  return [
    searchable(block.text),
    searchable(...items.map(({ label }) => label)),
    searchable(block.help),
    searchable(section.label),
  ];
}

/** Chinese has no spaces, so a phrase that no block holds is looked for one character at a time. */
const WORDS = /[\p{L}\p{N}]+/gu;
const WORDS_AND_CHARACTERS = /\p{Script=Han}|[a-z\d]+/gu;

/** The blocks that have every word of the query, in either language, with the best first. */
export function findBlocks<Context>(
  palette: Pick<Palette<Context>, "sections">,
  query: string,
): Found<Context>[] {
  const all = palette.sections.flatMap((section) =>
    section.blocks.filter(({ hidden }) => !hidden).map((block) => ({ block, section })),
  );
  const having = (words: readonly string[]): Found<Context>[] =>
    all
      .map((found) => {
        const texts = textsOf(found);
        const places = words.map((word) => texts.findIndex((text) => text.includes(word)));
        return { found, places, rank: places.reduce((sum, place) => sum + place, 0) };
      })
      .filter(({ places }) => !places.includes(-1))
      .sort((a, b) => a.rank - b.rank)
      .map(({ found }) => found);
  // A Chinese keyboard may type full-width letters.
  const text = query.normalize("NFKC").toLowerCase();
  const found = having(text.match(WORDS) ?? []);
  const pieces = text.match(WORDS_AND_CHARACTERS);
  return found.length === 0 && pieces ? having(pieces) : found;
}
