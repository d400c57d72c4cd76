import type { ReadonlyVec3 } from "gl-matrix";
import { wrapDegrees } from "../../../src/world/actor/transform.ts";

/** The digits that can be trusted in a value that has been through a float32. */
const SINGLE_DIGITS = 6;
export const DOUBLE_DIGITS = 13;

/** Rounds off the noise of arithmetic on numbers as large as `size`. What has overflowed gives 0. */
export function tidy(value: number, digits = SINGLE_DIGITS, size = value): number {
  const wholeDigits = Math.ceil(Math.log10(Math.max(1, Math.abs(size))));
  const factor = 10 ** Math.max(0, digits - wholeDigits);
  const rounded = Math.round(value * factor) / factor + 0;
  return Number.isFinite(rounded) ? rounded : 0;
}

export const tidyCoordinate = (point: ReadonlyVec3, axis: number, digits?: number): number =>
  tidy(point[axis], digits, Math.hypot(point[0], point[1], point[2]));

/** Above -180 and up to 180, after rounding too. */
export const tidyHeading = (degrees: number): number =>
  tidy(wrapDegrees(tidy(degrees, SINGLE_DIGITS, 180)));
