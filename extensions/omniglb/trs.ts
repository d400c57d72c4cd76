// A TRS is ten numbers: a translation, a quaternion and a scale.
import { mat3, quat, type vec3 } from "gl-matrix";
import { unitQuaternion } from "../../src/core/decompose.ts";
import { NODE_STRIDE, ROTATION, SCALE, TRANSLATION } from "../../src/model/pose.ts";
import { parseNumbers, toText } from "../conf-engine/numbers.ts";
import { failure } from "./problems.ts";

export interface Trs {
  translation: vec3;
  /** Of length 1. */
  rotation: quat;
  scale: vec3;
}

export const NEUTRAL_TEXT = "[0,0,0, 0,0,0,1, 1,1,1]";

/** Axes, as their rotations are multiplied: YXZ is Ry × Rx × Rz. */
export type EulerOrder = readonly [number, number, number];
export const XYZ: EulerOrder = [0, 1, 2];
export const YXZ: EulerOrder = [1, 0, 2];
export const ZYX: EulerOrder = [2, 1, 0];

const DEGREE = Math.PI / 180;
const TURNS = [quat.rotateX, quat.rotateY, quat.rotateZ];
/** Six decimals cannot tell a smaller cosine from gimbal lock. */
const MIN_COSINE = 1e-5;

export function parseTrs(text: string): Trs {
  const items = parseNumbers(text);
  if (!items || items.length < 10) throw failure("not-a-trs", { text });
  const [tx, ty, tz, x, y, z, w, sx, sy, sz] = items;
  return { translation: [tx, ty, tz], rotation: unitQuaternion([x, y, z, w]), scale: [sx, sy, sz] };
}

export const trsText = ({ translation: t, rotation: r, scale: s }: Trs): string =>
  toText([t[0], t[1], t[2], r[0], r[1], r[2], r[3], s[0], s[1], s[2]]);

/** From one node's part of a pose. */
export const trsOfTransform = (pose: Float32Array): Trs => ({
  translation: [pose[TRANSLATION], pose[TRANSLATION + 1], pose[TRANSLATION + 2]],
  rotation: [pose[ROTATION], pose[ROTATION + 1], pose[ROTATION + 2], pose[ROTATION + 3]],
  scale: [pose[SCALE], pose[SCALE + 1], pose[SCALE + 2]],
});

const transform = new Float32Array(NODE_STRIDE);

/** The next call reuses the result. */
export function transformOf({ translation, rotation, scale }: Trs): Float32Array {
  transform.set(translation, TRANSLATION);
  transform.set(rotation, ROTATION);
  transform.set(scale, SCALE);
  return transform;
}

export function rotationOfDegrees(degrees: readonly number[], order: EulerOrder): quat {
  const rotation = [0, 0, 0, 1];
  for (const axis of order) TURNS[axis](rotation, rotation, degrees[axis] * DEGREE);
  return rotation;
}

/** The angles about X, Y and Z that `rotationOfDegrees` turns back into this rotation. */
export function degreesOfRotation(rotation: quat, [first, middle, last]: EulerOrder): number[] {
  const matrix = mat3.fromQuat([], unitQuaternion(Array.from(rotation)));
  const at = (row: number, column: number): number => matrix[column * 3 + row];
  const sign = middle === (first + 1) % 3 ? 1 : -1;
  const cosine = Math.hypot(at(first, first), at(first, middle));
  const angles = [0, 0, 0];
  angles[middle] = Math.atan2(sign * at(first, last), cosine);
  if (cosine > MIN_COSINE) {
    angles[first] = Math.atan2(-sign * at(middle, last), at(last, last));
    angles[last] = Math.atan2(-sign * at(first, middle), at(first, first));
  } else angles[first] = Math.atan2(sign * at(last, middle), at(middle, middle));
  return angles.map((angle) => angle / DEGREE || 0);
}
