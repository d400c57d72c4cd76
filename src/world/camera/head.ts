import { humanoidOf } from "../../animation/humanoid/humanoid.ts";
import { SkeletonInstance } from "../../animation/skeleton-instance.ts";
import { MATRIX } from "../../core/math.ts";
import { memoize } from "../../core/memoize.ts";
import type { ModelResource } from "../model-resource.ts";
import { restBounds } from "./framing.ts";

/** How far up a head with no eye bones the eyes are, from its joint to the top of the model. */
const EYE_LEVEL_IN_HEAD = 0.4;

export interface Head {
  readonly node: number;
  /** In model space, up from the head's joint. */
  readonly toEyes: number;
}

export const heightOf = ({ matrices }: SkeletonInstance, node: number): number =>
  matrices[node * MATRIX + 13];

export const headOf = memoize((resource: ModelResource): Head | null => {
  const bones = humanoidOf(resource.model);
  const [node, eye] = [bones.get("head"), bones.get("leftEye")];
  if (node === undefined) return null;
  const rest = new SkeletonInstance(resource.rig);
  const joint = heightOf(rest, node);
  const toTop = Math.max(0, restBounds(resource)[4] - joint);
  const toEyes = eye === undefined ? toTop * EYE_LEVEL_IN_HEAD : heightOf(rest, eye) - joint;
  return { node, toEyes };
});
