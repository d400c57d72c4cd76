import { NODE_STRIDE } from "../../model/pose.ts";
import { addDifference } from "../jobs/additive.ts";
import type { Mix } from "../jobs/blend.ts";
import type { Rig } from "../rig.ts";
import type { ClipSampler } from "./clip-sampler.ts";
import type { Layer } from "./layer.ts";

/** Shares that add up to 1 may miss it by rounding. */
const WHOLE = 1 - 1e-9;

const mix: Mix = { weight: 0.5, firstNode: 0, endNode: 0 };

function blendWithMorphs({ context, model }: Rig, pose: Float32Array, other: Float32Array): void {
  context.blend(pose, other, mix);
  for (let at = model.nodes.count * NODE_STRIDE; at < pose.length; at++) {
    pose[at] += (other[at] - pose[at]) * mix.weight;
  }
}

/** Samples a track of a layer that lies over `bench.pose`. */
function sampleOver(
  rig: Rig,
  out: Float32Array,
  { boundClip, cursor }: ClipSampler,
  additive: boolean,
): void {
  const { context, model } = rig;
  const below = context.pose;
  context.sample(out, cursor);
  if (additive) {
    const reference = boundClip.firstFrame ? context.sparePoses[2] : model.rest;
    if (boundClip.firstFrame) context.sample(reference, boundClip.firstFrame);
    addDifference(out, reference, below, mix, model.nodes.count * NODE_STRIDE);
    return;
  }
  const { leftAlone } = boundClip;
  for (let run = 0; run < leftAlone.length; run += 2) {
    for (let at = leftAlone[run]; at < leftAlone[run + 1]; at++) out[at] = below[at];
  }
}

/** Writes the weighted mean of a layer's tracks, at least one of which has weight. */
function mixSamplers(rig: Rig, out: Float32Array, layer: Layer): void {
  const { context } = rig;
  const { playbacks } = layer;
  let total = 0;
  for (let index = 0; index < playbacks.length; index++) {
    const { samplers, share } = playbacks[index];
    for (let at = 0; at < samplers.length; at++) {
      const weight = share * samplers[at].weight;
      if (weight === 0) continue;
      const pose = total === 0 ? out : context.sparePoses[1];
      if (layer.name === null) context.sample(pose, samplers[at].cursor);
      else sampleOver(rig, pose, samplers[at], layer.additive);
      total += weight;
      mix.weight = weight / total;
      if (pose !== out) blendWithMorphs(rig, out, pose);
    }
  }
}

/** Writes the main animation, then each further layer over it, to the rig's pose context. */
export function mixLayers(rig: Rig, layers: readonly Layer[]): void {
  const { context, model } = rig;
  const { pose } = context;
  const spare = context.sparePoses[0];
  const main = layers[0];
  mix.firstNode = 0;
  mix.endNode = model.nodes.count;
  if (main.coverage > 0) mixSamplers(rig, pose, main);
  else pose.set(model.rest);
  if (main.coverage > 0 && main.coverage < WHOLE) {
    spare.set(model.rest);
    mix.weight = 1 - main.coverage;
    blendWithMorphs(rig, pose, spare);
  }
  for (let index = 1; index < layers.length; index++) {
    const layer = layers[index];
    if (layer.weight * layer.coverage === 0) continue;
    mix.firstNode = Math.max(layer.node, 0);
    mix.endNode = layer.node < 0 ? model.nodes.count : model.nodes.subtreeEnds[layer.node];
    mixSamplers(rig, spare, layer);
    mix.weight = layer.weight * layer.coverage;
    blendWithMorphs(rig, pose, spare);
  }
}
