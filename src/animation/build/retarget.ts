import type { Channel, ChannelPath, Clip, Model } from "../../model/model.ts";
import { channelOffset, NODE_STRIDE } from "../../model/pose.ts";
import { type Moment, sampleChannel } from "../jobs/sample-channel.ts";
import { withFace } from "./face-transfer.ts";
import { PoseTransfer } from "./pose-transfer.ts";

const SPLINE_RATE = 60;
/** Past this many keys, a clip is sampled evenly. */
const MAX_KEYS = 10_000;
/** Smaller differences, relative to the value, are the transfer's own rounding. */
const ROUNDING = 2e-6;

function momentsOf({ channels, start, end }: Clip): Moment[] {
  let times = new Set([Math.fround(start), Math.fround(end)]);
  const jumps = new Set<number>();
  for (const channel of channels) {
    channel.times.forEach((time, key) => {
      if (time < start || time > end) return;
      times.add(time);
      if (channel.interpolation === "STEP" || time === channel.times[key - 1]) jumps.add(time);
    });
  }
  const isSmooth = channels.some(({ interpolation }) => interpolation === "CUBICSPLINE");
  let steps = isSmooth ? Math.ceil((end - start) * SPLINE_RATE) : 0;
  if (times.size + steps > MAX_KEYS) {
    times = new Set([Math.fround(end)]);
    steps = MAX_KEYS;
  }
  for (let step = 0; step < steps; step++) {
    times.add(Math.fround(start + ((end - start) * step) / steps));
  }
  return [...Float32Array.from(times).sort()].flatMap((time) =>
    (jumps.has(time) ? [true, false] : [false]).map((justBefore) => ({ time, justBefore })),
  );
}

/** Whether every key equals `value`. */
function holds(values: Float32Array, value: Float32Array): boolean {
  const slack = ROUNDING * Math.hypot(...value);
  return values.every((each, at) => Math.abs(each - value[at % value.length]) <= slack);
}

/** A channel for each of the target's transforms and weights that the transfer may change. */
function emptyChannels(to: Model, matches: Int32Array, times: Float32Array): Channel[] {
  const channel = (node: number, path: ChannelPath, width: number): Channel => {
    const values = new Float32Array(times.length * width);
    return { node, path, interpolation: "LINEAR", times, values };
  };
  const bones = [...matches].filter((node) => node >= 0);
  return [
    ...bones.flatMap((node) => [
      channel(node, "translation", 3),
      channel(node, "rotation", 4),
      channel(node, "scale", 3),
    ]),
    ...to.meshInstances.map(({ node, mesh }) =>
      channel(node, "weights", to.meshes[mesh].morphNames.length),
    ),
  ].filter(({ values }) => values.length > 0);
}

/** Pairs of places in a source pose and a target pose, for the morphs that the clip drives. */
function morphLinks(clip: Clip, from: Model, to: Model): [number, number][] {
  const driven = new Set<number>();
  for (const { node, mesh, firstWeight } of from.meshInstances) {
    if (!clip.channels.some((each) => each.node === node && each.path === "weights")) continue;
    from.meshes[mesh].morphNames.forEach((_, target) => driven.add(firstWeight + target));
  }
  return from.morphs.flatMap(({ name, weights }) => {
    const source = weights.find((at) => driven.has(at));
    const targets = to.morphs.find((morph) => morph.name === name)?.weights;
    return source !== undefined && targets
      ? targets.map((at): [number, number] => [source, at])
      : [];
  });
}

/**
 * Makes one model's clip play on another, correcting for their default poses, bone axes and sizes.
 * `unmatched` names the bones that the clip keys and that `to` has no match for.
 */
export function retargetClip(
  clip: Clip,
  from: Model,
  to: Model,
): { clip: Clip; unmatched: string[] } {
  const transfer = new PoseTransfer(from, to);
  const { source, target, matches } = transfer;
  const moments = momentsOf(clip);
  const times = Float32Array.from(moments, (moment) => moment.time);
  const morphs = morphLinks(clip, from, to);
  const channels = emptyChannels(to, matches, times);
  const sourceOffsets = clip.channels.map((channel) => channelOffset(from, channel));
  const offsets = channels.map((channel) => channelOffset(to, channel));
  moments.forEach((moment, key) => {
    clip.channels.forEach((each, at) =>
      sampleChannel(source.pose, sourceOffsets[at], each, moment),
    );
    transfer.apply();
    for (const [sourceAt, at] of morphs) target.pose[at] = source.pose[sourceAt];
    channels.forEach(({ values }, index) => {
      const width = values.length / times.length;
      values.set(target.pose.subarray(offsets[index], offsets[index] + width), key * width);
    });
  });

  const kept = channels.flatMap((channel, index) => {
    const first = channel.values.slice(0, channel.values.length / times.length);
    if (!holds(channel.values, first)) return [channel];
    const atRest = holds(first, to.rest.subarray(offsets[index], offsets[index] + first.length));
    return atRest ? [] : [{ ...channel, times: times.slice(0, 1), values: first }];
  });
  const isUnmatched = ({ node }: Channel, at: number): boolean =>
    sourceOffsets[at] < from.nodes.count * NODE_STRIDE ? matches[node] < 0 : morphs.length === 0;
  const unmatched = clip.channels.filter(isUnmatched).map(({ node }) => from.nodes.names[node]);
  const body = {
    clip: { ...clip, channels: kept, propertyChannels: undefined },
    unmatched: [...new Set(unmatched)],
  };
  return withFace(body, clip, from, to);
}
