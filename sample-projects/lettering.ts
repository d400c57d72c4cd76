// Costumes with words, for the samples' banners and counters.
import type { Wording } from "../src/core/wording.ts";
import type { Costume } from "../tools/sb3/source.ts";

export const INK = "#22203a";
export const GOLD = "#ffd43b";

/** `content` is drawn around the picture's middle. */
export const costume = (name: string, width: number, height: number, content: string): Costume => ({
  name,
  svg: `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"><g transform="translate(${width / 2} ${height / 2})" stroke-linejoin="round" stroke-linecap="round">${content}</g></svg>`,
});

/** Centred, with a dark edge that keeps it readable over any scene. */
export function text(words: string, y: number, size: number, color = "#fff"): string {
  const style = `y="${y}" font-family="Sans Serif" font-size="${size}" text-anchor="middle"`;
  return `<text ${style} stroke="${INK}" stroke-width="${1.5 + size / 7}">${words}</text><text ${style} fill="${color}" stroke="${color}" stroke-width="${size / 40}">${words}</text>`;
}

/** A costume for each language, such as "won en" and "won zh". */
export const inBoth = (name: string, draw: (language: keyof Wording) => string): Costume[] =>
  (["en", "zh"] as const).map((language) =>
    costume(`${name} ${language}`, 480, 360, draw(language)),
  );
