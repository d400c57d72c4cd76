import type { Vector3 } from "./math.ts";

/** The sRGB transfer function and its inverse, on channels from 0 to 1. */
export const linearToSrgb = (value: number): number =>
  value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055;

export const srgbToLinear = (value: number): number =>
  value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;

/** From 0xRRGGBB in sRGB. */
export function linearColorOf(rgb: number): Vector3 {
  const channel = (shift: number): number => srgbToLinear(((rgb >> shift) & 255) / 255);
  return [channel(16), channel(8), channel(0)];
}

/** The first three channels of a linear colour, as #rrggbb in sRGB. */
export function hexColorOf(color: ArrayLike<number>): string {
  const bytes = [0, 1, 2].map((at) => Math.round(255 * linearToSrgb(Math.min(color[at], 1))));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}
