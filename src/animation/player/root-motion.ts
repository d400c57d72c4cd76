import type { Model } from "../../model/model.ts";
import { NODE_STRIDE } from "../../model/pose.ts";
import { isWithin } from "../model-space.ts";
import type { Rig } from "../rig.ts";
import type { Layer } from "./layer.ts";

/** Where a clip's travel goes: it stays in the pose, is removed, or moves the actor. */
export type RootMotionMode = "off" | "inPlace" | "move";

const drift = new Float64Array(3);

/**
 * Adds up the travel of all tracks, each as far as it shows in the pose. It gives either the way
 * gone in the last step, or how far the pose has strayed from the clips' starts.
 */
export function sumTravel(
  out: Float64Array,
  model: Model,
  layers: readonly Layer[],
  ofLastStep: boolean,
): void {
  out[0] = out[2] = 0;
  for (let level = 0; level < layers.length; level++) {
    const layer = layers[level];
    for (let index = 0; index < layer.playbacks.length; index++) {
      const { samplers, share, meanShare } = layer.playbacks[index];
      for (let at = 0; at < samplers.length; at++) {
        const sampler = samplers[at];
        const { travel } = sampler.boundClip;
        if (!travel || sampler.weight === 0) continue;
        const { node } = travel.channel;
        if (layer.node >= 0 && !isWithin(model, node, layer.node)) continue;
        if (!ofLastStep) travel.measure(sampler.cursor);
        let distance = ofLastStep ? sampler.travelled * meanShare : travel.distance * share;
        distance *= sampler.weight * layer.weight;
        for (let above = level + 1; above < layers.length; above++) {
          const cover = layers[above];
          const hides = !cover.additive && (cover.node < 0 || isWithin(model, node, cover.node));
          if (hides && !cover.playbacks[0]?.leader.boundClip.isMorphOnly) {
            distance *= 1 - cover.weight * cover.coverage;
          }
        }
        out[0] += travel.x * distance;
        out[2] += travel.z * distance;
      }
    }
  }
}

/** Moves the whole model back, and not one bone: IK targets and props travel beside the hips. */
export function removeTravel({ context, model }: Rig, layers: readonly Layer[]): void {
  const { count, subtreeEnds } = model.nodes;
  sumTravel(drift, model, layers, false);
  for (let root = 0; root < count; root = subtreeEnds[root]) {
    context.pose[root * NODE_STRIDE] -= drift[0];
    context.pose[root * NODE_STRIDE + 2] -= drift[2];
  }
}
