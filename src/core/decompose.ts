import { quat, vec3 } from "gl-matrix";
import { MAX_FLOAT32 } from "./math.ts";

export interface Decomposed {
  translation: [number, number, number];
  /** Of length 1. */
  rotation: [number, number, number, number];
  scale: [number, number, number];
  /** What the three parts cannot hold: the cosine between the two axes that lean together most. */
  skew: number;
}

/** Unlike gl-matrix's, this keeps a mirroring, in the X scale, and takes scales of 0. */
export function decompose(matrix: ArrayLike<number>): Decomposed {
  const column = (at: number): [number, number, number] => [
    matrix[at],
    matrix[at + 1],
    matrix[at + 2],
  ];
  const axes = [0, 4, 8].map(column);
  const [x, y, z] = axes;
  const scale = axes.map((axis) => Math.min(vec3.length(axis), MAX_FLOAT32));
  if (vec3.dot(vec3.cross([], x, y), z) < 0) scale[0] *= -1;
  axes.forEach((axis, at) => vec3.scale(axis, axis, 1 / (scale[at] || 1)));
  fillFlatAxes(axes);
  return {
    translation: column(12),
    rotation: unitQuaternion(Array.from(quat.fromMat3([], axes.flat()))),
    scale: [scale[0], scale[1], scale[2]],
    skew: Math.max(...axes.map((axis, at) => Math.abs(vec3.dot(axis, axes[(at + 1) % 3])))),
  };
}

/** What has no direction gives no rotation. */
export function unitQuaternion([x, y, z, w]: readonly number[]): Decomposed["rotation"] {
  const length = Math.hypot(x, y, z, w);
  return length > 0 && length < Infinity
    ? [x / length, y / length, z / length, w / length]
    : [0, 0, 0, 1];
}

/** Gives each axis that a scale of 0 wiped out a direction at right angles to the others. */
function fillFlatAxes(axes: number[][]): void {
  const isFlat = (axis: number[]): boolean => vec3.length(axis) === 0;
  if (axes.every(isFlat)) axes[0][0] = 1;
  const first = axes.findIndex((axis) => !isFlat(axis));
  const [known, next, last] = [0, 1, 2].map((step) => axes[(first + step) % 3]);
  if (isFlat(next) && isFlat(last)) {
    // The least turn that brings the known axis to where it is.
    const unturned = (axis: number): number[] => [0, 1, 2].map((at) => Number(at === axis % 3));
    vec3.transformQuat(next, unturned(first + 1), quat.rotationTo([], unturned(first), known));
  } else if (isFlat(next)) vec3.normalize(next, vec3.cross(next, last, known));
  if (isFlat(last)) vec3.normalize(last, vec3.cross(last, known, next));
}
