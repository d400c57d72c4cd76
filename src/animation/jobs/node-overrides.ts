import { MATRIX } from "../../core/math.ts";
import { multiplyAffine } from "./local-to-model.ts";
import { entryFor, removeNode } from "./node-entries.ts";
import type { PoseContext } from "./pose-context.ts";

/** Local matrices that replace some nodes' transforms. They stay matrices, so shear survives. */
export class NodeOverrides {
  /** In node order. */
  readonly entries: { node: number; matrix: Float32Array }[] = [];

  constructor(private readonly parents: Int32Array) {}

  get(node: number): Float32Array | undefined {
    return entryFor(this.entries, node)?.matrix;
  }

  /** Gives whether anything changed. */
  set(node: number, matrix: ArrayLike<number>): boolean {
    const existing = this.get(node);
    if (existing?.every((value, at) => value === Math.fround(matrix[at]))) return false;
    if (existing) existing.set(matrix);
    else {
      this.entries.push({ node, matrix: Float32Array.from(matrix) });
      this.entries.sort((a, b) => a.node - b.node);
    }
    return true;
  }

  /** -1 releases every node. Gives whether anything changed. */
  release(node: number): boolean {
    return removeNode(this.entries, node);
  }

  /** The pose context's hierarchy pass over a run of nodes, with the overrides in place. */
  localToModel(context: PoseContext, firstNode: number, endNode: number): void {
    let next = firstNode;
    for (let index = 0; index < this.entries.length; index++) {
      const { node, matrix } = this.entries[index];
      if (node < firstNode || node >= endNode) continue;
      context.localToModel(next, node);
      const { matrices } = context;
      const parent = this.parents[node];
      if (parent < 0) matrices.set(matrix, node * MATRIX);
      else multiplyAffine(matrices, node * MATRIX, matrices, parent * MATRIX, matrix, 0);
      next = node + 1;
    }
    context.localToModel(next, endNode);
  }
}
