import { largestScale } from "../../core/math.ts";
import { type Box, emptyBox, isEmptyBox } from "../../core/box.ts";
import type { Actor } from "../actor/actor.ts";
import type { ModelResource } from "../model-resource.ts";
import { restBounds, restSphere } from "./framing.ts";

const box = emptyBox();

const mayAnimate = ({ rig, model }: ModelResource): boolean =>
  rig.skinPalette.count > 1 || model.clips.length > 0;

/** A box in model space around an actor with a model, which no animation changes. It is reused. */
export const steadyBox = ({ resource, skeleton }: Actor): Box =>
  mayAnimate(resource!) ? restBounds(resource!) : skeleton!.bounds(box);

/** An actor's largest scale in the world. */
export const scaleOf = ({ world }: Actor): number => largestScale(world);

/** The radius in the world of a sphere around an actor's model. No animation changes it. */
export function radiusOf(actor: Actor): number {
  const { resource, skeleton } = actor;
  const scale = scaleOf(actor);
  if (!resource) return scale;
  if (mayAnimate(resource)) return scale * restSphere(resource).radius;
  // A shape's size is on its node, and so is not in the default pose.
  if (isEmptyBox(skeleton!.bounds(box))) return scale;
  return (scale * Math.hypot(box[3] - box[0], box[4] - box[1], box[5] - box[2])) / 2;
}
