import { quat } from "gl-matrix";
import { MATRIX } from "../../core/math.ts";
import { memoize } from "../../core/memoize.ts";
import type { NodeConstraint } from "../../model/avatar.ts";
import type { Model } from "../../model/model.ts";
import { NODE_STRIDE, ROTATION } from "../../model/pose.ts";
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
/** A direction, as a quaternion with no real part. */
const towards = new Float64Array(4);
const NO_TURN = Float64Array.of(0, 0, 0, 1);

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

/** gl-matrix's is given many kinds of array, and V8 then allocates for each number that it reads. */
function multiply(out: Float64Array, a: Float64Array, b: Float64Array): void {
  const x = a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1];
  const y = a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2];
  const z = a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0];
  out[3] = a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2];
  out[0] = x;
  out[1] = y;
  out[2] = z;
}

/** The part of the source's turn, in its parent's axes, that is about the node's axis. */
function findRoll({ axis, rest, restInverse, sourceRestInverse }: BoundConstraint): void {
  multiply(turn, turn, sourceRestInverse);
  multiply(turn, restInverse, turn);
  multiply(turn, turn, rest);
  for (let row = 0; row < 3; row++) turn[row] *= Math.abs(axis[row]);
}

/** Takes `towards` into the axes of the matrix at `at`, by Cramer's rule. */
function intoAxes(matrices: Float32Array, at: number): void {
  for (let column = 0; column < 3; column++) {
    const next = at + 4 * ((column + 1) % 3);
    const last = at + 4 * ((column + 2) % 3);
    let determinant = 0;
    let solved = 0;
    for (let row = 0; row < 3; row++) {
      const i = (row + 1) % 3;
      const j = (row + 2) % 3;
      const minor =
        matrices[next + i] * matrices[last + j] - matrices[next + j] * matrices[last + i];
      determinant += matrices[at + 4 * column + row] * minor;
      solved += towards[row] * minor;
    }
    turn[column] = solved / determinant;
  }
  for (let row = 0; row < 3; row++) towards[row] = turn[row];
}

/** The least turn that points the node's axis at the source. NaN if there is no such direction. */
function findAim(constraint: BoundConstraint, { matrices, parents }: WorkingPose): void {
  const { node, source, axis, rest, restInverse } = constraint;
  for (let row = 0; row < 3; row++)
    towards[row] = matrices[source * MATRIX + 12 + row] - matrices[node * MATRIX + 12 + row];
  towards[3] = 0;
  if (parents[node] >= 0) intoAxes(matrices, parents[node] * MATRIX);
  multiply(towards, restInverse, towards);
  multiply(towards, towards, rest);
  const length = Math.sqrt(towards[0] ** 2 + towards[1] ** 2 + towards[2] ** 2);
  turn[3] = 1;
  for (let row = 0; row < 3; row++) {
    const i = (row + 1) % 3;
    const j = (row + 2) % 3;
    turn[row] = (axis[i] * towards[j] - axis[j] * towards[i]) / length;
    turn[3] += (axis[row] * towards[row]) / length;
  }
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
  } else turn.set(NO_TURN);
  multiply(turn, rest, turn);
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
        else multiply(turn, constraint.sourceRestInverse, turn);
      }
      applyTurn(constraint, pose);
      working.refresh(constraint.node);
    }
  }

  /** The constraints are the model's, so an actor has nothing of its own to copy. */
  copyFrom(): void {}
}
