import type { Failure } from "../../../core/problem.ts";
import { isRecord } from "../../../core/records.ts";
import { failure } from "../../problems.ts";
import type { Repair, Repairs } from "../../repairs.ts";

const isFloat32 = (value: unknown): value is number =>
  typeof value === "number" && Number.isFinite(Math.fround(value));

/**
 * One object of a glTF's JSON, read with checks. A fault in the file's structure is refused, with
 * its place. A bad value that has a default is replaced, with a warning. Null counts as absent.
 */
export class Entry {
  constructor(
    readonly json: Record<string, unknown>,
    private readonly repairs: Repairs,
    private readonly parent?: Entry,
    private readonly key = "",
    /** In its list, or -1. */
    readonly position = -1,
  ) {}

  /** Such as `meshes[0].primitives[1].indices`. */
  where(key?: string): string {
    const own = this.position < 0 ? this.key : `${this.key}[${this.position}]`;
    return [this.parent?.where(), own, key].filter(Boolean).join(".");
  }

  get name(): string {
    const { name } = this.json;
    // The text decoder puts this character in place of bytes that are not UTF-8.
    if (typeof name === "string" && name.includes("\uFFFD")) this.note("names-garbled", name);
    return typeof name === "string" || typeof name === "number" ? String(name) : "";
  }

  /** What a person would look for: the name of the mesh, clip or the like that this is part of. */
  get label(): string {
    return this.parent?.parent ? this.parent.label : this.name || this.where();
  }

  note(repair: Repair, place = this.label): void {
    this.repairs.note(repair, place);
  }

  /** The same place in the file, with some fields replaced. */
  with(fields: Record<string, unknown>): Entry {
    return new Entry(
      { ...this.json, ...fields },
      this.repairs,
      this.parent,
      this.key,
      this.position,
    );
  }

  has(key: string): boolean {
    return this.json[key] !== undefined && this.json[key] !== null;
  }

  refuse(key: string, value = this.json[key]): Failure {
    const where = this.where(key);
    if (value === undefined) return failure("missing-field", { where });
    if (Array.isArray(value)) return failure("bad-field", { where, value: "[…]" });
    return failure("bad-field", { where, value: isRecord(value) ? "{…}" : JSON.stringify(value) });
  }

  /** An object that may be absent. */
  child(key: string): Entry | undefined {
    const value = this.json[key];
    if (isRecord(value)) return new Entry(value, this.repairs, this, key);
    // Lua and PHP write an empty object as an empty array.
    if (!this.has(key) || (Array.isArray(value) && value.length === 0)) return undefined;
    throw this.refuse(key);
  }

  requiredChild(key: string): Entry {
    const child = this.child(key);
    if (!child) throw this.refuse(key);
    return child;
  }

  /** An object whose absence means all of its defaults. */
  childOrEmpty(key: string): Entry {
    return this.child(key) ?? new Entry({}, this.repairs, this, key);
  }

  extension(name: string): Entry | undefined {
    return this.child("extensions")?.child(name);
  }

  array(key: string): unknown[] {
    const value = this.json[key] ?? [];
    if (!Array.isArray(value)) throw this.refuse(key);
    return value;
  }

  children(key: string): Entry[] {
    return this.array(key).map((value, position) => {
      if (!isRecord(value)) throw this.refuse(`${key}[${position}]`, value);
      return new Entry(value, this.repairs, this, key, position);
    });
  }

  /** A count, size or offset. It is required unless it has a default. */
  whole(key: string, fallback?: number): number {
    const value = this.json[key] ?? fallback;
    if (!Number.isSafeInteger(value) || (value as number) < 0) throw this.refuse(key);
    return value as number;
  }

  /** A position in a list of `count`, or -1 if absent. Some exporters write -1 for that too. */
  index(key: string, count: number): number {
    const value = this.json[key] ?? -1;
    if (value !== -1) return this.checkIndex(key, value, count);
    if (this.has(key)) this.note("values-ignored", this.where(key));
    return -1;
  }

  /** The item of `list` that a required index points at. */
  pick<Item>(key: string, list: readonly Item[]): Item {
    return list[this.checkIndex(key, this.json[key], list.length)];
  }

  indices(key: string, count: number): number[] {
    return this.array(key).map((value) => this.checkIndex(key, value, count));
  }

  number(key: string, fallback: number): number {
    const value = this.json[key] ?? fallback;
    return isFloat32(value) ? value : this.ignore(key, fallback);
  }

  /** As many numbers as `fallback` has. */
  numbers<Vector extends readonly number[]>(key: string, fallback: Vector): Vector {
    const value = this.json[key] ?? fallback;
    const fits = Array.isArray(value) && value.length === fallback.length && value.every(isFloat32);
    return fits ? (value as unknown as Vector) : this.ignore(key, fallback);
  }

  /** Up to `count` numbers from the start of a list. */
  leadingNumbers(key: string, count: number): number[] {
    const value = this.json[key] ?? [];
    const leading: unknown[] = Array.isArray(value) ? value.slice(0, count) : [null];
    return leading.every(isFloat32) ? leading : this.ignore(key, []);
  }

  /** One of `choices`, the first being the default. */
  choice<Choice>(key: string, choices: readonly Choice[]): Choice {
    const value = (this.json[key] ?? choices[0]) as Choice;
    return choices.includes(value) ? value : this.ignore(key, choices[0]);
  }

  private ignore<Value>(key: string, fallback: Value): Value {
    this.note("values-ignored", this.where(key));
    return fallback;
  }

  private checkIndex(key: string, index: unknown, count: number): number {
    if (typeof index !== "number" || !Number.isInteger(index)) throw this.refuse(key, index);
    if (index >= 0 && index < count) return index;
    throw failure("index-out-of-range", { where: this.where(key), index, count });
  }
}
