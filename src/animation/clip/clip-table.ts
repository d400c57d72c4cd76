import { allChannels, weightOf } from "../../model/animated-properties.ts";
import type { Channel, Clip, Model, PropertyChannel } from "../../model/model.ts";
import { channelOffset, channelWidth, roundUpToSlots, SLOT } from "../../model/pose.ts";
import { type Moment, sampleChannel } from "../jobs/sample-channel.ts";

/** A channel, and where its value goes in a pose. */
export interface Curve {
  readonly channel: Channel | PropertyChannel;
  readonly offset: number;
}

/**
 * A clip made ready to play. All of its moving channels share one list of times, so sampling is
 * one search and one straight mix of two neighbouring rows.
 */
export interface ClipTable {
  readonly clip: Clip;
  /** The default pose, with the clip's constant channels written in. */
  readonly base: Float32Array;
  /** At least two. A jump is two rows with the same time. */
  readonly times: Float32Array;
  /** Where each of a row's slots goes in a pose. Rotations come first. */
  readonly offsets: Int32Array;
  readonly rotationCount: number;
  readonly rows: Float32Array;
  /** The channels that rows cannot hold, which are sampled one by one. */
  readonly curves: readonly Curve[];
}

/** In quaternion space. Over this arc, a straight mix is within 0.0001 radians of a slerp. */
const MAX_ARC = 0.15;
/** Smaller changes than this, relative to the value, are an exporter's rounding. */
const NOISE = 2e-7;
/** Channels with unrelated key times multiply the rows. Past both limits, they stay curves. */
const LARGE_TABLE = 500_000;
const MAX_GROWTH = 4;

export function buildClipTable(model: Model, clip: Clip): ClipTable {
  const base = model.rest.slice();
  const moving = new Map<number, Curve>();
  const singleWeights: Curve[] = [];
  for (const channel of allChannels(clip)) {
    const offset = channelOffset(model, channel);
    sampleChannel(base, offset, channel, { time: clip.start });
    // A row holds whole slots, which would overwrite the neighbours of a single weight.
    if ("target" in channel && weightOf(channel) >= 0) singleWeights.push({ channel, offset });
    else if (isConstant(channel)) moving.delete(offset);
    else moving.set(offset, { channel, offset });
  }
  const all = [...moving.values()];
  const isRotation = ({ channel }: Curve): number => Number(channel.path === "rotation");
  let columns = all
    .filter(({ channel }) => channel.interpolation !== "CUBICSPLINE")
    .sort((a, b) => isRotation(b) - isRotation(a));
  let moments = rowMoments(columns);
  const sourceSize = columns.reduce((sum, { channel }) => sum + channel.values.length, 0);
  const size = moments.length * slotOffsets(columns).length * SLOT;
  if (size > Math.max(LARGE_TABLE, sourceSize * MAX_GROWTH)) {
    columns = [];
    moments = rowMoments(columns);
  }
  const offsets = slotOffsets(columns);
  const tabled = new Set(columns);
  return {
    clip,
    base,
    times: Float32Array.from(moments, (moment) => moment.time),
    offsets,
    rotationCount: columns.filter(isRotation).length,
    rows: fillRows(columns, moments, offsets.length * SLOT),
    curves: [...all.filter((curve) => !tabled.has(curve)), ...singleWeights],
  };
}

export function isConstant(channel: Channel | PropertyChannel): boolean {
  const { values, interpolation, times, path } = channel;
  if (interpolation === "CUBICSPLINE") return times.length === 1;
  const width = channelWidth(channel);
  const floor = path === "rotation" ? 1 : 0;
  for (let at = width; at < values.length; at++) {
    const first = values[at % width];
    if (Math.abs(values[at] - first) > NOISE * Math.max(floor, Math.abs(first))) return false;
  }
  return true;
}

function slotOffsets(columns: Curve[]): Int32Array {
  const offsets: number[] = [];
  for (const { channel, offset } of columns) {
    for (let at = 0; at < channelWidth(channel); at += SLOT) offsets.push(offset + at);
  }
  return Int32Array.from(offsets);
}

function dotWithPrevious(values: Float32Array, at: number, stride: number): number {
  let dot = 0;
  for (let index = at; index < at + 4; index++) dot += values[index] * values[index - stride];
  return dot;
}

function rowMoments(columns: Curve[]): Moment[] {
  const times = new Set<number>();
  const jumps = new Set<number>();
  for (const { channel } of columns) {
    channel.times.forEach((time, key) => {
      times.add(time);
      if (key === 0) return;
      const previous = channel.times[key - 1];
      if (channel.interpolation === "STEP" || time === previous) jumps.add(time);
      else if (channel.path === "rotation") {
        const arc = Math.acos(Math.min(1, Math.abs(dotWithPrevious(channel.values, key * 4, 4))));
        // Halving, so that different channels ask for the same times.
        const steps = 2 ** Math.ceil(Math.log2(Math.max(1, arc / MAX_ARC)));
        for (let step = 1; step < steps; step++) {
          times.add(Math.fround(previous + ((time - previous) * step) / steps));
        }
      }
    });
  }
  const moments: Moment[] = [];
  for (const time of Float32Array.from(times).sort()) {
    if (jumps.has(time)) moments.push({ time, justBefore: true });
    moments.push({ time, justBefore: false });
  }
  while (moments.length < 2) moments.push({ time: moments[0]?.time ?? 0, justBefore: false });
  return moments;
}

function fillRows(columns: Curve[], moments: Moment[], rowLength: number): Float32Array {
  const rows = new Float32Array(moments.length * rowLength);
  let column = 0;
  for (const { channel } of columns) {
    for (let row = 0; row < moments.length; row++) {
      const at = row * rowLength + column;
      sampleChannel(rows, at, channel, moments[row]);
      if (channel.path === "rotation" && row > 0 && dotWithPrevious(rows, at, rowLength) < 0) {
        for (let index = at; index < at + 4; index++) rows[index] = -rows[index];
      }
    }
    column += roundUpToSlots(channelWidth(channel));
  }
  return rows;
}
