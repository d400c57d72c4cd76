import { mat4, quat, vec3 } from "gl-matrix";
import { MATRIX } from "../../core/math.ts";
import type { Model } from "../../model/model.ts";
import { NODE_STRIDE, ROTATION } from "../../model/pose.ts";
import { LIMBS, SIDES } from "../humanoid/bones.ts";
import { humanoidOf } from "../humanoid/humanoid.ts";
import { isWithin } from "../model-space.ts";
import { transformByNode } from "./local-to-model.ts";

/** A pose being solved, with its model-space matrices. */
export interface PosedSkeleton {
  readonly pose: Float32Array;
  readonly matrices: Float32Array;
  readonly parents: Int32Array;
  /** Brings the matrices of a node and all below it up to date. */
  refresh(node: number): void;
}

export interface TwoBoneChain {
  readonly upper: number;
  readonly lower: number;
  readonly tip: number;
  /** Along Z, where the joint goes when the limb starts out straight: knees 1, elbows -1. */
  readonly bend: number;
}

/** How a bone looks: its own axis that counts as forward, and how far it may turn, in radians. */
export interface AimConstraint {
  readonly node: number;
  readonly forward: Float64Array;
  readonly limit: number;
}

/** A limb that is bent less than this, as a share of its length, bends the natural way. */
const BEND_BIAS = 0.01;
const TINY = 1e-12;

const vector = (): Float64Array => new Float64Array(3);
const [root, joint, tip, along, across, goal, from, to, axis] = Array.from({ length: 9 }, vector);
const parentInverse = new Float32Array(MATRIX);
const turn = quat.create();
const rotation = quat.create();
/** The most that `rotate` may turn. It is kept here because V8 allocates to pass a fraction. */
const limit = new Float64Array(1);

/** The two bones above a tip. An arm or a leg passes its wrist and twist bones. */
export function twoBoneChainOf(model: Model, tip: number): TwoBoneChain | null {
  const bones = humanoidOf(model);
  for (const roles of LIMBS) {
    for (const side of SIDES) {
      const [upper, lower] = roles.map((role) => bones.get(`${side}${role}`) ?? -1);
      if (tip === lower || !isWithin(model, tip, lower) || !isWithin(model, lower, upper)) continue;
      return { upper, lower, tip, bend: roles === LIMBS[0] ? -1 : 1 };
    }
  }
  const lower = model.nodes.parents[tip];
  const upper = lower < 0 ? -1 : model.nodes.parents[lower];
  return upper < 0 ? null : { upper, lower, tip, bend: 1 };
}

function readPosition(out: Float64Array, { matrices }: PosedSkeleton, node: number): void {
  for (let row = 0; row < 3; row++) out[row] = matrices[node * MATRIX + 12 + row];
}

/** Leaves the part of `value` that is at right angles to the unit vector `normal`. */
function flatten(value: Float64Array, normal: Float64Array): void {
  const dot = value[0] * normal[0] + value[1] * normal[1] + value[2] * normal[2];
  for (let row = 0; row < 3; row++) value[row] -= normal[row] * dot;
}

/** Gives false for a vector that has no direction. */
function normalize(value: Float64Array): boolean {
  const length = Math.sqrt(value[0] * value[0] + value[1] * value[1] + value[2] * value[2]);
  if (!(length > TINY && length < Infinity)) return false;
  for (let row = 0; row < 3; row++) value[row] /= length;
  return true;
}

function anyNormalTo(out: Float64Array, direction: Float64Array): void {
  out.fill(0)[Math.abs(direction[1]) < 0.9 ? 1 : 0] = 1;
  flatten(out, direction);
  normalize(out);
}

/**
 * The direction from a node to a point, in its parent's space, where any scale or mirror is gone.
 */
function directionIn(
  out: Float64Array,
  skeleton: PosedSkeleton,
  node: number,
  point: Float64Array,
): boolean {
  const { parents, matrices, pose } = skeleton;
  out.set(point);
  if (parents[node] >= 0) {
    for (let at = 0; at < MATRIX; at++) parentInverse[at] = matrices[parents[node] * MATRIX + at];
    if (!mat4.invert(parentInverse, parentInverse)) return false;
    transformByNode(out, point, parentInverse, 0);
  }
  for (let row = 0; row < 3; row++) out[row] -= pose[node * NODE_STRIDE + row];
  return normalize(out);
}

