import { mat4 } from "gl-matrix";
import { multiplyAffine } from "../../animation/jobs/local-to-model.ts";
import { MATRIX } from "../../core/math.ts";
import { Signal } from "../../core/signal.ts";

const local = new Float32Array(MATRIX);
const unresolved: TransformNode[] = [];

/**
 * A transform in a forest. A change dirties its subtree, and reading `world` recomputes only the
 * dirty transforms above the one read. Nothing recurses, so depth has no limit.
 */
export abstract class TransformNode {
  /** Relative to the parent. Call `moved` after writing to these. */
  readonly position = new Float64Array(3);
  readonly rotation = Float64Array.of(0, 0, 0, 1);
  readonly scale = Float64Array.of(1, 1, 1);
  parent: this | null = null;
  /** The parent's node that this follows, or -1 for the parent itself. */
  parentNode = -1;
  /** Multiplies the local transform, to cancel a scale that the parent's node was exported with. */
  unit = 1;
  firstChild: this | null = null;
  nextSibling: this | null = null;
  /** How often `world` has been computed. Equal counts mean an equal matrix. */
  timesResolved = 0;
  /** Tells whoever keeps a copy of the local transform that it may have changed. */
  timesMoved = 0;
  private movedSignal: Signal | null = null;
  private previousSibling: this | null = null;
  private readonly matrix = new Float32Array(MATRIX);
  /** If a transform is dirty, so is all of its subtree. */
  private dirty = true;

  /** The model-space matrices of the nodes that children can follow. */
  protected abstract get nodeMatrices(): Float32Array;

  /**
   * Emitted when it is moved, first made dirty by a move above it, or given a child. A listener may
   * move others.
   */
  get onMoved(): Signal {
    return (this.movedSignal ??= new Signal());
  }

  get world(): Float32Array {
    if (!this.dirty) return this.matrix;
    const floor = unresolved.length;
    for (let above = this.parent; above?.dirty; above = above.parent) unresolved.push(above);
    while (unresolved.length > floor) unresolved.pop()!.resolve();
    this.resolve();
    return this.matrix;
  }

  moved(): void {
    this.timesMoved++;
    this.movedSignal?.emit();
    if (this.dirty) return;
    this.dirty = true;
    for (let node = this.firstChild; node;) {
      const wasDirty = node.dirty;
      node.dirty = true;
      if (!wasDirty) node.movedSignal?.emit();
      node = node.nextUnder(this, !wasDirty);
    }
  }

  /**
   * The next transform in a depth-first walk of `root`'s subtree, optionally passing this one's
   * children.
   */
  nextUnder(root: this, descend = true): this | null {
    if (descend && this.firstChild) return this.firstChild;
    if (this === root) return null;
    let next = this.nextSibling;
    for (let above = this.parent!; !next && above !== root; above = above.parent!) {
      next = above.nextSibling;
    }
    return next;
  }

  /** Whether `other` is this transform or one below it. */
  contains(other: this): boolean {
    let above: this | null = other;
    while (this.firstChild && above && above !== this) above = above.parent;
    return above === this;
  }

  /** Keeps the local transform. The caller rules out a cycle. */
  setParent(parent: this | null, node = -1, unit = 1): void {
    if (this.previousSibling) this.previousSibling.nextSibling = this.nextSibling;
    else if (this.parent) this.parent.firstChild = this.nextSibling;
    if (this.nextSibling) this.nextSibling.previousSibling = this.previousSibling;
    this.previousSibling = null;
    this.nextSibling = parent && parent.firstChild;
    if (this.nextSibling) this.nextSibling.previousSibling = this;
    if (parent) parent.firstChild = this;
    this.parent = parent;
    this.parentNode = node;
    this.unit = unit;
    this.moved();
    parent?.movedSignal?.emit();
  }

  /** Dirties the children that follow a node. */
  protected nodesMoved(): void {
    for (let child = this.firstChild; child; child = child.nextSibling) {
      if (child.parentNode >= 0) child.moved();
    }
  }

  private resolve(): void {
    const { matrix, parent, parentNode } = this;
    // Posing the parent can read other transforms, so it comes before any shared matrix is written.
    const nodes = parent && parentNode >= 0 ? parent.nodeMatrices : null;
    this.dirty = false;
    this.timesResolved++;
    mat4.fromRotationTranslationScale(
      parent ? local : matrix,
      this.rotation,
      this.position,
      this.scale,
    );
    if (!parent) return;
    if (this.unit !== 1) for (let at = 0; at < MATRIX - 1; at++) local[at] *= this.unit;
    if (nodes) multiplyAffine(matrix, 0, parent.matrix, 0, nodes, parentNode * MATRIX);
    multiplyAffine(matrix, 0, nodes ? matrix : parent.matrix, 0, local, 0);
  }
}
