// Finds the block that a phrase means.
import { isPhrase, type Operand, operandsOf, type Phrase, wordsOf } from "./lines.ts";
import {
  ARGUMENT,
  type BlockSpec,
  type Choices,
  literal,
  type Named,
  PRIMITIVES,
  type Slot,
  slotIdsOf,
  TEXT,
} from "./vocabulary.ts";

export interface Binding {
  readonly id: string;
  readonly slot: Slot;
  readonly operand: Operand;
}

export interface Match {
  readonly spec: BlockSpec;
  readonly bindings: readonly Binding[];
}

/** Why a phrase cannot be compiled. The caller knows the line. */
export class Mismatch extends Error {}

/** Whether the project has, or can make, something of this kind and name. */
export type NameTest = (kind: Named, name: string) => boolean;

/** Wording, without what a writer may leave out: case, spaces and small punctuation. */
export const keyOf = (words: string): string => words.toLowerCase().replace(/[\s,:?]/g, "");

/** The value that is saved for a dropdown's choice, if it is one. */
export function chosenValue(choices: Choices, text: string, has: NameTest): string | undefined {
  const item = choices.items?.get(text.toLowerCase());
  return item ?? (choices.open || (choices.names && has(choices.names, text)) ? text : undefined);
}

export function misfitOf({ id, slot, operand }: Binding, has: NameTest): string | undefined {
  if (operand.kind === "command" || operand.kind === "define")
    return `${id} cannot hold a command.`;
  if (slot.kind === "boolean") {
    const fits = operand.kind === "boolean" || operand.kind === "empty";
    return fits ? undefined : `${id} takes a <condition>.`;
  }
  if (isPhrase(operand)) return slot.kind === "field" ? `${id} takes no reporter.` : undefined;
  const { value } = operand;
  if (slot.kind === "reporter") return value === "" ? undefined : `${id} takes a reporter.`;
  if (slot.kind === "literal") {
    const wrong = slot.code === PRIMITIVES.color && !/^#[\da-f]{6}$/i.test(value);
    return wrong ? `${id} takes a colour such as [#ff8800].` : undefined;
  }
  const { names, items } = slot as Choices;
  if ((names === "variable" || names === "list") && !isDropdown(operand)) {
    return `${id} takes a dropdown: [${value} v].`;
  }
  if (chosenValue(slot as Choices, value, has) !== undefined) return undefined;
  const choices = [...new Set(items?.values()), ...(names ? [`the name of a ${names}`] : [])];
  return `${id} cannot be "${value}". It can be: ${choices.join(", ")}.`;
}

const isDropdown = ({ kind }: Operand): boolean => kind === "field" || kind === "menu";

/** Among blocks with one wording, the better reading has dropdowns where dropdowns were written. */
function scoreOf({ bindings }: Match): number {
  return bindings.reduce((score, { slot, operand }) => {
    const wantsDropdown = slot.kind === "field" || slot.kind === "menu";
    if (wantsDropdown !== isDropdown(operand)) return score;
    return score + (wantsDropdown && !slot.open ? 2 : 1);
  }, 0);
}

function hasShape({ shape }: BlockSpec, { kind }: Phrase): boolean {
  return shape === "reporter" || shape === "boolean" ? shape === kind : kind === "command";
}

/** In the opcode form, the writing decides: `[a v]` is a field, and anything else an input. */
function writtenSlot(declared: Slot | undefined, operand: Operand): Slot {
  if (operand.kind === "field") {
    const keepsId = declared?.kind === "field" && declared.names;
    return keepsId ? declared : { kind: "field", open: true };
  }
  if (declared?.kind === "menu") {
    return operand.kind === "menu" || isPhrase(operand)
      ? { ...declared, items: undefined, open: true }
      : TEXT;
  }
  if (declared && declared.kind !== "field") return declared;
  return operand.kind === "number" ? literal("number") : TEXT;
}

export class Matcher {
  private readonly byOpcode = new Map<string, BlockSpec>();
  private readonly byWording = new Map<string, BlockSpec[]>();

  constructor(specs: readonly BlockSpec[]) {
    for (const spec of specs) {
      this.byOpcode.set(spec.opcode, spec);
      if (spec.hidden) continue;
      const key = keyOf(spec.text.replace(ARGUMENT, "[]"));
      this.byWording.set(key, [...(this.byWording.get(key) ?? []), spec]);
    }
  }

  match(phrase: Phrase, has: NameTest): Match {
    const [first] = phrase.parts;
    const named = typeof first === "string" && this.byOpcode.get(first);
    return named ? matchByOpcode(named, phrase) : this.matchByWording(phrase, has);
  }

  private matchByWording(phrase: Phrase, has: NameTest): Match {
    const words = wordsOf(phrase);
    const worded = this.byWording.get(keyOf(words)) ?? [];
    const operands = operandsOf(phrase);
    const matches = worded
      .filter((spec) => hasShape(spec, phrase))
      .map((spec) => ({
        spec,
        bindings: slotIdsOf(spec.text).map((id, at) => ({
          id,
          slot: spec.slots[id],
          operand: operands[at],
        })),
      }));
    if (matches.length === 0) {
      if (worded.length > 0) throw new Mismatch(`"${words}" is a ${worded[0].shape} block.`);
      const what = phrase.kind === "reporter" ? "block or variable" : "block";
      throw new Mismatch(`There is no ${what} "${words}".`);
    }
    const misfits = matches.map(({ bindings }) =>
      bindings.map((binding) => misfitOf(binding, has)).find(Boolean),
    );
    const [best, second] = matches
      .filter((_, at) => !misfits[at])
      .sort((a, b) => scoreOf(b) - scoreOf(a));
    if (!best) {
      throw new Mismatch(matches.map(({ spec }, at) => `${spec.opcode}: ${misfits[at]}`).join(" "));
    }
    if (second && scoreOf(second) === scoreOf(best)) {
      const opcodes = `${best.spec.opcode} or ${second.spec.opcode}`;
      throw new Mismatch(`"${words}" could be ${opcodes}. Name it by its opcode.`);
    }
    return best;
  }
}

/** Reads `opcode ID: value ID: value`, which saves exactly the arguments that it names. */
function matchByOpcode(spec: BlockSpec, phrase: Phrase): Match {
  if (!hasShape(spec, phrase)) throw new Mismatch(`${spec.opcode} is a ${spec.shape} block.`);
  const bindings: Binding[] = [];
  for (let at = 1; at < phrase.parts.length; at += 2) {
    const [label, operand] = phrase.parts.slice(at);
    if (typeof label !== "string" || !label.endsWith(":") || typeof operand !== "object") {
      throw new Mismatch("After an opcode, write each argument as ID: [value].");
    }
    const id = label.slice(0, -1);
    bindings.push({ id, slot: writtenSlot(spec.slots[id], operand), operand });
  }
  return { spec, bindings };
}
