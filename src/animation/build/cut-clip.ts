import { mapPropertyChannels } from "../../model/animated-properties.ts";
import type { Channel, Clip, Keys, PropertyChannel } from "../../model/model.ts";
import { channelWidth } from "../../model/pose.ts";
import { findKey, sampleChannel } from "../jobs/sample-channel.ts";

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

function cutChannel<Kind extends Channel | PropertyChannel>(
  channel: Kind,
  from: number,
  to: number,
): Kind {
  const keys = keyTimes(channel, from, to);
  const snapped = (time: number): number =>
    keys.find((key) => Math.abs(key - time) <= AT_THE_CUT) ?? time;
  const inside = keys.filter((time) => time > from + AT_THE_CUT && time < to - AT_THE_CUT);
  const moments = [snapped(from), ...inside, snapped(to)];
  const width = channelWidth(channel);
  const values = new Float32Array(moments.length * width);
  moments.forEach((time, key) => {
    sampleChannel(values, key * width, channel, {
      time,
      justBefore: key > 0 && time === moments[key + 1],
    });
  });
  return {
    ...channel,
    interpolation: channel.interpolation === "STEP" ? "STEP" : "LINEAR",
    times: Float32Array.from([from, ...inside, to], (time) => time - from),
    values,
  };
}

/** Part of a clip, as a clip of its own that starts at 0. */
export function cutClip(clip: Clip, name: string, from: number, to: number): Clip {
  return {
    name,
    fileName: name,
    channels: clip.channels.map((channel) => cutChannel(channel, from, to)),
    ...mapPropertyChannels(clip, (channel) => cutChannel(channel, from, to)),
    start: 0,
    end: Math.fround(to - from),
    markers: clip.markers
      .filter(({ time }) => time >= from && time <= to)
      .map((marker) => ({ ...marker, time: marker.time - from })),
  };
}
