import type { Channel, ChannelPath, Clip, Model } from "../../model/model.ts";
import { channelOffset } from "../../model/pose.ts";
import { type Moment, sampleChannel } from "../jobs/sample-channel.ts";
import { withFace } from "./face-transfer.ts";
import { matchBones } from "./match-bones.ts";
import { judgeMatch, type MatchQuality } from "./match-quality.ts";
import { PoseTransfer } from "./pose-transfer.ts";
import { fitRests } from "./rest-fit.ts";
import { copiedChannels, isSameSkeleton } from "./same-skeleton.ts";

const SPLINE_RATE = 60;
/** Between keys that are further apart, an adapted body could part or go through the floor. */
const MAX_GAP = 1 / 40;
/** Past this many keys, a clip is sampled evenly. */
const MAX_KEYS = 10_000;
/** Smaller differences, relative to the value, are the transfer's own rounding. */
const ROUNDING = 2e-6;

function momentsOf({ channels, start, end }: Clip, adapts: boolean): Moment[] {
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
  if (adapts && !isSmooth && (end - start) / MAX_GAP < MAX_KEYS) {
    Float32Array.from(times)
      .sort()
      .forEach((time, key, keys) => {
        const gap = (keys[key + 1] ?? time) - time;
        const parts = Math.ceil(gap / MAX_GAP);
        for (let part = 1; part < parts; part++)
          times.add(Math.fround(time + (gap * part) / parts));
      });
  }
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
function emptyChannels(to: Model, bones: readonly number[], times: Float32Array): Channel[] {
  const channel = (node: number, path: ChannelPath, width: number): Channel => {
    const values = new Float32Array(times.length * width);
    return { node, path, interpolation: "LINEAR", times, values };
  };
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

/** Samples the clip, and poses the target like the source at each moment. */
function transferChannels(clip: Clip, from: Model, to: Model, matches: Int32Array): Channel[] {
  const transfer = new PoseTransfer(fitRests(from, to, matches), matches);
  const { source, target } = transfer;
  const moments = momentsOf(clip, transfer.adapts);
  const times = Float32Array.from(moments, (moment) => moment.time);
  const morphs = morphLinks(clip, from, to);
  const channels = emptyChannels(to, transfer.nodes, times);
  const sourceOffsets = clip.channels.map((channel) => channelOffset(from, channel));
  const offsets = channels.map((channel) => channelOffset(to, channel));
  moments.forEach((moment, key) => {
    clip.channels.forEach((each, at) =>
      sampleChannel(source.pose, sourceOffsets[at], each, moment),
    );
    transfer.apply();
    // Keys near the largest number overflow on the way.
    target.pose.forEach((value, at) => Number.isFinite(value) || (target.pose[at] = to.rest[at]));
    for (const [sourceAt, at] of morphs) target.pose[at] = source.pose[sourceAt];
    channels.forEach(({ values }, index) => {
      const width = values.length / times.length;
      values.set(target.pose.subarray(offsets[index], offsets[index] + width), key * width);
    });
  });
  return channels.flatMap((channel, index) => {
    const first = channel.values.slice(0, channel.values.length / times.length);
    if (!holds(channel.values, first)) return [channel];
    const atRest = holds(first, to.rest.subarray(offsets[index], offsets[index] + first.length));
    return atRest ? [] : [{ ...channel, times: times.slice(0, 1), values: first }];
  });
}

/**
 * Makes one model's clip play on another, correcting for their poses, bone axes and proportions.
 * `unmatched` names the bones that the clip keys and that `to` has no match for.
 */
export function retargetClip(
  clip: Clip,
  from: Model,
  to: Model,
): { clip: Clip; unmatched: string[] } & MatchQuality {
  const matches = matchBones(from, to);
  const hasMorphs = morphLinks(clip, from, to).length > 0;
  const copied = isSameSkeleton(from, to, matches) && copiedChannels(clip, from, to, matches);
  const weights = { ...clip, channels: clip.channels.filter(({ path }) => path === "weights") };
  const channels = copied
    ? [
        ...copied,
        ...(hasMorphs
          ? transferChannels(
              weights,
              from,
              to,
              matches.map(() => -1),
            )
          : []),
      ]
    : transferChannels(clip, from, to, matches);
  const isUnmatched = ({ node, path }: Channel): boolean =>
    path === "weights" ? !hasMorphs : matches[node] < 0;
  const unmatched = clip.channels.filter(isUnmatched).map(({ node }) => from.nodes.names[node]);
  const body = {
    clip: { ...clip, channels, propertyChannels: undefined },
    unmatched: [...new Set(unmatched)],
  };
  const result = withFace(body, clip, from, to);
  const { poor, lost } = judgeMatch([clip], from, to, matches);
  const faces = clip.channels.filter(({ path }) => path === "weights" && !hasMorphs);
  const missed = new Set([...lost, ...faces.map(({ node }) => from.nodes.names[node])]);
  return { ...result, poor, lost: result.unmatched.filter((name) => missed.has(name)) };
}
