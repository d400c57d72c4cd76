import type { Model } from "../../model/model.ts";
import type { PosedSkeleton } from "./ik.ts";
import type { NodeOverrides } from "./node-overrides.ts";
import type { PoseContext } from "./pose-context.ts";

/**
 * With SIMD, all models pose in the same memory. The rule is kept without it too, so tests see it.
 */
let isPosing = false;

/** The pose that is being computed. Its arrays mean something only between `begin` and `end`. */
export class WorkingPose implements PosedSkeleton {
  /** Local transforms and morph weights. */
  readonly pose: Float32Array;
  readonly parents: Int32Array;
  /** Local matrices that stand in for some nodes' transforms. */
  overrides: NodeOverrides | null = null;
  /** What the head looks at, in model space, and how strongly. IK leaves it here for the eyes. */
  readonly gazeTarget = { point: new Float64Array(3), weight: 0 };
  private hasMatrices = false;

  constructor(
    readonly model: Model,
    readonly context: PoseContext,
  ) {
    this.pose = context.pose;
    this.parents = model.nodes.parents;
  }

  /** In model space. After changing a node, call `refresh` or `invalidate`. */
  get matrices(): Float32Array {
    if (!this.hasMatrices) {
      this.hasMatrices = true;
      this.localToModel(0, this.parents.length);
    }
    return this.context.matrices;
  }

  begin(): this {
    if (isPosing) throw new Error("A pose was read while another was being computed");
    isPosing = true;
    this.hasMatrices = false;
    return this;
  }

  end(): void {
    isPosing = false;
    this.overrides = null;
    this.gazeTarget.weight = 0;
  }

  /** For a change to many nodes: all matrices are computed again when they are next read. */
  invalidate(): void {
    this.hasMatrices = false;
  }

  /** For a change to one node: brings the matrices at and below it up to date. */
  refresh(node: number): void {
    if (this.hasMatrices) this.localToModel(node, this.model.nodes.subtreeEnds[node]);
  }

  /** One skin matrix for each bone of the palette. */
  skin(): Float32Array {
    void this.matrices;
    this.context.skin();
    return this.context.palette;
  }

  /** Computes the matrices of a run of nodes. Those before it must be current. */
  localToModel(firstNode: number, endNode: number): void {
    if (this.overrides) this.overrides.localToModel(this.context, firstNode, endNode);
    else this.context.localToModel(firstNode, endNode);
  }
}
