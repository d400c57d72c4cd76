import type { Primitive } from "../../../model/model.ts";
import { failure } from "../../problems.ts";
import type { Entry } from "../container/entry.ts";
import { ROUNDING } from "../transform.ts";

export type Influences = Pick<Primitive, "joints" | "weights" | "fileWeights">;

/** A JOINTS_n attribute with its WEIGHTS_n. */
export interface InfluenceSet {
  readonly joints: Float32Array;
  readonly weights: Float32Array;
}

/** Reduces any number of sets to four influences a vertex, whose weights sum to 1. */
export function mergeInfluences(
  [first, ...further]: InfluenceSet[],
  jointCount: number,
  primitive: Entry,
): Influences {
  const slots = { joints: first.joints.slice(), weights: first.weights.slice() };
  for (const set of further) if (keepHeaviest(slots, set)) primitive.note("influences-dropped");
  const fileWeights = slots.weights;
  const weights = normalize(fileWeights, primitive);
  const joints = new Uint16Array(weights.length);
  let changed = false;
  for (let at = 0; at < joints.length; at++) {
    const index = slots.joints[at];
    changed ||= weights[at] !== fileWeights[at];
    if (index >= 0 && index < jointCount) joints[at] = index;
    // An unused slot may hold anything: 255 and 65535 are common.
    else if (fileWeights[at] > 0) {
      const where = primitive.where("attributes.JOINTS");
      throw failure("index-out-of-range", { where, index, count: jointCount });
    }
  }
  return changed ? { joints, weights, fileWeights } : { joints, weights };
}

/** Each heavier influence takes the lightest slot. Returns whether any influence was lost. */
function keepHeaviest({ joints, weights }: InfluenceSet, further: InfluenceSet): boolean {
  let lost = false;
  for (let at = 0; at < weights.length; at++) {
    const weight = further.weights[at];
    if (weight <= 0) continue;
    const vertex = at - (at % 4);
    let lightest = vertex;
    for (let slot = vertex + 1; slot < vertex + 4; slot++) {
      if (weights[slot] < weights[lightest]) lightest = slot;
    }
    lost ||= weights[lightest] > 0;
    if (weight <= weights[lightest]) continue;
    weights[lightest] = weight;
    joints[lightest] = further.joints[at];
  }
  return lost;
}

function normalize(fileWeights: Float32Array, primitive: Entry): Float32Array {
  const weights = new Float32Array(fileWeights.length);
  let anyZero = false;
  let anyOff = false;
  for (let vertex = 0; vertex < weights.length; vertex += 4) {
    let sum = 0;
    for (let slot = vertex; slot < vertex + 4; slot++) {
      if (fileWeights[slot] < 0) anyOff = true;
      else sum += fileWeights[slot];
    }
    if (sum === 0) {
      weights[vertex] = 1;
      anyZero = true;
      continue;
    }
    anyOff ||= Math.abs(sum - 1) > ROUNDING;
    for (let slot = vertex; slot < vertex + 4; slot++) {
      weights[slot] = Math.max(0, fileWeights[slot]) / sum;
    }
  }
  if (anyZero) primitive.note("weights-zero");
  if (anyOff) primitive.note("weights-normalized");
  return weights;
}
