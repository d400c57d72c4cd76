// The page of errors and warnings.
import type { FoundCatalogue } from "./catalogues.ts";
import { CURES } from "./cures.ts";
import { code, contents, page, plain, table } from "./markdown.ts";

export const ERRORS_PATH = "docs/errors.md";

/** The first heading that fits a catalogue's path gets its messages. */
const HEADINGS: readonly (readonly [string, RegExp])[] = [
  ["Loading a model", /(formats|model)\/problems/],
  ["Models that are too large", /formats\/limits/],
  ["Repairs to a model", /formats\/repairs/],
  ["Flat JSON", /formats\/flat/],
  ["Stored files", /assets\/problems/],
  ["Patches", /assets\/patch/],
  ["Animation", /src\/animation/],
  ["Scenes", /src\/world/],
  ["Drawing", /src\/render/],
  ["OmniGLB, FlexGLTF and Matrix", /conf-engine|omniglb|flexgltf/],
  ["The command", /src\/cli/],
  ["Names, numbers and other inputs", /./],
];

const INTRODUCTION = `A block never stops a project. When one cannot do its job, it changes nothing and \`last error\`
says why. What was repaired or skipped in a model that did load is in \`warnings of [hero]\`. The
command prints the same sentences.

Search this page for a few words of a message. \`{name}\` stands for the name or number in it.

请用消息中的几个字在本页搜索。\`{name}\` 这样的部分代表消息里的名称或数字。`;

export function errorsPage(catalogues: readonly FoundCatalogue[]): string {
  const rows = new Map(HEADINGS.map(([heading]) => [heading, [] as string[][]]));
  const listed = new Set<string>();
  for (const { path, messages } of catalogues) {
    const [heading] = HEADINGS.find(([, paths]) => paths.test(path))!;
    for (const [id, { en, zh }] of Object.entries(messages)) {
      if (listed.has(id + en)) continue;
      listed.add(id + en);
      const cure = CURES[id];
      rows
        .get(heading)!
        .push([
          plain(en) + (cure ? `<br>**Cure:** ${cure.en}` : ""),
          plain(zh) + (cure ? `<br>**办法**：${cure.zh}` : ""),
          code(id),
        ]);
    }
  }
  return page("Errors and warnings", [
    INTRODUCTION,
    contents([...rows.keys()]),
    ...[...rows].flatMap(([heading, each]) => [
      `## ${heading}`,
      table(["Cause and cure", "原因和办法", "Code"], each),
    ]),
  ]);
}
