import { expect, test } from "vitest";
import { messages } from "../../../extensions/rig3d/messages.ts";
import { nearestNames } from "../../../src/core/nearest-names.ts";
import { describeProblem, translatorFor } from "../../../src/core/wording.ts";

const CLIPS = [
  ...Array.from({ length: 70 }, (_, index) => `Attack_${index}`),
  ...["Walking_B", "Walking_A", "Walking_Backwards", "Idle", "走路", "mixamorig:Head"],
];

test.each([
  ["Walkng_A", "Walking_A"],
  ["walking_a", "Walking_A"],
  [" idle ", "Idle"],
  ["head", "mixamorig:Head"],
  ["走步", "走路"],
  ["Fly", undefined],
  ["x", undefined],
  ["", undefined],
])("%j suggests %j", (typed, name) => {
  expect(nearestNames(typed, CLIPS)[0]).toBe(name);
});

const describe = (clip, language) =>
  describeProblem(
    { code: "no-such-clip", values: { name: "knight", clip, names: CLIPS } },
    messages,
    translatorFor(language),
  );

test("a message names the likeliest, and lists like names before the rest", () => {
  expect(describe("Walkng_A", "en")).toMatch(
    /^"knight" has no animation "Walkng_A"\. Did you mean "Walking_A"\? It has: "?Walking_A"?, "?Walking_B/,
  );
  expect(describe("Walkng_A", "zh")).toContain("。是不是想用“Walking_A”？");
  expect(describe("Fly", "en")).toMatch(/"Fly"\. It has: "?Attack_0/);
});

test("each message that suggests has the typed value, the names, and a place for the question", () => {
  const suggesting = Object.values(messages).filter(({ typed }) => typed);
  expect(suggesting.length).toBeGreaterThan(10);
  for (const { typed, en, zh } of suggesting) {
    expect(en).toMatch(new RegExp(`^[^.]*\\{${typed}\\}[^.]*\\. .*\\{names\\}`));
    expect(zh).toMatch(new RegExp(`^[^。]*\\{${typed}\\}[^。]*。.*\\{names\\}`));
  }
});
