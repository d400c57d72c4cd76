import { mat3, mat4, quat, type ReadonlyMat4, vec3 } from "gl-matrix";
import { transformByNode } from "../../animation/jobs/local-to-model.ts";
import { NodeOverrides } from "../../animation/jobs/node-overrides.ts";
import type { WorkingPose } from "../../animation/jobs/working-pose.ts";
import type { PoseDriver } from "../../animation/modifiers/ragdoll-pose.ts";
import type { SkeletonInstance } from "../../animation/skeleton-instance.ts";
import { MATRIX } from "../../core/math.ts";
import { NODE_STRIDE, ROTATION, SCALE } from "../../model/pose.ts";
import { newMatrix } from "../../world/actor/transform.ts";
import type { LooseNode } from "./plan.ts";

const GETTING_UP_SECONDS = 0.6;

const axes = new Float64Array(9);
const [turn, animatedTurn] = [new Float64Array(4), new Float64Array(4)];
const point = new Float64Array(3);
const inverse = newMatrix();

/** Takes `point` from model space to a node's. */
function intoNode(matrices: Float32Array, node: number): void {
  if (node < 0) return;
  for (let at = 0; at < MATRIX; at++) inverse[at] = matrices[node * MATRIX + at];
  if (mat4.invert(inverse, inverse)) vec3.transformMat4(point, point, inverse);
}

function readPlaceOnCarrier(out: vec3, matrices: Float32Array, { node, carrier }: LooseNode): void {
  for (let axis = 0; axis < 3; axis++) point[axis] = matrices[node * MATRIX + 12 + axis];
  intoNode(matrices, carrier);
  vec3.copy(out, point);
}

/**
 * The pose that a ragdoll shows in place of its animation, and from which it fades back. It holds
 * every node, so that fingers and toes keep still, and leaves morphs to the animation.
 */
export class HeldPose implements PoseDriver {
  private readonly pose: Float32Array;
  /** The nodes that parts move, again as matrices: an actor of uneven size needs their shear. */
  private readonly exact: NodeOverrides;
  private readonly loose: (LooseNode & { held: Float64Array; animated: Float64Array })[];
  /** How far it has faded, from 0 to 1. */
  private progress = 0;

  private constructor(
    private readonly skeleton: SkeletonInstance,
    loose: readonly LooseNode[],
  ) {
    const { rest, nodes } = skeleton.rig.model;
    this.pose = rest.slice(0, nodes.count * NODE_STRIDE);
    this.exact = new NodeOverrides(nodes.parents);
    this.loose = loose.map((each) => ({
      ...each,
      held: new Float64Array(3),
      animated: new Float64Array(3),
    }));
  }

  /** Holds the pose that the skeleton has now. */
  static of(skeleton: SkeletonInstance, loose: readonly LooseNode[]): HeldPose {
    const held = new HeldPose(skeleton, loose);
    const local = new Float32Array(MATRIX);
    skeleton.withoutSprings(() => {
      for (let node = 0; node < skeleton.rig.model.nodes.count; node++)
        held.setTransform(node, skeleton.localMatrix(local, node));
    });
    held.show();
    return held;
  }

  /** The same on another skeleton, for those of its nodes that have the same name and default. */
  copyTo(skeleton: SkeletonInstance): HeldPose {
    const [from, to] = [this.skeleton.rig.model, skeleton.rig.model];
    const copy = new HeldPose(skeleton, from === to ? this.loose : []);
    const partOf = (pose: Float32Array, node: number): Float32Array =>
      pose.subarray(node * NODE_STRIDE, (node + 1) * NODE_STRIDE);
    to.nodes.names.forEach((name, node) => {
      const source = from === to ? node : from.nodes.names.indexOf(name);
      if (source < 0) return;
      const rest = partOf(from.rest, source);
      if (partOf(to.rest, node).some((value, at) => Math.abs(value - rest[at]) > 1e-3)) return;
      copy.pose.set(partOf(this.pose, source), node * NODE_STRIDE);
      const matrix = this.exact.get(source);
      if (matrix) copy.exact.set(node, matrix);
    });
    copy.loose.forEach(({ held }, index) => held.set(this.loose[index].held));
    copy.progress = this.progress;
    copy.show();
    return copy;
  }

  /** Call `show` after the last one. */
  setLocal(node: number, matrix: ReadonlyMat4): void {
    const known = this.exact.get(node);
    if (known) known.set(matrix);
    else this.exact.set(node, matrix);
    this.setTransform(node, matrix);
  }

  show(): void {
    this.skeleton.ragdollPose.drive(this);
  }

  /** Gives whether any of it still shows. */
  fade(seconds: number): boolean {
    if (this.progress === 0)
      for (const each of this.loose) readPlaceOnCarrier(each.held, this.skeleton.matrices, each);
    this.progress += seconds / GETTING_UP_SECONDS;
    const shows = this.progress < 1 - 1e-6;
    this.skeleton.ragdollPose.drive(shows ? this : null);
    return shows;
  }

  apply(working: WorkingPose): void {
    if (this.progress > 0) return this.blend(working);
    working.pose.set(this.pose);
    working.overrides = this.exact;
    working.invalidate();
  }

  private blend(working: WorkingPose): void {
    const { pose: held, progress, loose } = this;
    const { pose, parents } = working;
    const share = progress * progress * (3 - 2 * progress);
    // The hips rise as the end of a turning leg does, which keeps the feet out of the floor.
    const rise = Math.sin((share * Math.PI) / 2);
    for (const each of loose) readPlaceOnCarrier(each.animated, working.matrices, each);
    for (let at = 0; at < held.length; at += NODE_STRIDE) {
      for (let axis = 0; axis < 4; axis++) {
        turn[axis] = held[at + ROTATION + axis];
        animatedTurn[axis] = pose[at + ROTATION + axis];
      }
      pose.set(quat.slerp(turn, turn, animatedTurn, share), at + ROTATION);
      for (let place = at; place < at + 3; place++) {
        pose[place] = held[place] * (1 - rise) + pose[place] * rise;
        pose[place + SCALE] = held[place + SCALE] * (1 - share) + pose[place + SCALE] * share;
      }
    }
    working.invalidate();
    // Left to itself, a loose foot would go straight while its leg swings round.
    for (const { node, carrier, held: from, animated } of loose) {
      transformByNode(point, vec3.lerp(point, from, animated, share), working.matrices, carrier);
      intoNode(working.matrices, parents[node]);
      pose.set(point, node * NODE_STRIDE);
      working.refresh(node);
    }
  }

  /** A mirrored axis stays the one that the default pose has, so that a fade does not flip it. */
  private setTransform(node: number, matrix: ReadonlyMat4): void {
    const { pose } = this;
    const { rest } = this.skeleton.rig.model;
    const at = node * NODE_STRIDE;
    let handedness = mat3.determinant(mat3.fromMat4(axes, matrix));
    for (let axis = 0; axis < 3; axis++) {
      const sign = (axis < 2 ? rest[at + SCALE + axis] : handedness) < 0 ? -1 : 1;
      handedness *= sign;
      const from = axis * 3;
      const scale = sign * Math.sqrt(axes[from] ** 2 + axes[from + 1] ** 2 + axes[from + 2] ** 2);
      for (let row = 0; row < 3; row++) axes[from + row] /= scale || 1;
      pose[at + axis] = matrix[12 + axis];
      pose[at + SCALE + axis] = scale;
    }
    pose.set(quat.normalize(turn, quat.fromMat3(turn, axes)), at + ROTATION);
  }
}
