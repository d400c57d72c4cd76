import { emptyBox, includePoints } from "../../core/box.ts";
import type { Primitive } from "../../model/model.ts";

/** How many indices a leaf holds. */
export const LEAF = 8 * 3;

const trees = new WeakMap<Primitive, Float64Array>();

/**
 * Boxes around runs of a primitive's triangles, as a binary heap: box n holds boxes 2n and 2n + 1,
 * and the second half are the leaves. Exporters keep neighbours together, so nothing is sorted.
 */
export function triangleTree(primitive: Primitive): Float64Array {
  const known = trees.get(primitive);
  if (known) return known;
  const { indices, positions } = primitive;
  const leaves = 2 ** Math.max(0, Math.ceil(Math.log2(indices.length / LEAF)));
  const boxes = new Float64Array(leaves * 12);
  for (let node = 2 * leaves - 1; node > 0; node--) {
    const box = emptyBox(boxes.subarray(node * 6, node * 6 + 6));
    if (node >= leaves) {
      for (const vertex of indices.subarray((node - leaves) * LEAF, (node - leaves + 1) * LEAF)) {
        includePoints(box, positions.subarray(vertex * 3, vertex * 3 + 3));
      }
      continue;
    }
    for (let at = 0; at < 6; at++) {
      box[at] = (at < 3 ? Math.min : Math.max)(boxes[node * 12 + at], boxes[node * 12 + 6 + at]);
    }
  }
  trees.set(primitive, boxes);
  return boxes;
}
