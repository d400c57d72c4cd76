import { NODE_STRIDE, ROTATION, SCALE } from "../../model/pose.ts";
import type { Mix } from "./blend.ts";

/** Writes `left` × `right` to `out`, at one offset in all three. `sign` -1 inverts `left`. */
function multiplyRotations(
  out: Float32Array,
  left: Float32Array,
  right: Float32Array,
  at: number,
  sign: number,
): void {
  const ax = left[at] * sign;
  const ay = left[at + 1] * sign;
  const az = left[at + 2] * sign;
  const aw = left[at + 3];
  const bx = right[at];
  const by = right[at + 1];
  const bz = right[at + 2];
  const bw = right[at + 3];
  out[at] = ax * bw + aw * bx + ay * bz - az * by;
  out[at + 1] = ay * bw + aw * by + az * bx - ax * bz;
  out[at + 2] = az * bw + aw * bz + ax * by - ay * bx;
  out[at + 3] = aw * bw - ax * bx - ay * by - az * bz;
}

/**
 * Turns `pose` into `below` plus all that `pose` differs from `reference` by, for a run of nodes
 * and for the morph weights and properties, which start at `firstWeight`.
 */
export function addDifference(
  pose: Float32Array,
  reference: Float32Array,
  below: Float32Array,
  { firstNode, endNode }: Mix,
  firstWeight: number,
): void {
  for (let at = firstNode * NODE_STRIDE; at < endNode * NODE_STRIDE; at += NODE_STRIDE) {
    for (let axis = at; axis < at + 3; axis++) {
      pose[axis] += below[axis] - reference[axis];
      pose[axis + SCALE] += below[axis + SCALE] - reference[axis + SCALE];
    }
    multiplyRotations(pose, reference, pose, at + ROTATION, -1);
    multiplyRotations(pose, below, pose, at + ROTATION, 1);
  }
  for (let at = firstWeight; at < pose.length; at++) pose[at] += below[at] - reference[at];
}
