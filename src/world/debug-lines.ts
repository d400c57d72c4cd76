import type { ReadonlyVec3 } from "gl-matrix";

/** Takes the lines of a debug view, which are drawn over the picture. */
export interface DebugLines {
  /** The points are in world space, and are copied. `color` is 0xRRGGBB. */
  addLine(from: ReadonlyVec3, to: ReadonlyVec3, color: number): void;
}
