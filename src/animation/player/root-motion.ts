import { quat, vec3 } from "gl-matrix";
import { NODE_STRIDE, ROTATION } from "../../model/pose.ts";
import {
  appendTravel,
  invertTravel,
  newTravel,
  repeatTravel,
  type Travel,
  YAW,
} from "../clip/travel.ts";
import type { BlendEntry, BlendList } from "../jobs/blend-list.ts";
import type { WorkingPose } from "../jobs/working-pose.ts";
import type { ClipSampler } from "./clip-sampler.ts";
import type { PlayClock } from "./play-clock.ts";
import type { PlaybackStep } from "./playback-step.ts";

/**
 * Where a clip's travel goes: it stays in the pose, is removed, or moves the actor. With
 * `moveAndTurn`, turning and climbing count as travel too.
 */
export type RootMotionMode = "off" | "inPlace" | "move" | "moveAndTurn";

const from = newTravel();
const to = newTravel();
const drift = newTravel();
const turn = Float64Array.of(0, 0, 0, 1);
const position = new Float64Array(3);
const rotation = new Float64Array(4);

/** Adds to each clip's `travelled` how far it goes between the clock's `time` and its `next`. */
export function measureTravel(
  samplers: readonly ClipSampler[],
  clock: PlayClock,
  step: PlaybackStep,
): void {
  for (let index = 0; index < samplers.length; index++) {
    const sampler = samplers[index];
    const track = sampler.weight > 0 && sampler.boundClip.travelTrack(step.turns);
    if (!track) continue;
    sampler.cursor.time = sampler.offset + clock.time * sampler.stretch;
    track.measure(from, sampler.cursor);
    sampler.cursor.time = sampler.offset + clock.next * sampler.stretch;
    track.measure(to, sampler.cursor);
    invertTravel(from);
    appendTravel(from, to);
    appendTravel(sampler.travelled!, from);
  }
}

export function travelWholeLoops(
  samplers: readonly ClipSampler[],
  loops: number,
  step: PlaybackStep,
): void {
  for (const { boundClip, cursor, travelled } of samplers) {
    const track = boundClip.travelTrack(step.turns);
    if (!track) continue;
    // Back to the clip's start, round the loops, and on to the same time again.
    track.measure(from, cursor);
    travelled!.set(from);
    invertTravel(travelled!);
    repeatTravel(to, track.whole, loops);
    appendTravel(travelled!, to);
    appendTravel(travelled!, from);
  }
}

const drives = ({ firstNode, endNode }: BlendEntry, node: number): boolean =>
  node >= firstNode && node < endNode;

/**
 * Adds up the travel of all entries, each as far as it shows in the pose. It gives either the way
 * gone in the last step, or how far the pose has strayed from the clips' starts.
 */
export function sumTravel(
  out: Travel,
  { entries, count }: BlendList,
  mode: RootMotionMode,
  ofLastStep: boolean,
): void {
  out.fill(0);
  for (let index = 0; index < count; index++) {
    const entry = entries[index];
    if (entry.staysInPlace ? ofLastStep : mode === "off") continue;
    const track = entry.clip.travelTrack(mode === "moveAndTurn" && !entry.staysInPlace);
    const travel = ofLastStep ? entry.travelled : from;
    if (!track || !travel || !drives(entry, track.node)) continue;
    if (!ofLastStep) track.measure(from, entry.cursor);
    let share = ofLastStep ? entry.meanWeight : entry.weight;
    // Each higher layer that replaces the travelling node hides its share of the travel.
    for (let above = index + 1; above < count;) {
      const cover = entries[above];
      let weight = 0;
      while (above < count && entries[above].layer === cover.layer)
        weight += entries[above++].weight;
      const replaces =
        cover.layer !== entry.layer && !cover.additive && !cover.clip.leavesNodesAlone;
      if (replaces && drives(cover, track.node)) share *= 1 - weight;
    }
    for (let part = 0; part < 4; part++) out[part] += travel[part] * share;
  }
}

/** Moves the whole model back, and not one bone: IK targets and props travel beside the hips. */
export function removeTravel(working: WorkingPose, list: BlendList, mode: RootMotionMode): void {
  sumTravel(drift, list, mode, false);
  moveRootsBack(working, drift);
}

/** Undoes a travel in every root of a pose. */
export function moveRootsBack({ pose, model }: WorkingPose, travel: Travel): void {
  const { count, subtreeEnds } = model.nodes;
  turn[1] = -Math.sin(travel[YAW] / 2);
  turn[3] = Math.cos(travel[YAW] / 2);
  for (let root = 0; root < count; root = subtreeEnds[root]) {
    const at = root * NODE_STRIDE;
    for (let axis = 0; axis < 3; axis++) position[axis] = pose[at + axis] - travel[axis];
    for (let part = 0; part < 4; part++) rotation[part] = pose[at + ROTATION + part];
    if (travel[YAW] !== 0) {
      vec3.transformQuat(position, position, turn);
      quat.multiply(rotation, turn, rotation);
    }
    for (let axis = 0; axis < 3; axis++) pose[at + axis] = position[axis];
    for (let part = 0; part < 4; part++) pose[at + ROTATION + part] = rotation[part];
  }
}
