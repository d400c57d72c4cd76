import { NODE_STRIDE } from "../../model/pose.ts";
import type { BlendEntry, BlendList } from "../jobs/blend-list.ts";
import type { WorkingPose } from "../jobs/working-pose.ts";
import type { ClipSampler } from "./clip-sampler.ts";
import type { PlayClock } from "./play-clock.ts";

/** Where a clip's travel goes: it stays in the pose, is removed, or moves the actor. */
export type RootMotionMode = "off" | "inPlace" | "move";

const drift = new Float64Array(3);

/** Adds to each clip's `travelled` how far it goes between the clock's `time` and its `next`. */
export function measureTravel(samplers: readonly ClipSampler[], clock: PlayClock): void {
  for (let index = 0; index < samplers.length; index++) {
    const sampler = samplers[index];
    const track = sampler.boundClip.rootMotion;
    if (!track || sampler.weight === 0) continue;
    sampler.cursor.time = sampler.offset + clock.time * sampler.stretch;
    track.measure(sampler.cursor);
    sampler.travelled -= track.distance;
    sampler.cursor.time = sampler.offset + clock.next * sampler.stretch;
    track.measure(sampler.cursor);
    sampler.travelled += track.distance;
  }
}

export function travelWholeLoops(samplers: readonly ClipSampler[], loops: number): void {
  for (const sampler of samplers) {
    sampler.travelled = loops * (sampler.boundClip.rootMotion?.length ?? 0);
  }
}

const drives = ({ firstNode, endNode }: BlendEntry, node: number): boolean =>
  node >= firstNode && node < endNode;

/**
 * Adds up the travel of all entries, each as far as it shows in the pose. It gives either the way
 * gone in the last step, or how far the pose has strayed from the clips' starts.
 */
export function sumTravel(
  out: Float64Array,
  { entries, count }: BlendList,
  ofLastStep: boolean,
): void {
  out[0] = out[2] = 0;
  for (let index = 0; index < count; index++) {
    const entry = entries[index];
    const track = entry.clip.rootMotion;
    if (!track || !drives(entry, track.channel.node)) continue;
    if (!ofLastStep) track.measure(entry.cursor);
    let distance = ofLastStep ? entry.distance : track.distance * entry.weight;
    // Each higher layer that replaces the travelling node hides its share of the travel.
    for (let above = index + 1; above < count;) {
      const cover = entries[above];
      let weight = 0;
      while (above < count && entries[above].layer === cover.layer)
        weight += entries[above++].weight;
      const replaces =
        cover.layer !== entry.layer && !cover.additive && !cover.clip.leavesNodesAlone;
      if (replaces && drives(cover, track.channel.node)) distance *= 1 - weight;
    }
    out[0] += track.x * distance;
    out[2] += track.z * distance;
  }
}

/** Moves the whole model back, and not one bone: IK targets and props travel beside the hips. */
export function removeTravel({ pose, model }: WorkingPose, list: BlendList): void {
  const { count, subtreeEnds } = model.nodes;
  sumTravel(drift, list, false);
  for (let root = 0; root < count; root = subtreeEnds[root]) {
    pose[root * NODE_STRIDE] -= drift[0];
    pose[root * NODE_STRIDE + 2] -= drift[2];
  }
}
