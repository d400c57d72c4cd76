import { glMatrix, mat3, type quat } from "gl-matrix";

/** For each of FBX's rotation orders, the axes in the order in which they turn. */
const ORDERS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 2, 0],
  [1, 0, 2],
  [2, 0, 1],
  [2, 1, 0],
];
export const XYZ = 0;
const HALF_RADIANS = Math.PI / 360;

/** 1 where the axes follow each other as X, Y and Z do, and -1 where they run backwards. */
const parityOf = (order: number): number => (order % 2 === 0 ? 1 : -1);

/** The last order, "spheric", turns like the first. */
export const knownOrder = (order: number): number => (order in ORDERS ? order : XYZ);

export function fromEuler(out: quat, degrees: ArrayLike<number>, order: number): quat {
  const axes = ORDERS[order];
  const parity = parityOf(order);
  const first = degrees[axes[0]] * HALF_RADIANS;
  const second = degrees[axes[1]] * HALF_RADIANS;
  const third = degrees[axes[2]] * HALF_RADIANS;
  const s1 = Math.sin(first);
  const c1 = Math.cos(first);
  const s2 = Math.sin(second);
  const c2 = Math.cos(second);
  const s3 = Math.sin(third);
  const c3 = Math.cos(third);
  out[axes[0]] = s1 * c2 * c3 - parity * c1 * s2 * s3;
  out[axes[1]] = c1 * s2 * c3 + parity * s1 * c2 * s3;
  out[axes[2]] = c1 * c2 * s3 - parity * s1 * s2 * c3;
  out[3] = c1 * c2 * c3 + parity * s1 * s2 * s3;
  return out;
}

export function toEuler(out: number[], rotation: quat, order: number): void {
  const [i, j, k] = ORDERS[order];
  const parity = parityOf(order);
  const matrix = mat3.fromQuat([], rotation);
  const at = (row: number, column: number): number => matrix[column * 3 + row];
  const cosine = Math.hypot(at(i, i), at(j, i));
  const isLocked = cosine < glMatrix.EPSILON;
  const angle = (sine: number, cosine: number): number =>
    glMatrix.toDegree(Math.atan2(parity * sine, cosine));
  out[i] = isLocked ? angle(-at(j, k), at(j, j)) : angle(at(k, j), at(k, k));
  out[j] = angle(-at(k, i), cosine);
  out[k] = isLocked ? 0 : angle(at(j, i), at(i, i));
}
