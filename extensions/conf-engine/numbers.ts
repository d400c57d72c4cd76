// Numbers travel between these blocks as JSON arrays, rounded to six decimals.
import { IDENTITY, MATRIX } from "../../src/core/math.ts";
import { toAnyNumber } from "../shared/cast.ts";
import { failure } from "./problems.ts";

export const IDENTITY_TEXT = JSON.stringify(IDENTITY);
export const EMPTY_TEXT = "[]";

const SIX_DECIMALS = 1e6;

/** Fills `out` with rounded numbers. What has overflowed becomes 0, and so does -0. */
export function roundInto(out: number[], values: ArrayLike<number>, unit = SIX_DECIMALS): number[] {
  for (let at = 0; at < values.length; at++) {
    const rounded = Math.round(values[at] * unit) / unit;
    out[at] = Number.isFinite(rounded) ? rounded + 0 : 0;
  }
  return out;
}

/** Most matrices go straight from one block into the next, which then need not parse them. */
const latest = { text: EMPTY_TEXT, numbers: [] as number[] };

export function toText(values: ArrayLike<number>, unit?: number): string {
  const numbers = roundInto([], values, unit);
  const text = JSON.stringify(numbers);
  if (numbers.length <= MATRIX) {
    latest.text = text;
    latest.numbers = numbers;
  }
  return text;
}

/** The items of a JSON array, if all are numbers or text that holds one. */
export function parseNumbers(text: string): number[] | undefined {
  if (text === latest.text) return latest.numbers.map(toAnyNumber);
  let items: unknown;
  try {
    items = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (!Array.isArray(items)) return undefined;
  for (let at = 0; at < items.length; at++) {
    const item: unknown = items[at];
    const isNumber = typeof item === "number" || (typeof item === "string" && !isNaN(Number(item)));
    if (!isNumber) return undefined;
    items[at] = toAnyNumber(item);
  }
  return items as number[];
}

export function parseMatrix(text: string): number[] {
  const matrix = parseNumbers(text);
  if (matrix?.length !== MATRIX) throw failure("not-16-numbers", { text });
  return matrix;
}

export const matrixAt = (matrices: Float32Array, index: number): Float32Array =>
  matrices.subarray(index * MATRIX, (index + 1) * MATRIX);
