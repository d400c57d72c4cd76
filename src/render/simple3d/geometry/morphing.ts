import type { Chunk } from "./chunk.ts";

/** The positions in a skeleton's `morphWeights` that move a chunk. */
export function weightSlotsOf({ runs }: Chunk): Int32Array {
  const slots = runs.flatMap((run) => run.targets.map((_, target) => run.firstWeight + target));
  return Int32Array.from(new Set(slots));
}

export function sameWeights(slots: Int32Array, a: Float32Array, b: Float32Array): boolean {
  for (let at = 0; at < slots.length; at++) if (a[slots[at]] !== b[slots[at]]) return false;
  return true;
}

/** Fills `out` with as many of the chunk's vertices as it has room for. */
export function morphedPositions(
  out: Float32Array,
  { merged, vertices, runs }: Chunk,
  weights: Float32Array,
): Float32Array {
  for (let vertex = 0; vertex < out.length / 3; vertex++) {
    for (let axis = 0; axis < 3; axis++) {
      out[vertex * 3 + axis] = merged.positions[vertices[vertex] * 3 + axis];
    }
  }
  for (let run = 0; run < runs.length; run++) {
    const { start, end, targets, firstVertex, firstWeight } = runs[run];
    for (let target = 0; target < targets.length; target++) {
      const weight = weights[firstWeight + target];
      const deltas = targets[target].positions;
      if (weight === 0 || !deltas) continue;
      for (let vertex = start; vertex < end; vertex++) {
        const from = (vertices[vertex] - firstVertex) * 3;
        for (let axis = 0; axis < 3; axis++) out[vertex * 3 + axis] += deltas[from + axis] * weight;
      }
    }
  }
  return out;
}
