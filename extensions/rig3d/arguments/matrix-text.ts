import { MATRIX } from "../../../src/core/math.ts";
import { MAX_NUMBER } from "../../shared/cast.ts";
import { failure } from "./problems.ts";

/** The shortest decimal that reads back as the same float32. What has overflowed gives 0. */
function shortestFloat32(value: number): number {
  const single = Math.fround(value);
  if (!Number.isFinite(single)) return 0;
  for (let digits = 6; ; digits++) {
    const rounded = Number(single.toPrecision(digits));
    if (Math.fround(rounded) === single) return rounded + 0;
  }
}

export const matrixToText = (matrix: Float32Array): string =>
  JSON.stringify(Array.from(matrix, shortestFloat32));

/** Takes JSON, and also the same numbers without brackets or commas, as a list reports them. */
export function matrixFromText(text: string): number[] {
  const items = text.split(/[\s,，[\]"]+/).filter((item) => item !== "");
  const matrix = items.map(Number);
  if (matrix.length !== MATRIX || !matrix.every((value) => Math.abs(value) <= MAX_NUMBER)) {
    throw failure("not-a-matrix", { text });
  }
  return matrix;
}
