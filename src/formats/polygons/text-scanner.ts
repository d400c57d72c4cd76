import { decodeText } from "../../core/bytes.ts";

export const codeOf = (character: string): number => character.charCodeAt(0);

const [PLUS, MINUS, POINT, ZERO, LOWER_E] = [..."+-.0e"].map(codeOf);
export const LINE_FEED = 10;
export const CARRIAGE_RETURN = 13;
export const SPACE = 32;
/** The bit that makes a capital letter small. */
const LOWER_CASE = 32;
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => 10 ** power);

/** Walks over the bytes of a text that is mostly numbers, without making a string of each. */
export class TextScanner {
  readonly bytes: Uint8Array;
  at = 0;

  constructor(file: Uint8Array) {
    // A byte order mark, or the zeros of UTF-16.
    const isPlain = file[0] < 0xef && file[0] !== 0 && file[1] !== 0;
    this.bytes = isPlain ? file : new TextEncoder().encode(decodeText(file));
  }

  /** The line that `at` is on, counted from 1. */
  lineNumber(): number {
    let line = 1;
    for (let at = 0; at < this.at; at++) if (this.bytes[at] === LINE_FEED) line++;
    return line;
  }

  /** Stops before the line break. */
  skipLine(): void {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] !== LINE_FEED && bytes[at] !== CARRIAGE_RETURN) at++;
    this.at = at;
  }

  /** Reads a decimal number. If there is none, it gives NaN and does not move. */
  number(): number {
    const { bytes } = this;
    let { at } = this;
    const sign = bytes[at] === MINUS ? -1 : 1;
    if (sign < 0 || bytes[at] === PLUS) at++;
    let digits = 0;
    let value = 0;
    let point = -1;
    for (; at < bytes.length; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
        digits++;
      } else if (bytes[at] === POINT && point < 0) point = digits;
      else break;
    }
    if (digits === 0) return NaN;
    let power = point < 0 ? 0 : point - digits;
    if (at < bytes.length && (bytes[at] | LOWER_CASE) === LOWER_E) {
      const direction = bytes[++at] === MINUS ? -1 : 1;
      if (direction < 0 || bytes[at] === PLUS) at++;
      let exponent = 0;
      while (bytes[at] >= ZERO && bytes[at] <= ZERO + 9) {
        exponent = exponent * 10 + bytes[at++] - ZERO;
      }
      power += direction * exponent;
    }
    this.at = at;
    if (power === 0) return sign * value;
    return power < 0 && power > -POWERS_OF_TEN.length
      ? (sign * value) / POWERS_OF_TEN[-power]
      : sign * value * 10 ** power;
  }
}
