import { mat4 } from "gl-matrix";
import { type Box, emptyBox, includeMovedBox } from "../core/box.ts";
import { MATRIX } from "../core/math.ts";
import { NODE_STRIDE } from "../model/pose.ts";
import { removeNode } from "./jobs/entries.ts";
import { localToModel } from "./jobs/local-to-model.ts";
import { NodeOverrides } from "./jobs/node-overrides.ts";
import { BoneOffsets } from "./modifiers/bone-offsets.ts";
import { IkConstraints } from "./modifiers/ik-constraints.ts";
import type { IkTarget } from "./modifiers/target.ts";
import { Animator } from "./player/animator.ts";
import type { Rig } from "./rig.ts";

const NO_PARENT = Int32Array.of(-1);
const NO_WEIGHTS = new Float32Array(0);

/** One actor's pose. It is computed only when something changed and someone asks for it. */
export class SkeletonInstance {
  readonly animator: Animator;
  /** How often the pose has been computed. Equal counts mean an equal pose. */
  timesPosed = 0;
  private readonly overrides: NodeOverrides;
  private readonly skinMatrices: Float32Array;
  private readonly weights: Float32Array;
  /** Kept only once someone reads a node: most of a crowd is only drawn. */
  private nodes: { pose: Float32Array; matrices: Float32Array } | null = null;
  private stale = true;
  /** Made on first use, for the same reason. */
  private edits: { offsets: BoneOffsets; ik: IkConstraints } | null = null;

  /**
   * `moved` is called when a pose that someone has seen stops being current. `actor` places the
   * skeleton in the world, where the targets of its aims are.
   */
  constructor(
    readonly rig: Rig,
    private readonly moved: () => void = () => {},
    readonly actor: IkTarget | null = null,
  ) {
    const { rest, nodes } = rig.model;
    const weightCount = rest.length - nodes.count * NODE_STRIDE;
    this.animator = new Animator(rig, () => this.touch());
    this.overrides = new NodeOverrides(nodes.parents);
    this.skinMatrices = new Float32Array(rig.skinPalette.count * MATRIX);
    this.weights = weightCount > 0 ? new Float32Array(weightCount) : NO_WEIGHTS;
  }

  get offsets(): BoneOffsets {
    return (this.edits ?? this.beginEditing()).offsets;
  }

  get ik(): IkConstraints {
    return (this.edits ?? this.beginEditing()).ik;
  }

  /** One skin matrix for each of the rig's palette bones, in model space. */
  get palette(): Float32Array {
    if (this.stale) this.update();
    return this.skinMatrices;
  }

  /** The end of the pose: a mesh instance's weights start at `firstWeight - nodes.count * NODE_STRIDE`. */
  get morphWeights(): Float32Array {
    if (this.stale) this.update();
    return this.weights;
  }

  /** One matrix for each node, in model space. */
  get matrices(): Float32Array {
    return this.currentNodes().matrices;
  }

  /** Whether the rig's `bounds` holds this pose, whatever it is. */
  get staysInBounds(): boolean {
    // Aims only turn bones, which the reach allows for.
    if (this.edits && this.edits.offsets.bones.length > 0) return false;
    return this.overrides.entries.length === 0 && this.animator.staysInBounds;
  }

  /** Whether triangles may wind the other way than in the default pose. */
  get mayTurnInsideOut(): boolean {
    const { entries } = this.overrides;
    for (let index = 0; index < entries.length; index++) {
      if (mat4.determinant(entries[index].matrix) < 0) return true;
    }
    return this.rig.bounds.mirrors || this.edits?.offsets.mirrors || this.animator.addsScale;
  }

  /** A box in model space that holds the posed vertices, a little loosely. */
  bounds(out: Box): Box {
    const { palette } = this;
    const { count, boxes } = this.rig.skinPalette;
    emptyBox(out);
    for (let bone = 0; bone < count; bone++) {
      includeMovedBox(out, boxes, bone * 6, palette, bone * MATRIX);
    }
    return out;
  }

  localMatrix(out: Float32Array, node: number): Float32Array {
    const override = this.overrides.get(node);
    if (override) out.set(override);
    else localToModel(out, this.currentNodes().pose.subarray(node * NODE_STRIDE), NO_PARENT, 0, 1);
    return out;
  }

  setLocalMatrix(node: number, matrix: ArrayLike<number>): void {
    if (this.overrides.set(node, matrix)) this.touch();
  }

  /** Gives a node back to the animation, or every node for -1. */
  releaseNode(node: number): void {
    const wasReplaced = this.overrides.release(node);
    const wasAdjusted = removeNode(this.offsets.bones, node);
    if (this.ik.release(node) || wasReplaced || wasAdjusted) this.touch();
  }

  /** Takes over another skeleton's state. Nodes are matched by name, as the rig may differ. */
  copyFrom(other: SkeletonInstance): void {
    this.animator.copyFrom(other.animator);
    this.overrides.release(-1);
    this.edits?.ik.release(-1);
    this.edits = null;
    const ownNode = (node: number): number =>
      this.rig.model.nodes.names.indexOf(other.rig.model.nodes.names[node]);
    for (const { node, matrix } of other.overrides.entries) {
      if (ownNode(node) >= 0) this.setLocalMatrix(ownNode(node), matrix);
    }
    if (!other.edits) return;
    this.offsets.copyFrom(other.offsets, ownNode);
    this.ik.copyFrom(other.ik, ownNode);
  }

  /** For a copied tree of actors: a hand that held the original's sword takes its own. */
  redirectIkTargets(copies: ReadonlyMap<IkTarget | null, IkTarget>): void {
    this.edits?.ik.redirect(copies);
  }

  touch(): void {
    if (this.stale) return;
    this.stale = true;
    this.moved();
  }

  private beginEditing(): NonNullable<SkeletonInstance["edits"]> {
    const offsets = new BoneOffsets(this.rig.model, () => this.touch());
    return (this.edits = { offsets, ik: new IkConstraints(this.rig, this.overrides, this) });
  }

  private currentNodes(): NonNullable<SkeletonInstance["nodes"]> {
    if (!this.nodes) {
      const { pose, matrices } = this.rig.context;
      this.nodes = { pose: pose.slice(), matrices: matrices.slice() };
      this.stale = true;
    }
    if (this.stale) this.update();
    return this.nodes;
  }

  private update(): void {
    const { context, model } = this.rig;
    this.stale = false;
    this.timesPosed++;
    const { edits } = this;
    edits?.ik.locateTargets();
    this.animator.evaluate();
    edits?.offsets.apply(context.pose);
    this.overrides.localToModel(context, 0, model.nodes.count);
    edits?.ik.solve();
    context.skin();
    this.skinMatrices.set(context.palette);
    const { weights, nodes } = this;
    const firstWeight = model.nodes.count * NODE_STRIDE;
    for (let at = 0; at < weights.length; at++) weights[at] = context.pose[firstWeight + at];
    if (nodes) {
      nodes.pose.set(context.pose);
      nodes.matrices.set(context.matrices);
    }
  }
}
