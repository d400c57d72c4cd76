import { isRecord } from "../../core/records.ts";
import { failure } from "./problems.ts";

/** Far above any real value, and low enough that the product of two still fits a float. */
const MAX_NUMBER = 1e15;

const isUsable = (value: unknown): value is number =>
  typeof value === "number" && Math.abs(value) <= MAX_NUMBER;

/** A value in parsed JSON, with the path that leads to it. Each reader fails by naming that path. */
export class Field {
  constructor(
    private readonly value: unknown,
    readonly key = "",
  ) {}

  get absent(): boolean {
    return this.value === undefined || this.value === null;
  }

  /** This field, or a stand-in where it is absent. */
  or(fallback: unknown): Field {
    return this.absent ? new Field(fallback, this.key) : this;
  }

  get(name: string): Field {
    return new Field(this.object()[name], this.key ? `${this.key}.${name}` : name);
  }

  entries(): [string, Field][] {
    return Object.entries(this.object()).map(([name, value]) => [
      name,
      new Field(value, `${this.key}[${JSON.stringify(name)}]`),
    ]);
  }

  get length(): number {
    return this.list().length;
  }

  items(): Field[] {
    return this.list().map((_, position) => this.item(position));
  }

  item(position: number): Field {
    return new Field(this.list()[position], `${this.key}[${position}]`);
  }

  text(): string {
    if (typeof this.value === "string") return this.value;
    throw failure("flat-not-text", { key: this.key });
  }

  boolean(): boolean {
    if (typeof this.value === "boolean") return this.value;
    throw failure("flat-not-boolean", { key: this.key });
  }

  number(): number {
    if (isUsable(this.value)) return this.value;
    throw failure("flat-not-number", { key: this.key });
  }

  /** One of `choices`; the first where the field is absent. */
  choice<Choice extends string>(...choices: Choice[]): Choice {
    const chosen = this.absent ? choices[0] : choices.find((choice) => choice === this.value);
    if (chosen === undefined) throw failure("flat-not-choice", { key: this.key, choices });
    return chosen;
  }

  /** A position in a list of `count` things. */
  index(count: number, least = 0): number {
    const value = this.number();
    if (Number.isInteger(value) && value >= least && value < count) return value;
    throw failure("flat-not-index", { key: this.key, value, least, most: count - 1 });
  }

  ofLength(expected: number): this {
    const { key, length } = this;
    if (length !== expected) throw failure("flat-wrong-length", { key, length, expected });
    return this;
  }

  /** A list that is either `expected` items long or left out. Left out, it reads as empty. */
  optionalOfLength(expected: number): Field {
    const list = this.or([]);
    return list.length === 0 ? list : list.ofLength(expected);
  }

  /** The file's own array, not a copy. */
  numbers(): readonly number[] {
    const list = this.list();
    for (let at = 0; at < list.length; at++) if (!isUsable(list[at])) this.item(at).number();
    return list as number[];
  }

  indices(count: number, least = 0): readonly number[] {
    const list = this.numbers();
    list.forEach((value, at) => {
      if (!Number.isInteger(value) || value < least || value >= count)
        this.item(at).index(count, least);
    });
    return list;
  }

  private list(): unknown[] {
    if (Array.isArray(this.value)) return this.value;
    throw failure("flat-not-list", { key: this.key });
  }

  private object(): Record<string, unknown> {
    if (isRecord(this.value)) return this.value;
    throw failure("flat-not-object", { key: this.key || "JSON" });
  }
}
