import { mat3, quat, vec3 } from "gl-matrix";
import type { Model } from "../../model/model.ts";
import { NODE_STRIDE, ROTATION, SCALE } from "../../model/pose.ts";
import { entryFor, removeNode } from "../jobs/node-entries.ts";
import type { WorkingPose } from "../jobs/working-pose.ts";
import { restOf } from "../model-space.ts";
import type { NodeMap, PoseModifier } from "./pose-modifier.ts";

/** What is done to a bone on top of its animation, along the model's axes in its default pose. */
export type OffsetKind = "turn" | "move" | "scale";

class BoneOffset {
  /** As they were asked for: degrees, the model's units, and factors. */
  readonly asked = {
    turn: new Float64Array(3),
    move: new Float64Array(3),
    scale: Float64Array.of(1, 1, 1),
  };
  /** The same in the bone's own terms. */
  readonly rotation = quat.create();
  readonly translation = vec3.create();
  readonly intoParent: mat3;
  private readonly intoBone: mat3;

  constructor(
    model: Model,
    readonly node: number,
  ) {
    this.intoParent = restOf(model).into(model.nodes.parents[node]);
    this.intoBone = restOf(model).into(node);
  }

  findRotation(): void {
    const { rotation, intoBone } = this;
    const { turn } = this.asked;
    quat.fromEuler(rotation, turn[0], turn[1], turn[2], "yxz");
    const sine = vec3.length(rotation);
    vec3.normalize(rotation, vec3.transformMat3(rotation, rotation, intoBone));
    // In a mirror, turns go the other way round.
    vec3.scale(rotation, rotation, mat3.determinant(intoBone) < 0 ? -sine : sine);
  }
}

const turned = quat.create();

/** Turns, moves and scales that are added to single bones. */
export class BoneOffsets implements PoseModifier {
  private readonly bones: BoneOffset[] = [];

  constructor(
    private readonly model: Model,
    private readonly changed: () => void,
  ) {}

  get staysInBounds(): boolean {
    return this.bones.length === 0;
  }

  get mirrors(): boolean {
    for (let index = 0; index < this.bones.length; index++) {
      if (this.bones[index].asked.scale[0] < 0) return true;
    }
    return false;
  }

  /** A scale is the same along all three axes. */
  set(node: number, kind: OffsetKind, values: ArrayLike<number>): void {
    let bone = entryFor(this.bones, node);
    if (!bone) this.bones.push((bone = new BoneOffset(this.model, node)));
    const asked = bone.asked[kind];
    if (asked[0] === values[0] && asked[1] === values[1] && asked[2] === values[2]) return;
    asked.set(values);
    if (kind === "move") vec3.transformMat3(bone.translation, asked, bone.intoParent);
    if (kind === "turn") bone.findRotation();
    this.changed();
  }

  apply(working: WorkingPose): void {
    const { pose } = working;
    working.invalidate();
    const { bones } = this;
    for (let index = 0; index < bones.length; index++) {
      const { node, translation, rotation, asked } = bones[index];
      const at = node * NODE_STRIDE;
      for (let axis = 0; axis < 4; axis++) turned[axis] = pose[at + ROTATION + axis];
      pose.set(quat.multiply(turned, turned, rotation), at + ROTATION);
      for (let axis = 0; axis < 3; axis++) {
        pose[at + axis] += translation[axis];
        pose[at + SCALE + axis] *= asked.scale[axis];
      }
    }
  }

  releaseNode(node: number): void {
    if (removeNode(this.bones, node)) this.changed();
  }

  copyFrom(other: this, ownNode: NodeMap): void {
    for (const { node, asked } of other.bones) {
      if (ownNode(node) < 0) continue;
      for (const kind of ["turn", "move", "scale"] as const)
        this.set(ownNode(node), kind, asked[kind]);
    }
  }
}
