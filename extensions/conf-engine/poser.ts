import { mat4 } from "gl-matrix";
import { localToModel, multiplyAffine } from "../../src/animation/jobs/local-to-model.ts";
import { NodeOverrides } from "../../src/animation/jobs/node-overrides.ts";
import { PlainPoseContext } from "../../src/animation/jobs/pose-context.ts";
import { IDENTITY, MATRIX } from "../../src/core/math.ts";
import type { Model } from "../../src/model/model.ts";
import { NODE_STRIDE } from "../../src/model/pose.ts";
import type { SkinPalette } from "../../src/model/skin-palette.ts";
import { matrixAt } from "./numbers.ts";

const NO_PARENT = Int32Array.of(-1);
const UNMOVED = Float32Array.from(IDENTITY);
const given = new Float32Array(MATRIX);
const product = new Float32Array(MATRIX);

/** The matrix of one node's transform, laid out as in a pose. The next call reuses it. */
export function matrixOf(transform: Float32Array): Float32Array {
  localToModel(product, transform, NO_PARENT, 0, 1);
  return product;
}

const transformAt = (pose: Float32Array, node: number): Float32Array =>
  pose.subarray(node * NODE_STRIDE, (node + 1) * NODE_STRIDE);

/** One model's pose, which blocks set node by node. World and skin matrices change on `update`. */
export class Poser {
  readonly restWorlds: Float32Array;
  /**
   * One for each handle. Skin matrices already start from the bind pose, so these are identities.
   */
  readonly original: Float32Array;
  /** Counts the updates, so that a reader can tell whether `current` has changed. */
  updates = 0;
  private readonly context: PlainPoseContext;
  private readonly overrides: NodeOverrides;
  private readonly restLocals: Float32Array;
  /** The overrides' own matrices, by node. */
  private readonly locals: (Float32Array | undefined)[];
  /** The delta that each node's matrix was made from, if any. */
  private readonly deltas: (readonly number[] | undefined)[];

  constructor(
    private readonly model: Model,
    handles: Pick<SkinPalette, "nodes" | "inverseBinds">,
    private readonly deltasPersist: boolean,
  ) {
    const { count, parents } = model.nodes;
    this.context = new PlainPoseContext(model, handles);
    this.overrides = new NodeOverrides(parents);
    this.locals = new Array(count);
    this.deltas = new Array(count);
    this.restLocals = new Float32Array(count * MATRIX);
    localToModel(this.restLocals, model.rest, new Int32Array(count).fill(-1), 0, count);
    this.context.localToModel(0, count);
    this.restWorlds = this.worlds.slice();
    this.original = this.current.map((_, at) => IDENTITY[at % MATRIX]);
    this.current.set(this.original);
  }

  get worlds(): Float32Array {
    return this.context.matrices;
  }

  /** For each handle: world × inverse bind matrix. */
  get current(): Float32Array {
    return this.context.palette;
  }

  /** Undefined for a node that was last set by a matrix. */
  transform(node: number): Float32Array | undefined {
    return this.locals[node] ? undefined : transformAt(this.context.pose, node);
  }

  local(node: number): Float32Array {
    return this.locals[node] ?? matrixOf(transformAt(this.context.pose, node));
  }

  delta(node: number): readonly number[] {
    return this.deltas[node] ?? IDENTITY;
  }

  /** The delta that would give the node this transform. */
  deltaTo(node: number, transform: Float32Array): mat4 {
    const delta = mat4.invert([...IDENTITY], matrixAt(this.restLocals, node));
    return delta ? mat4.multiply(delta, delta, matrixOf(transform)) : [...IDENTITY];
  }

  setTransform(node: number, transform: Float32Array): void {
    if (this.locals[node]) this.overrides.release(node);
    this.locals[node] = this.deltas[node] = undefined;
    this.context.pose.set(transform, node * NODE_STRIDE);
  }

  setLocal(node: number, matrix: readonly number[]): void {
    this.override(node, UNMOVED, 0, matrix);
    this.deltas[node] = undefined;
  }

  /** local = rest local × delta. */
  setDelta(node: number, delta: readonly number[]): void {
    this.override(node, this.restLocals, node * MATRIX, delta);
    this.deltas[node] = delta;
  }

  update(): void {
    const { count } = this.model.nodes;
    this.overrides.localToModel(this.context, 0, count);
    this.context.skin();
    this.updates++;
    if (this.deltasPersist) return;
    for (let node = 0; node < count; node++) {
      if (this.delta(node) !== IDENTITY) this.setDelta(node, IDENTITY);
    }
  }

  private override(node: number, base: Float32Array, at: number, matrix: readonly number[]): void {
    if (!this.locals[node]) {
      this.overrides.set(node, IDENTITY);
      this.locals[node] = this.overrides.get(node);
    }
    given.set(matrix);
    multiplyAffine(this.locals[node]!, 0, base, at, given, 0);
  }
}
