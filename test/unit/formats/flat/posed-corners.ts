import { Rig } from "../../../../src/animation/rig.ts";
import { SkeletonInstance } from "../../../../src/animation/skeleton-instance.ts";
import type { Model } from "../../../../src/model/model.ts";
import { posedPositions } from "../../../../src/world/queries/posed-geometry.ts";

/** Where the engine puts each mesh's corners at a time of a clip, or at rest without a clip. */
export function posedCorners(model: Model, clip?: string, time = 0): number[][] {
  const rig = new Rig(model);
  const skeleton = new SkeletonInstance(rig);
  if (clip !== undefined) {
    skeleton.animator.play(rig.findClip(clip)!);
    skeleton.animator.setTime(time);
  }
  const meshes = model.meshes.map((): number[] => []);
  for (const piece of rig.skinPalette.submeshes) {
    const positions = posedPositions(skeleton, piece);
    const corners = meshes[model.meshInstances[piece.meshInstance].mesh];
    for (const vertex of piece.primitive.indices)
      corners.push(...positions.subarray(vertex * 3, vertex * 3 + 3));
  }
  return meshes;
}
