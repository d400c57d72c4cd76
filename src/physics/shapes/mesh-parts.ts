import { memoize } from "../../core/memoize.ts";
import type { Primitive } from "../../model/model.ts";
import type { SkinPalette, Submesh } from "../../model/skin-palette.ts";

/** Triangles that move as one, with one bone of a skin palette. */
export interface MeshPart {
  readonly meshInstance: number;
  readonly bone: number;
  /** Unposed, nine numbers for each triangle. Copies of a mesh share the array. */
  readonly corners: Float32Array;
}

function cornersAt(positions: Float32Array, indices: ArrayLike<number>): Float32Array {
  const corners = new Float32Array(indices.length * 3);
  for (let at = 0; at < corners.length; at++)
    corners[at] = positions[indices[Math.floor(at / 3)] * 3 + (at % 3)];
  return corners;
}

const rigidCorners = memoize(({ positions, indices }: Primitive) => cornersAt(positions, indices));

/** Each triangle goes with the bone that weighs most on its corners. */
function skinnedParts({ meshInstance, primitive, jointBones }: Submesh): MeshPart[] {
  const { positions, indices, joints, weights } = primitive;
  const byBone = new Map<number, number[]>();
  for (let first = 0; first < indices.length; first += 3) {
    const triangle = indices.subarray(first, first + 3);
    const sums = new Map<number, number>();
    for (const vertex of triangle) {
      for (let slot = vertex * 4; slot < vertex * 4 + 4; slot++)
        sums.set(joints![slot], (sums.get(joints![slot]) ?? 0) + weights![slot]);
    }
    const bone = jointBones![[...sums].reduce((a, b) => (b[1] > a[1] ? b : a))[0]];
    (byBone.get(bone) ?? byBone.set(bone, []).get(bone)!).push(...triangle);
  }
  return Array.from(byBone, ([bone, own]) => ({
    meshInstance,
    bone,
    corners: cornersAt(positions, own),
  }));
}

/** A model's triangles as rigid parts. Morphs are left out. */
export const meshPartsOf = memoize(({ submeshes }: SkinPalette): readonly MeshPart[] =>
  submeshes.flatMap((submesh) => {
    const { meshInstance, primitive, jointBones, rigidBone } = submesh;
    if (primitive.mode !== "triangles") return [];
    if (jointBones) return skinnedParts(submesh);
    return { meshInstance, bone: rigidBone, corners: rigidCorners(primitive) };
  }),
);
