import type { Failure } from "../../../core/problem.ts";
import type { Budget } from "../../limits.ts";
import { decodeName } from "../../polygons/decode-name.ts";
import { codeOf, SPACE, TextScanner } from "../../polygons/text-scanner.ts";
import { failure } from "../problems.ts";
import {
  type FbxArray,
  type FbxRecord,
  type FbxValue,
  RECORD_BYTES,
  VALUE_BYTES,
} from "./record.ts";

const PUNCTUATION = [...'{}:,;"*'].map(codeOf);
const [OPEN, CLOSE, COLON, COMMA, COMMENT, QUOTE, STAR] = PUNCTUATION;
const ENDS_WORD = new Uint8Array(256).map((_, code) =>
  Number(code <= SPACE || PUNCTUATION.includes(code)),
);
const ENTITIES: Record<string, string> = { quot: '"', cr: "\r", lf: "\n" };
const END = -1;
/** Real files nest about seven deep. */
const MAX_DEPTH = 64;

/** Parses `Name: value, value { children }`, in which a list is `*count { a: 1,2,3 }`. */
export class AsciiParser extends TextScanner {
  constructor(
    file: Uint8Array,
    private readonly budget: Budget,
  ) {
    super(file);
  }

  parse(): FbxRecord[] {
    const records: FbxRecord[] = [];
    while (this.peek() !== END) records.push(this.record(0));
    return records;
  }

  private damage(): Failure {
    return this.at < this.bytes.length
      ? failure("fbx-bad-line", { line: this.lineNumber() })
      : failure("fbx-cut-short", { length: this.bytes.length });
  }

  /** The next byte that is not white space or a comment. */
  private peek(): number {
    const { bytes } = this;
    while (this.at < bytes.length) {
      const code = bytes[this.at];
      if (code === COMMENT) this.skipLine();
      else if (code <= SPACE) this.at++;
      else return code;
    }
    return END;
  }

  private accept(code: number): boolean {
    const found = this.peek() === code;
    if (found) this.at++;
    return found;
  }

  private wordEnd(): number {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && !ENDS_WORD[bytes[at]]) at++;
    return at;
  }

  private record(depth: number): FbxRecord {
    const name = decodeName(this.bytes, this.at, (this.at = this.wordEnd()));
    if (!this.accept(COLON) || depth > MAX_DEPTH) throw this.damage();
    const values: FbxValue[] = [];
    do {
      const value = this.value();
      if (value !== undefined) values.push(value);
      this.budget.spend("unpackedBytes", VALUE_BYTES);
    } while (this.accept(COMMA));
    this.budget.spend("unpackedBytes", RECORD_BYTES);
    const children: FbxRecord[] = [];
    if (this.accept(OPEN)) while (!this.accept(CLOSE)) children.push(this.record(depth + 1));
    return { name, values, children };
  }

  private value(): FbxValue | undefined {
    if (this.accept(QUOTE)) return this.quoted();
    if (this.accept(STAR)) return this.array();
    const start = this.at;
    const end = this.wordEnd();
    // A word before a colon names the next record.
    if (end === start || this.bytes[end] === COLON) return undefined;
    const number = this.number();
    const isNumber = this.at === end;
    this.at = end;
    if (isNumber && Math.abs(number) <= Number.MAX_SAFE_INTEGER) return number;
    const word = decodeName(this.bytes, start, end);
    return isNumber && /\D/.test(word.slice(1)) ? number : word;
  }

  private quoted(): string {
    const start = this.at;
    const end = this.bytes.indexOf(QUOTE, start);
    this.at = end < 0 ? this.bytes.length : end + 1;
    if (end < 0) throw this.damage();
    const text = decodeName(this.bytes, start, end);
    return text.includes("&")
      ? text.replace(/&(quot|cr|lf);/g, (_, name: string) => ENTITIES[name])
      : text;
  }

  private array(): FbxArray {
    const { bytes } = this;
    this.at = this.wordEnd();
    if (!this.accept(OPEN)) throw this.damage();
    const start = this.at;
    let commas = 0;
    let at = start;
    for (; at < bytes.length && bytes[at] !== CLOSE; at++) {
      if (bytes[at] === COMMA) commas++;
      else if (bytes[at] === COMMENT) {
        this.at = at;
        this.skipLine();
        at = this.at;
      }
    }
    this.at = at;
    if (!this.accept(CLOSE)) throw this.damage();
    return { read: () => this.numbers(start, commas + 1) };
  }

  private numbers(start: number, most: number): Float64Array {
    this.budget.spend("unpackedBytes", most * 8);
    const numbers = new Float64Array(most);
    let count = 0;
    this.at = start;
    if (this.peek() === CLOSE) return numbers.subarray(0, 0);
    this.at = this.wordEnd();
    if (!this.accept(COLON)) throw this.damage();
    while (this.peek() !== CLOSE) {
      const number = this.number();
      // Windows writes what is not finite as a number with more after it, such as "1.#INF".
      const end = this.wordEnd();
      numbers[count++] = this.at === end ? number : NaN;
      this.at = end;
      if (!this.accept(COMMA) && this.peek() !== CLOSE) throw this.damage();
    }
    return numbers.subarray(0, count);
  }
}
