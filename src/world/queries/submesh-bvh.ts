import type { SkeletonInstance } from "../../animation/skeleton-instance.ts";
import { emptyBox } from "../../core/box.ts";
import { memoize } from "../../core/memoize.ts";
import type { Submesh } from "../../model/skin-palette.ts";
import { Bvh, type BvhItem } from "./bvh.ts";
import { type MeshBvh, meshBvhOf } from "./mesh-bvh.ts";

export interface SubmeshItem extends BvhItem {
  readonly submesh: Submesh;
  /** In the skin palette's `submeshes`. */
  readonly position: number;
  readonly vertices: MeshBvh;
}

/** Each new pose refits every node, and is often searched only once. */
const MAX_LEAF_ITEMS = 6;

const hierarchyOf = memoize((skeleton: SkeletonInstance) => {
  const bvh = new Bvh<SubmeshItem>(MAX_LEAF_ITEMS);
  const items = skeleton.rig.skinPalette.submeshes.map((submesh, position): SubmeshItem => {
    const vertices = meshBvhOf(submesh, 1);
    return { box: emptyBox(), leaf: null, slot: 0, submesh, position, vertices };
  });
  for (const item of items) bvh.update(item);
  return { bvh, items, timesPosed: -1 };
});

/** A hierarchy over all of a skeleton's submeshes, shown or not, as posed now in model space. */
export function submeshBvhOf(skeleton: SkeletonInstance): Bvh<SubmeshItem> {
  const known = hierarchyOf(skeleton);
  const { bvh, items } = known;
  // Reading the palette brings `timesPosed` up to date.
  void skeleton.palette;
  if (known.timesPosed === skeleton.timesPosed) return bvh;
  known.timesPosed = skeleton.timesPosed;
  for (let at = 0; at < items.length; at++) {
    const { vertices, box, submesh } = items[at];
    vertices.posedBox(box, skeleton, submesh);
  }
  bvh.refit();
  return bvh;
}
