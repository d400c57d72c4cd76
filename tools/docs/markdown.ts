// Writing the generated pages.
import type { Wording } from "../../src/core/wording.ts";

/** Text that Markdown would otherwise take for markup. */
export const plain = (text: string): string => text.replace(/[\\`*_<[\]]/g, "\\$&");

export const code = (text: string): string => `\`${text}\``;

export const inBothLanguages = ({ en, zh }: Wording): string => `${plain(en)}<br>${plain(zh)}`;

/** The fragment that GitHub gives a heading. */
export const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

export const contents = (headings: readonly string[]): string =>
  headings.map((heading) => `[${heading}](#${anchorOf(heading)})`).join(" · ");

/** Unpadded, so that a change to one row changes one line. */
export function table(titles: readonly string[], rows: readonly (readonly string[])[]): string {
  const lines = [titles, titles.map(() => "---"), ...rows].map(
    (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`,
  );
  return ["<!-- prettier-ignore -->", ...lines].join("\n");
}

export const page = (title: string, paragraphs: readonly string[]): string =>
  `${[`# ${title}`, "<!-- Written by `npm run docs`. Edit tools/docs/ instead. -->", ...paragraphs].join("\n\n")}\n`;
