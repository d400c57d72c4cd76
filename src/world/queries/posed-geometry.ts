import type { SkeletonInstance } from "../../animation/skeleton-instance.ts";
import { MATRIX } from "../../core/math.ts";
import { NODE_STRIDE } from "../../model/pose.ts";
import type { Submesh } from "../../model/skin-palette.ts";

export type PosedSkeleton = Pick<SkeletonInstance, "rig" | "palette" | "morphWeights">;

/**
 * A submesh's vertices in model space, morphed and skinned as the renderers draw them. With a
 * `stride`, only every so many vertices are given.
 */
export function posedPositions(
  skeleton: PosedSkeleton,
  submesh: Submesh,
  stride = 1,
): Float32Array {
  const { palette, morphWeights, rig } = skeleton;
  const { jointBones, rigidBone } = submesh;
  const { positions, joints, weights, targets } = submesh.primitive;
  const firstWeight =
    rig.model.meshInstances[submesh.meshInstance].firstWeight - rig.model.nodes.count * NODE_STRIDE;
  const out = new Float32Array(Math.ceil(positions.length / 3 / stride) * 3);
  for (let at = 0; at < out.length; at += 3) {
    const from = at * stride;
    let x = positions[from];
    let y = positions[from + 1];
    let z = positions[from + 2];
    for (let target = 0; target < targets.length; target++) {
      const weight = morphWeights[firstWeight + target];
      const moves = targets[target].positions;
      if (weight === 0 || !moves) continue;
      x += moves[from] * weight;
      y += moves[from + 1] * weight;
      z += moves[from + 2] * weight;
    }
    const firstSlot = (from / 3) * 4;
    for (let slot = firstSlot; slot < firstSlot + (jointBones ? 4 : 1); slot++) {
      const weight = jointBones ? weights![slot] : 1;
      if (weight === 0) continue;
      const matrix = (jointBones ? jointBones[joints![slot]] : rigidBone) * MATRIX;
      for (let row = 0, m = matrix; row < 3; row++, m++) {
        out[at + row] +=
          weight * (palette[m] * x + palette[m + 4] * y + palette[m + 8] * z + palette[m + 12]);
      }
    }
  }
  return out;
}
