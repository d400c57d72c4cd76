import { Rig } from "../../../../src/animation/rig.ts";
import { SkeletonInstance } from "../../../../src/animation/skeleton-instance.ts";
import type { Model } from "../../../../src/model/model.ts";

/** A skeleton that plays another model's first clip. */
export function borrowing(model: Model, lender: Model) {
  const rig = new Rig(model);
  rig.library.borrow(lender.clips[0], lender, "Borrowed");
  const skeleton = new SkeletonInstance(rig);
  const clip = rig.findClip("Borrowed")!;
  skeleton.animator.play(clip, "hold");
  return { skeleton, clip, unmatched: rig.library.unmatched(clip) };
}
