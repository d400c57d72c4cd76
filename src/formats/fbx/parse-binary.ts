import { viewOf } from "../../core/bytes.ts";
import type { Failure } from "../../core/problem.ts";
import type { Budget } from "../limits.ts";
import { decodeName } from "../polygons/decode-name.ts";
import { inflate } from "./inflate.ts";
import { failure } from "./problems.ts";
import {
  type FbxArray,
  type FbxRecord,
  type FbxValue,
  MAX_DEPTH,
  RECORD_BYTES,
  VALUE_BYTES,
} from "./record.ts";

export const BINARY_MARK = "Kaydara FBX Binary";

const BIG_ENDIAN_FLAG = 22;
const VERSION = 23;
const FIRST_RECORD = 27;
/** From this version on, a record's three lengths have 64 bits. */
const WIDE_VERSION = 7500;
const ELEMENT_BYTES: Record<string, number | undefined> = { b: 1, c: 1, i: 4, f: 4, l: 8, d: 8 };
const HIGH_WORD = 2 ** 32;

type Numbers = ReturnType<FbxArray["read"]>;

export class BinaryParser {
  readonly version: number;
  private readonly view: DataView;
  private readonly little: boolean;
  private at = FIRST_RECORD;
  /** The last list of 64-bit numbers. These are key times, which most curves of a take share. */
  private lastTimes?: { packed: Uint8Array; numbers: Numbers };

  constructor(
    private readonly bytes: Uint8Array,
    private readonly budget: Budget,
  ) {
    if (bytes.length < FIRST_RECORD) throw this.cutShort();
    this.view = viewOf(bytes);
    this.little = bytes[BIG_ENDIAN_FLAG] === 0;
    this.version = this.view.getUint32(VERSION, this.little);
  }

  /** The file's top records, which end with an empty one. */
  parse(): FbxRecord[] {
    const records: FbxRecord[] = [];
    for (let record; (record = this.record(this.bytes.length, 0));) records.push(record);
    return records;
  }

  private cutShort(): Failure {
    return failure("fbx-cut-short", { length: this.bytes.length });
  }

  /** Steps over `length` bytes, and gives where they start. */
  private take(length: number): number {
    const { at } = this;
    if (at + length > this.bytes.length) throw this.cutShort();
    this.at = at + length;
    return at;
  }

  private uint32(): number {
    return this.view.getUint32(this.take(4), this.little);
  }

  private int64At(view: DataView, at: number): number {
    const { little } = this;
    const high = view.getInt32(little ? at + 4 : at, little);
    return high * HIGH_WORD + view.getUint32(little ? at : at + 4, little);
  }

  private length(): number {
    return this.version < WIDE_VERSION ? this.uint32() : this.int64At(this.view, this.take(8));
  }

  private text(length: number): string {
    const at = this.take(length);
    return decodeName(this.bytes, at, at + length);
  }

  private record(limit: number, depth: number): FbxRecord | undefined {
    const start = this.at;
    const end = this.length();
    const valueCount = this.length();
    const valueBytes = this.length();
    const name = this.text(this.bytes[this.take(1)]);
    if (end === 0 && name === "") return undefined;
    if (end > limit && depth === 0) throw this.cutShort();
    const valuesEnd = this.at + valueBytes;
    // Some exporters leave the end of a record that has no children at 0.
    const last = end || valuesEnd;
    const fits = valueCount >= 0 && valueCount <= valueBytes && valuesEnd <= last && last <= limit;
    if (!fits || depth > MAX_DEPTH) throw failure("fbx-bad-bytes", { at: start });
    this.budget.spend("unpackedBytes", RECORD_BYTES + valueCount * VALUE_BYTES);

    const values: FbxValue[] = [];
    while (values.length < valueCount) values.push(this.value());
    if (this.at > valuesEnd) throw failure("fbx-bad-bytes", { at: start });
    this.at = valuesEnd;
    const children: FbxRecord[] = [];
    for (let child; this.at < last && (child = this.record(last, depth + 1));) children.push(child);
    this.at = last;
    return { name, values, children };
  }

  private value(): FbxValue {
    const { view, little } = this;
    const type = String.fromCharCode(this.bytes[this.take(1)]);
    switch (type) {
      case "S":
        return this.text(this.uint32());
      case "D":
        return view.getFloat64(this.take(8), little);
      case "I":
        return view.getInt32(this.take(4), little);
      case "L": {
        const at = this.take(8);
        const number = this.int64At(view, at);
        return Number.isSafeInteger(number) ? number : String(view.getBigInt64(at, little));
      }
      case "F":
        return view.getFloat32(this.take(4), little);
      case "Y":
        return view.getInt16(this.take(2), little);
      case "B":
      case "C":
      case "Z":
        return this.bytes[this.take(1)];
      case "R":
        return this.bytes.subarray(this.take(this.uint32()), this.at);
      default:
        return this.array(type);
    }
  }

  private array(type: string): FbxArray {
    const at = this.at;
    const size = ELEMENT_BYTES[type];
    if (!size) throw failure("fbx-bad-bytes", { at });
    const count = this.uint32();
    const isDeflated = this.uint32() !== 0;
    const start = this.take(this.uint32());
    const end = this.at;
    const read = (): Numbers => {
      this.budget.spend("unpackedBytes", count * 8);
      const packed = this.bytes.subarray(start, end);
      if (type === "l" && this.lastTimes && isSame(packed, this.lastTimes.packed)) {
        return this.lastTimes.numbers;
      }
      const raw = isDeflated ? inflate(packed, count * size) : new Uint8Array(packed);
      if (raw?.length !== count * size) throw failure("fbx-bad-bytes", { at });
      const numbers = this.decode(raw, type, size);
      if (type === "l") this.lastTimes = { packed, numbers };
      return numbers;
    };
    return { read };
  }

  /** `raw` starts a buffer of its own. */
  private decode(raw: Uint8Array, type: string, size: number): Numbers {
    const count = raw.length / size;
    if (size === 1) return new Int32Array(raw);
    if (type === "l") {
      const view = viewOf(raw);
      return new Float64Array(count).map((_, index) => this.int64At(view, index * size));
    }
    if (!this.little) {
      for (let at = 0; at < raw.length; at += size) raw.subarray(at, at + size).reverse();
    }
    if (type === "i") return new Int32Array(raw.buffer, 0, count);
    return type === "f"
      ? new Float32Array(raw.buffer, 0, count)
      : new Float64Array(raw.buffer, 0, count);
  }
}

function isSame(first: Uint8Array, second: Uint8Array): boolean {
  if (first.length !== second.length) return false;
  for (let at = 0; at < first.length; at++) if (first[at] !== second[at]) return false;
  return true;
}
