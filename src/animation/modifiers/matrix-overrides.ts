import { mat4 } from "gl-matrix";
import type { Model } from "../../model/model.ts";
import { NodeOverrides } from "../jobs/node-overrides.ts";
import type { WorkingPose } from "../jobs/working-pose.ts";
import type { NodeMap, PoseModifier } from "./pose-modifier.ts";

/** Local matrices that replace some nodes' animated transforms. */
export class MatrixOverrides implements PoseModifier {
  private readonly overrides: NodeOverrides;

  constructor(
    model: Model,
    private readonly changed: () => void,
  ) {
    this.overrides = new NodeOverrides(model.nodes.parents);
  }

  get staysInBounds(): boolean {
    return this.overrides.entries.length === 0;
  }

  get mirrors(): boolean {
    const { entries } = this.overrides;
    for (let index = 0; index < entries.length; index++) {
      if (mat4.determinant(entries[index].matrix) < 0) return true;
    }
    return false;
  }

  get(node: number): Float32Array | undefined {
    return this.overrides.get(node);
  }

  set(node: number, matrix: ArrayLike<number>): void {
    if (this.overrides.set(node, matrix)) this.changed();
  }

  apply(working: WorkingPose): void {
    working.overrides = this.overrides;
    working.invalidate();
  }

  releaseNode(node: number): void {
    if (this.overrides.release(node)) this.changed();
  }

  copyFrom(other: this, ownNode: NodeMap): void {
    for (const { node, matrix } of other.overrides.entries) {
      if (ownNode(node) >= 0) this.set(ownNode(node), matrix);
    }
  }
}
