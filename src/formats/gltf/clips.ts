import { squaredLength4 } from "../../core/math.ts";
import { propertyWidth, splitChannels, targetKey } from "../../model/animated-properties.ts";
import { spanOfChannels } from "../../model/build-model.ts";
import type { Draft } from "../../model/draft.ts";
import type {
  Channel,
  ChannelPath,
  Clip,
  Interpolation,
  Keys,
  PropertyChannel,
} from "../../model/model.ts";
import { checkLimit } from "../limits.ts";
import type { Accessors } from "./container/accessors.ts";
import type { Entry } from "./container/entry.ts";
import {
  animationPointer,
  CHANNEL_PATHS,
  type Target,
  targetOfPointer,
} from "./extensions/animation-pointer.ts";
import { withClipExtras } from "./extras.ts";
import { ROUNDING } from "./transform.ts";

const INTERPOLATIONS: Interpolation[] = ["LINEAR", "STEP", "CUBICSPLINE"];
const WIDTHS = { translation: 3, rotation: 4, scale: 3 };
const SCALAR = [1];

/** A unit quaternion's squared length, in float32, is this close to 1. */
const UNIT_ENOUGH = 1e-6;

export class ClipReader {
  /** Thousands of channels share a few lists of times, which are checked once. */
  private readonly times = new Map<Entry, Float32Array>();

  constructor(
    private readonly accessors: Accessors,
    private readonly draft: Pick<Draft, "nodes" | "meshes" | "materials">,
  ) {}

  read(entry: Entry): Clip {
    const samplers = entry.children("samplers");
    const byTarget = new Map<string, Channel | PropertyChannel>();
    let expected = 0;
    for (const item of entry.children("channels")) {
      const sampler = item.pick("sampler", samplers);
      const { target, pointer } = this.readTarget(item.childOrEmpty("target"));
      const width = target ? this.widthOf(target) : 0;
      if (width === 0 && pointer) item.note("pointers-ignored", pointer);
      else expected++;
      const keys = width > 0 && this.readKeys(item, sampler, target!.path, width);
      if (keys) byTarget.set(targetKey(target!), { ...target!, ...keys });
    }
    if (byTarget.size < expected) entry.note("channels-dropped");
    const all = [...byTarget.values()];
    const clip = {
      name: entry.name,
      fileName: entry.name,
      ...splitChannels(all),
      ...spanOfChannels(all),
      markers: [],
    };
    return withClipExtras(clip, entry);
  }

  private readTarget(entry: Entry): { target?: Target; pointer?: string } {
    const { nodes } = this.draft;
    const { path } = entry.json;
    const pointer = path === "pointer" && entry.extension(animationPointer.name)?.json.pointer;
    if (typeof pointer === "string") return { target: targetOfPointer(pointer, nodes), pointer };
    const node = entry.index("node", nodes.length);
    return node >= 0 && CHANNEL_PATHS.includes(path)
      ? { target: { node, path: path as ChannelPath } }
      : {};
  }

  /** 0 where the file has no such thing. */
  private widthOf(target: Target): number {
    const { nodes, meshes } = this.draft;
    if ("target" in target) return propertyWidth(target, this.draft);
    if (target.path !== "weights") return WIDTHS[target.path];
    return meshes[nodes[target.node].mesh]?.morphNames.length ?? 0;
  }

  private readKeys(
    entry: Entry,
    sampler: Entry,
    path: Target["path"],
    width: number,
  ): Keys | undefined {
    const { accessors } = this;
    const interpolation = sampler.choice("interpolation", INTERPOLATIONS);
    const valuesInKey = interpolation === "CUBICSPLINE" ? 3 : 1;
    const input = sampler.pick("input", accessors.entries);
    const output = sampler.pick("output", accessors.entries);
    // A key of many morph weights is as much work as several ordinary keys.
    accessors.budget.spend("keys", input.whole("count") * Math.ceil(width / 4));
    checkLimit("keys", Math.ceil(output.whole("count") / width / valuesInKey));
    let times = this.readTimes(input, entry);
    let values = accessors.floats(output, path === "weights" ? SCALAR : [width]);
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
    if (path !== "visible") return { interpolation, times, values };
    // Any number but 0 is true, and there is nothing between true and false.
    const shown = this.copy(times).map((_, key) =>
      Number(values[key * valuesInKey + (valuesInKey >> 1)] !== 0),
    );
    return { interpolation: "STEP", times, values: shown };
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
      const squared = squaredLength4(stored, at);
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
