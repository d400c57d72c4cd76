import { expect } from "vitest";

export const near = (value: number, within: number) =>
  expect.toSatisfy((actual) => Math.abs(actual - value) <= within, `${value} ± ${within}`);
export const at = (x: number, y: number, z: number, within = 0.01) =>
  [x, y, z].map((value) => near(value, within));
export const placeOf = (actor) => [...actor.position];
