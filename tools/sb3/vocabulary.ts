// How the compiler describes a block: its wording, and how each argument is saved.
import { TEXT_CODE } from "../../src/assets/project/script-writer.ts";

export type BlockShape = "command" | "cap" | "hat" | "reporter" | "boolean";

/** project.json's codes for the inputs that it stores inline. */
export const PRIMITIVES = {
  number: 4,
  positive: 5,
  whole: 6,
  integer: 7,
  angle: 8,
  color: 9,
  text: TEXT_CODE,
  broadcast: 11,
  variable: 12,
  list: 13,
} as const;

/** What a dropdown's choice names. */
export type Named =
  | "variable"
  | "list"
  | "broadcast"
  | "sprite"
  | "costume"
  | "backdrop"
  | "sound"
  | "declared variable";

export interface Choices {
  /** Saved values, by each spelling in lower case. */
  readonly items?: ReadonlyMap<string, string>;
  /** Takes a name of this kind too. */
  readonly names?: Named;
  /** Takes any text too. */
  readonly open?: boolean;
}

export type Slot =
  | { readonly kind: "literal"; readonly code: number; readonly fallback: string }
  // These two have nothing to type into.
  | { readonly kind: "boolean" | "reporter" }
  | ({ readonly kind: "field" } & Choices)
  | ({ readonly kind: "menu"; readonly opcode: string; readonly field?: string } & Choices);

export interface BlockSpec {
  readonly opcode: string;
  readonly shape: BlockShape;
  /** `[ID]` marks each argument's place. */
  readonly text: string;
  readonly slots: Readonly<Record<string, Slot>>;
  /** Can be named only by its opcode. */
  readonly hidden?: boolean;
}

export interface Vocabulary {
  readonly id: string;
  readonly blocks: readonly BlockSpec[];
}

export const ARGUMENT = /\[(\w+)\]/g;

export const slotIdsOf = (text: string): string[] =>
  [...text.matchAll(ARGUMENT)].map(([, id]) => id);

export const literal = (type: keyof typeof PRIMITIVES, fallback = ""): Slot => ({
  kind: "literal",
  code: PRIMITIVES[type],
  fallback,
});

export const TEXT = literal("text");
export const COLOR = literal("color", "#ffffff");

/** Each item is a value, or a label with its value. */
export function itemsOf(...items: (string | readonly [string, string])[]): Map<string, string> {
  const pairs = items.map((item) => (typeof item === "string" ? [item, item] : item));
  return new Map([
    ...pairs.map(([label, value]) => [label.toLowerCase(), value] as const),
    ...pairs.map(([, value]) => [value.toLowerCase(), value] as const),
  ]);
}

export const field = (...items: Parameters<typeof itemsOf>): Slot => ({
  kind: "field",
  items: itemsOf(...items),
});

/** Gives a function that describes blocks of one category. An undescribed slot is a number. */
export function specMaker(prefix: string) {
  return (
    name: string,
    text: string,
    slots: BlockSpec["slots"] = {},
    shape?: BlockShape,
  ): BlockSpec => {
    // As in scratchblocks, the brackets around the wording give the shape.
    const bracketed = text.startsWith("(") ? "reporter" : text.startsWith("<") ? "boolean" : null;
    const numbers = slotIdsOf(text).map((id) => [id, literal("number")]);
    return {
      opcode: `${prefix}_${name}`,
      shape: shape ?? bracketed ?? "command",
      text: bracketed ? text.slice(1, -1) : text,
      slots: { ...Object.fromEntries(numbers), ...slots },
    };
  };
}
