import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { EDITOR_FEATURES } from "../../../../extensions/turbowarp/editor/features.ts";
import { HOST_FEATURES } from "../../../../extensions/turbowarp/features.ts";
import { SCHEDULE } from "../../../../src/world/world.ts";

const page = readFileSync("docs/develop/architecture.md", "utf8");

/** One column of the table in a section, without its heading and its empty cells. */
function column(heading: string, position: number): string[] {
  const section = page.split("\n## ").find((text) => text.startsWith(heading));
  const rows = section
    .split("\n")
    .filter((line) => line.startsWith("|"))
    .slice(2);
  return rows.map((row) => row.split("|")[position + 1].trim()).filter(Boolean);
}

test("the page gives the frame's systems in their order", () => {
  expect(column("The frame", 1)).toEqual(SCHEDULE.map(({ name }) => name));
});

test("the page lists every patch of TurboWarp", () => {
  const patched = [
    ...new Set([...HOST_FEATURES, ...EDITOR_FEATURES].flatMap(({ patches = [] }) => patches)),
  ];
  expect(column("TurboWarp's private parts", 0)).toEqual(patched.map((name) => `\`${name}\``));
});
