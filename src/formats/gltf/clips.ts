import { spanOfChannels } from "../../model/build-model.ts";
import type { Channel, ChannelPath, Clip, Interpolation } from "../../model/model.ts";
import { checkLimit } from "../limits.ts";
import type { Accessors } from "./container/accessors.ts";
import type { Entry } from "./container/entry.ts";
import { withClipExtras } from "./extras.ts";
import { ROUNDING } from "./transform.ts";

const PATHS: readonly unknown[] = ["translation", "rotation", "scale", "weights"];
const INTERPOLATIONS: Interpolation[] = ["LINEAR", "STEP", "CUBICSPLINE"];
const ELEMENT_WIDTHS = { translation: [3], rotation: [4], scale: [3], weights: [1] };
const SCALAR = [1];

/** A unit quaternion's squared length, in float32, is this close to 1. */
const UNIT_ENOUGH = 1e-6;

export class ClipReader {
  /** Thousands of channels share a few lists of times, which are checked once. */
  private readonly times = new Map<Entry, Float32Array>();

  /** `morphCounts` has, for each node, how many morph targets its mesh has. */
  constructor(
    private readonly accessors: Accessors,
    private readonly morphCounts: readonly number[],
  ) {}

  read(entry: Entry): Clip {
    const samplers = entry.children("samplers");
    const byTarget = new Map<number, Channel>();
    const stored = entry.children("channels");
    for (const item of stored) {
      const channel = this.readChannel(item, samplers);
      if (channel) byTarget.set(channel.node * 4 + PATHS.indexOf(channel.path), channel);
    }
    if (byTarget.size < stored.length) entry.note("channels-dropped");
    const channels = [...byTarget.values()];
    const { name } = entry;
    const clip = { name, fileName: name, channels, ...spanOfChannels(channels), markers: [] };
    return withClipExtras(clip, entry);
  }

  private readChannel(entry: Entry, samplers: Entry[]): Channel | undefined {
    const { accessors } = this;
    const sampler = entry.pick("sampler", samplers);
    const target = entry.childOrEmpty("target");
    const node = target.index("node", this.morphCounts.length);
    if (node < 0 || !PATHS.includes(target.json.path)) return undefined;
    const path = target.json.path as ChannelPath;
    const width = path === "weights" ? this.morphCounts[node] : ELEMENT_WIDTHS[path][0];
    if (width === 0) return undefined;

    const interpolation = sampler.choice("interpolation", INTERPOLATIONS);
    const valuesInKey = interpolation === "CUBICSPLINE" ? 3 : 1;
    const input = sampler.pick("input", accessors.entries);
    const output = sampler.pick("output", accessors.entries);
    // A key of many morph weights is as much work as several ordinary keys.
    accessors.budget.spend("keys", input.whole("count") * Math.ceil(width / 4));
    checkLimit("keys", Math.ceil(output.whole("count") / width / valuesInKey));
    let times = this.readTimes(input, entry);
    let values = accessors.floats(output, ELEMENT_WIDTHS[path]);
    if (values.length !== times.length * valuesInKey * width) {
      entry.note("keys-mismatched");
      const valueCount = times.length * valuesInKey;
      if (path === "weights" && values.length > 0 && values.length % valueCount === 0) {
        values = this.withWidth(values, valueCount, width);
      }
      times = times.subarray(0, Math.floor(values.length / valuesInKey / width));
      values = values.subarray(0, times.length * valuesInKey * width);
    }
    if (times.length === 0) return undefined;
    if (path === "rotation") values = this.unitRotations(values, valuesInKey, entry);
    return { node, path, interpolation, times, values };
  }

  private readTimes(accessor: Entry, channel: Entry): Float32Array {
    let times = this.times.get(accessor);
    if (times) return times;
    const stored = (times = this.accessors.floats(accessor, SCALAR));
    for (let key = 1; key < times.length; key++) {
      if (times[key] >= times[key - 1]) continue;
      if (times === stored) {
        times = this.copy(stored);
        channel.note("keys-out-of-order");
      }
      times[key] = times[key - 1];
    }
    this.times.set(accessor, times);
    return times;
  }

  /** Cuts or pads each value to as many weights as the mesh has morph targets. */
  private withWidth(values: Float32Array, valueCount: number, width: number): Float32Array {
    const storedWidth = values.length / valueCount;
    this.accessors.budget.spend("unpackedBytes", valueCount * width * 4);
    return new Float32Array(valueCount * width).map((_, at) => {
      const target = at % width;
      return target < storedWidth ? values[Math.floor(at / width) * storedWidth + target] : 0;
    });
  }

  /** Tangents are left alone: only the middle value of a CUBICSPLINE key is a rotation. */
  private unitRotations(stored: Float32Array, valuesInKey: number, channel: Entry): Float32Array {
    let values = stored;
    let anyOff = false;
    for (let at = valuesInKey === 3 ? 4 : 0; at < stored.length; at += valuesInKey * 4) {
      const squared =
        stored[at] ** 2 + stored[at + 1] ** 2 + stored[at + 2] ** 2 + stored[at + 3] ** 2;
      if (Math.abs(squared - 1) < UNIT_ENOUGH) continue;
      if (values === stored) values = this.copy(stored);
      const length = Math.sqrt(squared);
      anyOff ||= Math.abs(length - 1) > ROUNDING;
      if (length === 0) values[at + 3] = 1;
      else for (let part = at; part < at + 4; part++) values[part] /= length;
    }
    if (anyOff) channel.note("rotations-normalized");
    return values;
  }

  private copy(floats: Float32Array): Float32Array {
    this.accessors.budget.spend("unpackedBytes", floats.byteLength);
    return floats.slice();
  }
}
