import { mat4, quat, vec3 } from "gl-matrix";
import { MATRIX } from "../../core/math.ts";
import { memoize } from "../../core/memoize.ts";
import type { NodeConstraint } from "../../model/avatar.ts";
import type { Model } from "../../model/model.ts";
import { NODE_STRIDE, ROTATION, TRANSLATION } from "../../model/pose.ts";
import type { WorkingPose } from "../jobs/working-pose.ts";
import type { PoseModifier } from "./pose-modifier.ts";

/** A constraint with what it needs of the default pose. All actors of a model share it. */
interface BoundConstraint extends Omit<NodeConstraint, "axis"> {
  readonly axis: Float64Array;
  readonly rest: Float64Array;
  readonly restInverse: Float64Array;
  readonly sourceRestInverse: Float64Array;
}

const TINY = 1e-12;

/** The turn from the node's default rotation, in the node's own axes. Not always of length 1. */
const turn = new Float64Array(4);
const towards = new Float64Array(3);
const parentInverse = new Float64Array(MATRIX);

const constraintsOf = memoize(({ avatar, rest }: Model): BoundConstraint[] => {
  const restOf = (node: number): Float64Array =>
    Float64Array.from(rest.subarray(node * NODE_STRIDE + ROTATION).subarray(0, 4));
  const inverseOf = (node: number): Float64Array =>
    quat.conjugate(new Float64Array(4), restOf(node)) as Float64Array;
  return (avatar?.constraints ?? []).map(({ kind, node, source, axis, weight }) => ({
    kind,
    node,
    source,
    weight,
    axis: Float64Array.from(axis),
    rest: restOf(node),
    restInverse: inverseOf(node),
    sourceRestInverse: inverseOf(source),
  }));
});

/** The part of the source's turn, in its parent's axes, that is about the node's axis. */
function findRoll({ axis, rest, restInverse, sourceRestInverse }: BoundConstraint): void {
  quat.multiply(turn, turn, sourceRestInverse);
  quat.multiply(turn, restInverse, turn);
  quat.multiply(turn, turn, rest);
  for (let row = 0; row < 3; row++) turn[row] *= Math.abs(axis[row]);
}

/** The least turn that points the node's axis at the source. */
function findAim({ node, source, axis, restInverse }: BoundConstraint, working: WorkingPose): void {
  const { matrices, parents, pose } = working;
  for (let row = 0; row < 3; row++) towards[row] = matrices[source * MATRIX + 12 + row];
  if (parents[node] >= 0) {
    for (let at = 0; at < MATRIX; at++) parentInverse[at] = matrices[parents[node] * MATRIX + at];
    if (!mat4.invert(parentInverse, parentInverse)) return void quat.identity(turn);
    vec3.transformMat4(towards, towards, parentInverse);
  }
  for (let row = 0; row < 3; row++) towards[row] -= pose[node * NODE_STRIDE + TRANSLATION + row];
  vec3.transformQuat(towards, towards, restInverse);
  vec3.normalize(towards, towards);
  vec3.cross(turn, axis, towards);
  turn[3] = 1 + axis[0] * towards[0] + axis[1] * towards[1] + axis[2] * towards[2];
  // Straight behind, any half turn across the axis will do.
  if (turn[3] < TINY) for (let row = 0; row < 3; row++) turn[row] = axis[(row + 1) % 3];
}

/** Gives the node its share of `turn`, the shorter way round. */
function applyTurn({ node, rest, weight }: BoundConstraint, pose: Float32Array): void {
  const sine = Math.sqrt(turn[0] ** 2 + turn[1] ** 2 + turn[2] ** 2);
  const half = Math.atan2(sine, Math.abs(turn[3])) * weight;
  if (sine > TINY && half >= 0) {
    const scale = (turn[3] < 0 ? -Math.sin(half) : Math.sin(half)) / sine;
    for (let row = 0; row < 3; row++) turn[row] *= scale;
    turn[3] = Math.cos(half);
  } else quat.identity(turn);
  quat.multiply(turn, rest, turn);
  for (let row = 0; row < 4; row++) pose[node * NODE_STRIDE + ROTATION + row] = turn[row];
}

/** A VRM's roll, aim and rotation constraints. They follow IK, so a twist bone follows a reach. */
export class NodeConstraints implements PoseModifier {
  readonly staysInBounds = true;
  readonly mirrors = false;
  private readonly constraints: readonly BoundConstraint[];

  constructor(model: Model) {
    this.constraints = constraintsOf(model);
  }

  apply(working: WorkingPose): void {
    const { pose } = working;
    for (let index = 0; index < this.constraints.length; index++) {
      const constraint = this.constraints[index];
      if (constraint.kind === "aim") findAim(constraint, working);
      else {
        const at = constraint.source * NODE_STRIDE + ROTATION;
        for (let row = 0; row < 4; row++) turn[row] = pose[at + row];
        if (constraint.kind === "roll") findRoll(constraint);
        else quat.multiply(turn, constraint.sourceRestInverse, turn);
      }
      applyTurn(constraint, pose);
      working.refresh(constraint.node);
    }
  }

  /** The constraints are the model's, so an actor has nothing of its own to copy. */
  copyFrom(): void {}
}
