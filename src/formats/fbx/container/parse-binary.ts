import { viewOf } from "../../../core/bytes.ts";
import type { Failure } from "../../../core/problem.ts";
import type { Budget } from "../../limits.ts";
import { decodeName } from "../../polygons/decode-name.ts";
import { failure } from "../problems.ts";
import { inflate } from "./inflate.ts";
import {
  type FbxArray,
  type FbxRecord,
  type FbxValue,
  type Numbers,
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
const HASHED_BYTES = 16;
const MAX_SHARED_COUNT = 4096;

/** A record says where it ends, so what is inside is parsed only if someone asks for it. */
class BinaryRecord implements FbxRecord {
  private parsedValues?: FbxValue[] = undefined;
  private parsedChildren?: FbxRecord[] = undefined;

  constructor(
    private readonly parser: BinaryParser,
    readonly name: string,
    private readonly valueCount: number,
    private readonly valuesStart: number,
    private readonly childrenStart: number,
    private readonly end: number,
  ) {}

  get values(): FbxValue[] {
    return (this.parsedValues ||= this.parser.values(
      this.valuesStart,
      this.childrenStart,
      this.valueCount,
    ));
  }

  get children(): FbxRecord[] {
    return (this.parsedChildren ||= this.parser.records(this.childrenStart, this.end));
  }
}

class BinaryArray implements FbxArray {
  constructor(
    private readonly parser: BinaryParser,
    private readonly type: string,
    private readonly at: number,
  ) {}

  read(): Numbers {
    return this.parser.numbers(this.type, this.at);
  }
}

export class BinaryParser {
  readonly version: number;
  private readonly view: DataView;
  private readonly little: boolean;
  private at = 0;
  /** Short lists by a hash of their ends. Curves repeat their times, flags and values a great deal. */
  private readonly known = new Map<
    number,
    { type: string; start: number; end: number; numbers: Numbers }
  >();

  constructor(
    private readonly bytes: Uint8Array,
    private readonly budget: Budget,
  ) {
    if (bytes.length < FIRST_RECORD) throw this.cutShort();
    this.view = viewOf(bytes);
    this.little = bytes[BIG_ENDIAN_FLAG] === 0;
    this.version = this.view.getUint32(VERSION, this.little);
  }

  parse(): FbxRecord[] {
    return this.records(FIRST_RECORD, this.bytes.length);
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
    const low = view.getUint32(little ? at : at + 4, little);
    return high === 0 ? low : high * HIGH_WORD + low;
  }

  private length(): number {
    return this.version < WIDE_VERSION ? this.uint32() : this.int64At(this.view, this.take(8));
  }

  private text(length: number): string {
    const at = this.take(length);
    return decodeName(this.bytes, at, at + length);
  }

  /** The records up to `limit`, or up to an empty one. */
  records(first: number, limit: number): FbxRecord[] {
    const records: FbxRecord[] = [];
    for (let start = first; start < limit;) {
      this.at = start;
      const storedEnd = this.length();
      const valueCount = this.length();
      const valueBytes = this.length();
      const name = this.text(this.bytes[this.take(1)]);
      if (storedEnd === 0 && name === "") break;
      const valuesEnd = this.at + valueBytes;
      // Some exporters leave the end of a record that has no children at 0.
      const end = storedEnd || valuesEnd;
      if (end > limit && first === FIRST_RECORD) throw this.cutShort();
      if (valueCount < 0 || valueCount > valueBytes || valuesEnd > end || end > limit) {
        throw failure("fbx-bad-bytes", { at: start });
      }
      this.budget.spend("unpackedBytes", RECORD_BYTES + valueCount * VALUE_BYTES);
      records.push(new BinaryRecord(this, name, valueCount, this.at, valuesEnd, end));
      start = end;
    }
    return records;
  }

  values(start: number, end: number, count: number): FbxValue[] {
    const values = Array<FbxValue>(count);
    this.at = start;
    for (let index = 0; index < count; index++) {
      values[index] = this.value();
      if (this.at > end) throw failure("fbx-bad-bytes", { at: start });
    }
    return values;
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
    }
    if (!ELEMENT_BYTES[type]) throw failure("fbx-bad-bytes", { at: this.at });
    // A list has its count, whether it is deflated, and the length of its data.
    const array = new BinaryArray(this, type, this.take(8));
    this.take(this.uint32());
    return array;
  }

  numbers(type: string, at: number): Numbers {
    this.at = at;
    const size = ELEMENT_BYTES[type]!;
    const count = this.uint32();
    const isDeflated = this.uint32() !== 0;
    const { bytes } = this;
    const start = this.take(this.uint32());
    const end = this.at;
    this.budget.spend("unpackedBytes", count * 8 + end - start);
    // Deflated data ends with its checksum.
    let hash = count;
    for (let byte = Math.max(start, end - HASHED_BYTES); byte < end; byte++)
      hash = (hash * 31 + bytes[byte]) & 0xffffff;
    const known = this.known.get(hash);
    if (known?.type === type && known.end - known.start === end - at) {
      let same = 0;
      while (at + same < end && bytes[at + same] === bytes[known.start + same]) same++;
      if (at + same === end) return known.numbers;
    }
    const packed = bytes.subarray(start, end);
    const raw = isDeflated ? inflate(packed, count * size) : packed;
    if (raw?.length !== count * size) throw failure("fbx-bad-bytes", { at });
    const numbers = this.decode(raw, type, count, isDeflated);
    if (type === "l" || count <= MAX_SHARED_COUNT)
      this.known.set(hash, { type, start: at, end, numbers });
    return numbers;
  }

  /** `isOwn` says that `raw` starts a buffer of its own, which can be used as it is. */
  private decode(raw: Uint8Array, type: string, count: number, isOwn: boolean): Numbers {
    if (raw.length === count) return new Int32Array(raw);
    const { little } = this;
    const List = type === "i" ? Int32Array : type === "f" ? Float32Array : Float64Array;
    if (isOwn && little && type !== "l") return new List(raw.buffer as ArrayBuffer, 0, count);
    const view = isOwn ? viewOf(raw) : this.view;
    const numbers = new List(count);
    const size = numbers.BYTES_PER_ELEMENT;
    for (let index = 0, at = raw.byteOffset - view.byteOffset; index < count; index++, at += size) {
      if (type === "i") numbers[index] = view.getInt32(at, little);
      else if (type === "f") numbers[index] = view.getFloat32(at, little);
      else numbers[index] = type === "d" ? view.getFloat64(at, little) : this.int64At(view, at);
    }
    return numbers;
  }
}
