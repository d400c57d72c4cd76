import type { Chunk } from "./chunk.ts";

/** Simple3D multiplies each weight by this, and drops the fraction. */
const WHOLE_WEIGHT = 65535;

export interface Influences {
  /** Bones for each vertex: 1 if every vertex follows a single bone, else 4. */
  readonly count: number;
  /** Positions in the chunk's `handles`. */
  readonly bones: Uint8Array;
  /** A vertex's weights sum to exactly 1 once Simple3D has stored them. */
  readonly weights: Float32Array;
}

export function influencesOf({ merged, vertices, handles }: Chunk): Influences {
  const count = vertices.every((vertex) => merged.weights[vertex * 4] === 1) ? 1 : 4;
  const boneOf = new Uint8Array(handles[handles.length - 1] + 1);
  handles.forEach((handle, bone) => (boneOf[handle] = bone));
  const bones = new Uint8Array(vertices.length * count);
  const weights = new Float32Array(bones.length);
  for (let vertex = 0; vertex < vertices.length; vertex++) {
    let left = WHOLE_WEIGHT;
    // The heaviest is in the first slot, and takes what rounding leaves.
    for (let slot = count - 1; slot >= 0; slot--) {
      const from = vertices[vertex] * 4 + slot;
      const stored = slot > 0 ? Math.round(merged.weights[from] * WHOLE_WEIGHT) : left;
      left -= stored;
      bones[vertex * count + slot] = boneOf[merged.boneIndices[from]];
      weights[vertex * count + slot] = (stored + 0.5) / WHOLE_WEIGHT;
    }
  }
  return { count, bones, weights };
}
