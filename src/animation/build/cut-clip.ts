import { mapPropertyChannels } from "../../model/animated-properties.ts";
import type { Channel, Clip, Keys, PropertyChannel } from "../../model/model.ts";
import { channelWidth } from "../../model/pose.ts";
import { findKey, type Moment, sampleChannel } from "../jobs/sample-channel.ts";

/** A cut spline has no tangents at its new ends, so it becomes this many straight pieces a key. */
const PIECES_IN_A_SPLINE_KEY = 16;
/** Keys are float32, so one that is meant to be at the cut may be just beside it. */
const AT_THE_CUT = 1e-5;

/** The times of the keys from the one before `from` to the one after `to`. */
function keyTimes({ times, interpolation }: Keys, from: number, to: number): number[] {
  const first = Math.max(0, findKey(times, { time: from - AT_THE_CUT, justBefore: true }));
  const near = [...times.subarray(first, findKey(times, { time: to + AT_THE_CUT }) + 2)];
  if (interpolation !== "CUBICSPLINE") return near;
  return near.flatMap((time, key) => {
    const span = (near[key + 1] ?? time) - time;
    const pieces = span > 0 ? PIECES_IN_A_SPLINE_KEY : 1;
    return Array.from({ length: pieces }, (_, piece) => time + (span * piece) / pieces);
  });
}

/** The moments to sample for a cut, and their times in the new clip. */
interface Resampling {
  readonly moments: readonly Moment[];
  readonly times: Float32Array;
}

function resamplingOf(channel: Keys, from: number, to: number): Resampling {
  const keys = keyTimes(channel, from, to);
  const snapped = (time: number): number =>
    keys.find((key) => Math.abs(key - time) <= AT_THE_CUT) ?? time;
  const inside = keys.filter((time) => time > from + AT_THE_CUT && time < to - AT_THE_CUT);
  return {
    moments: [snapped(from), ...inside, snapped(to)].map((time, key, all) => ({
      time,
      justBefore: key > 0 && time === all[key + 1],
    })),
    times: Float32Array.from([from, ...inside, to], (time) => time - from),
  };
}

/** Part of a clip, as a clip of its own that starts at 0. */
export function cutClip(clip: Clip, name: string, from: number, to: number): Clip {
  // Most of a clip's channels share one list of times.
  const known = new Map<Float32Array, Resampling>();
  const cutChannel = <Kind extends Channel | PropertyChannel>(channel: Kind): Kind => {
    const shares = channel.interpolation !== "CUBICSPLINE";
    const resampling = (shares && known.get(channel.times)) || resamplingOf(channel, from, to);
    if (shares) known.set(channel.times, resampling);
    const { moments, times } = resampling;
    const width = channelWidth(channel);
    const values = new Float32Array(moments.length * width);
    moments.forEach((moment, key) => sampleChannel(values, key * width, channel, moment));
    return { ...channel, interpolation: shares ? channel.interpolation : "LINEAR", times, values };
  };
  return {
    name,
    fileName: name,
    channels: clip.channels.map(cutChannel),
    ...mapPropertyChannels(clip, cutChannel),
    start: 0,
    end: Math.fround(to - from),
    markers: clip.markers
      .filter(({ time }) => time >= from && time <= to)
      .map((marker) => ({ ...marker, time: marker.time - from })),
  };
}
