import { MAX_FLOAT32 } from "../../src/core/math.ts";
import type { Argument, Menu } from "./block.ts";
import { failure } from "./problems.ts";

/** Far beyond any scene, and small enough that its cube still fits a float32. */
export const MAX_NUMBER = 1e12;

export type Caster = (value: unknown) => string | number;

export const toText = (value: unknown): string => (value === undefined ? "" : String(value));

function toUsableNumber(value: unknown): number {
  const number = typeof value === "number" ? value : Scratch.Cast.toNumber(value);
  if (Math.abs(number) <= MAX_NUMBER && value !== "NaN") return number;
  throw failure("unusable-number", { value: String(value), limit: MAX_NUMBER });
}

export const toAnyNumber = (value: unknown): number =>
  Math.min(Math.max(Number(value) || 0, -MAX_FLOAT32), MAX_FLOAT32);

function toColor(value: unknown): number {
  const [red, green, blue] = Scratch.Cast.toRgbColorList(value);
  return (red << 16) | (green << 8) | blue;
}

function menuCaster({ items, open }: Menu): Caster {
  if (open || typeof items === "function") return toText;
  const choices = items.map((item) => item.value);
  // A reporter in the slot may hold what the user sees in the menu, in either language.
  const spellings = new Map<string, string>();
  for (const { value, label } of items) {
    if (label) spellings.set(label.en.toLowerCase(), value).set(label.zh.toLowerCase(), value);
  }
  for (const value of choices) spellings.set(value.toLowerCase(), value).set(value, value);
  return (given) => {
    const value = toText(given);
    const chosen = spellings.get(value) ?? spellings.get(value.trim().toLowerCase());
    if (chosen === undefined) throw failure("not-in-menu", { value, choices });
    return chosen;
  };
}

export function casterFor(argument: Argument): Caster {
  if (argument.kind === "menu") return menuCaster(argument.menu);
  if (argument.kind === "number" && argument.lenient) return toAnyNumber;
  return { text: toText, number: toUsableNumber, color: toColor }[argument.kind];
}
