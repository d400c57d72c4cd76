import { expect, test } from "vitest";
import { checkForOldestBrowsers } from "../../../tools/build/oldest-browsers.ts";

test.each([
  ["text.split(/(?<=[.,])/)", "lookbehind"],
  ['new RegExp("(?<!a)b")', "lookbehind"],
  ["list.at(-1)", "at()"],
  ["Object.hasOwn(a,b)", "hasOwn"],
  ["a=structuredClone(b)", "structuredClone"],
  ["list.findLastIndex(f)", "findLast"],
])("the build refuses %s", (code, named) => {
  expect(() => checkForOldestBrowsers("a.js", code)).toThrow(named);
});

test("the build takes a named group, and methods of our own with like names", () => {
  const code = "/(?<year>\\d+)/.exec(text);table.atlas(index);a.hasOwnProperty(b)";
  expect(() => checkForOldestBrowsers("a.js", code)).not.toThrow();
});