/** Turns a node about `axis`, from the direction `from` towards `to`. */
function rotate(skeleton: PosedSkeleton, node: number): void {
  const { pose } = skeleton;
  const at = node * NODE_STRIDE + ROTATION;
  vec3.cross(across, from, to);
  const sine = across[0] * axis[0] + across[1] * axis[1] + across[2] * axis[2];
  const cosine = from[0] * to[0] + from[1] * to[1] + from[2] * to[2];
  const half = Math.min(Math.atan2(sine, cosine), limit[0]) / 2;
  for (let row = 0; row < 3; row++) turn[row] = axis[row] * Math.sin(half);
  turn[3] = Math.cos(half);
  for (let row = 0; row < 4; row++) rotation[row] = pose[at + row];
  pose.set(quat.multiply(rotation, turn, rotation), at);
  skeleton.refresh(node);
}

/** Turns a node the shortest way, so that what lay towards `present` lies towards `wanted`. */
function swing(
  skeleton: PosedSkeleton,
  node: number,
  present: Float64Array,
  wanted: Float64Array,
): void {
  if (!directionIn(from, skeleton, node, present) || !directionIn(to, skeleton, node, wanted))
    return;
  vec3.cross(axis, from, to);
  if (!normalize(axis)) anyNormalTo(axis, from);
  rotate(skeleton, node);
}

/** Bends the joint, in the plane that it has, until the limb spans the distance to the target. */
function bendJoint(skeleton: PosedSkeleton, chain: TwoBoneChain, target: Float64Array): void {
  readPosition(root, skeleton, chain.upper);
  readPosition(joint, skeleton, chain.lower);
  readPosition(tip, skeleton, chain.tip);
  let upper = 0;
  let lower = 0;
  let distance = 0;
  for (let row = 0; row < 3; row++) {
    upper += (along[row] = joint[row] - root[row]) * along[row];
    lower += (across[row] = tip[row] - joint[row]) * across[row];
    distance += (target[row] - root[row]) * (target[row] - root[row]);
  }
  if (!normalize(along) || !normalize(across)) return;
  const cosine = Math.min(
    Math.max((distance - upper - lower) / (2 * Math.sqrt(upper * lower)), -1),
    1,
  );
  const sine = Math.sqrt(1 - cosine * cosine);
  flatten(across, along);
  const bent = Math.sqrt(across[0] * across[0] + across[1] * across[1] + across[2] * across[2]);
  across[2] -= chain.bend * Math.max(BEND_BIAS - bent, 0) * 10;
  flatten(across, along);
  if (!normalize(across)) anyNormalTo(across, along);
  for (let row = 0; row < 3; row++) {
    goal[row] = joint[row] + (along[row] * cosine + across[row] * sine) * Math.sqrt(lower);
  }
  swing(skeleton, chain.lower, tip, goal);
}

/** Two-bone IK, in model space. Out of range, the limb points straight at the target. */
export function solveTwoBoneIk(
  skeleton: PosedSkeleton,
  chain: TwoBoneChain,
  target: Float64Array,
  pole: Float64Array | null,
): void {
  const { upper } = chain;
  limit[0] = Math.PI;
  bendJoint(skeleton, chain, target);
  readPosition(tip, skeleton, chain.tip);
  swing(skeleton, upper, tip, target);
  if (!pole) return;
  readPosition(joint, skeleton, chain.lower);
  if (!directionIn(axis, skeleton, upper, target)) return;
  if (!directionIn(from, skeleton, upper, joint) || !directionIn(to, skeleton, upper, pole)) return;
  flatten(from, axis);
  flatten(to, axis);
  // A straight limb has no side to turn to the pole, only rounding.
  const aside = from[0] * from[0] + from[1] * from[1] + from[2] * from[2];
  if (aside > 1e-8) rotate(skeleton, upper);
}

export function solveAim(skeleton: PosedSkeleton, aim: AimConstraint, target: Float64Array): void {
  limit[0] = aim.limit;
  transformByNode(goal, aim.forward, skeleton.matrices, aim.node);
  swing(skeleton, aim.node, goal, target);
}
