// What the schemas of hand-written files share: kinds of value, and how a mistake is described.
import * as v from "valibot";
import { isRecord } from "../core/records.ts";

export const between = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most));
export const whole = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));

export const name = v.pipe(v.string(), v.minLength(1));
export const share = between(0, 1);
export const color = v.pipe(v.string(), v.regex(/^#[0-9a-fA-F]{6}$/));

/** What is wanted, shown in a way that needs no translation. */
const EXAMPLES: Record<string, string> = {
  regex: '"#ff8800"',
  integer: "1, 2, 3…",
  number: "1.5",
  string: '"abc"',
  boolean: "true, false",
  Array: "[…]",
  Object: "{…}",
};

const inSymbols = (expected: string): string =>
  expected
    .replace(/[()]/g, "")
    .split(" | ")
    .map((choice) => EXAMPLES[choice] ?? choice)
    .join(", ");

/** `key` is a path such as `edits[0].name`. */
export function describeIssue(
  issue: v.BaseIssue<unknown>,
): Record<"key" | "expected" | "found", string> {
  const { path = [], input } = issue;
  const steps = path.map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${key}`));
  return {
    key: steps.join("").slice(1) || "JSON",
    expected: EXAMPLES[issue.type] ?? inSymbols(issue.expected ?? ""),
    found: Array.isArray(input) || isRecord(input) ? JSON.stringify(input) : issue.received,
  };
}
