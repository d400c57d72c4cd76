import type { Wording } from "../../core/wording.ts";
import { PAGE } from "../reports.ts";
import type { Terminal } from "../terminal.ts";

export interface Link {
  readonly name: string;
  readonly url: string;
}

const escaped = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

const STYLE = `:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 50rem; margin: 2rem auto; padding: 0 1rem }
th { text-align: start; padding-inline-end: 2rem }
code { user-select: all; overflow-wrap: anywhere }`;

/** The addresses to copy into TurboWarp. One click selects a whole address. */
export function pageOf(
  groups: readonly [title: Wording, hint: Wording, links: readonly Link[]][],
  { host, translate }: Terminal,
): string {
  const row = ({ name, url }: Link): string =>
    `<tr><th>${escaped(name)}<td><code>${escaped(url)}</code>`;
  const sections = groups.map(
    ([title, hint, links]) =>
      `<h2>${translate(title)}</h2>\n<p>${translate(links.length > 0 ? hint : PAGE.empty)}</p>\n<table>${links.map(row).join("\n")}</table>`,
  );
  return `<!doctype html>
<html lang="${host.language === "zh" ? "zh-CN" : "en"}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Rig3D</title>
<style>${STYLE}</style>
<h1>Rig3D</h1>
${sections.join("\n")}
`;
}
