import type * as gltf from "@gltf-transform/core";
import { allChannels, splitChannels, weightOf } from "../../model/animated-properties.ts";
import { spanOfChannels } from "../../model/build-model.ts";
import type { Draft } from "../../model/draft.ts";
import type { Channel, Clip, PropertyChannel } from "../../model/model.ts";
import { channelWidth } from "../../model/pose.ts";
import { hashOf } from "../disk/file-json.ts";
import { accessorOf } from "./accessors.ts";
import { AnimationPointers, pointerOf } from "./write-pointers.ts";

const TYPES = ["SCALAR", "VEC2", "VEC3", "VEC4"] as const;
/** Seconds, far shorter than a frame. */
const INSTANT = 1e-6;

/** glTF wants times that rise from 0 or later, where a model may have two keys at once: a jump. */
function risingTimes(times: Float32Array, delay: number): Float32Array {
  const rising = times.map((time) => time + delay);
  const gap = (time: number): number => INSTANT * Math.max(1, time);
  // The earlier key gives way, so that the moment of the jump shows what follows it.
  for (let key = rising.length - 2; key >= 0; key--) {
    if (rising[key] >= rising[key + 1])
      rising[key] = Math.max(0, rising[key + 1] - gap(rising[key + 1]));
  }
  for (let key = 1; key < rising.length; key++) {
    if (rising[key] <= rising[key - 1]) rising[key] = rising[key - 1] + gap(rising[key - 1]);
  }
  return rising;
}

/** The same clip, in a form that glTF allows. */
function writable(clip: Clip, { nodes }: Draft): Clip {
  const delay = Math.max(0, -spanOfChannels(allChannels(clip)).start);
  const channels = allChannels(clip).map((each) => ({
    ...each,
    times: risingTimes(each.times, delay),
  }));
  // An animation must have a channel. This one changes nothing.
  if (channels.length === 0 && nodes.length > 0) {
    const [times, values] = [Float32Array.of(0), Float32Array.from(nodes[0].scale)];
    channels.push({ node: 0, path: "scale", interpolation: "STEP", times, values });
  }
  const markers = clip.markers.map(({ name, time }) => ({ name, time: time + delay }));
  return {
    ...clip,
    ...splitChannels(channels),
    markers,
    start: clip.start + delay,
    end: clip.end + delay,
  };
}

function extrasOf(clip: Clip): Record<string, unknown> {
  const { start, end, markers, hidden } = clip;
  const keyed = spanOfChannels(allChannels(clip));
  const rig3d = {
    ...((keyed.start !== start || keyed.end !== end) && { start, end }),
    ...(markers.length > 0 && { markers }),
    ...(hidden && { hidden }),
  };
  return Object.keys(rig3d).length > 0 ? { rig3d } : {};
}

/** Most of a character's channels repeat another's numbers, and then share its accessors. */
export function writeClips(
  document: gltf.Document,
  draft: Draft,
  nodes: readonly gltf.Node[],
): void {
  const accessors = new Map<string, gltf.Accessor>();
  const shared = (
    use: string,
    type: gltf.GLTF.AccessorType,
    numbers: Float32Array | Uint8Array,
  ): gltf.Accessor => {
    const key =
      use + hashOf(new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength));
    if (!accessors.has(key)) accessors.set(key, accessorOf(document, type, numbers));
    return accessors.get(key)!;
  };
  const samplerOf = (channel: Channel | PropertyChannel): gltf.AnimationSampler => {
    const { path, interpolation, times, values } = channel;
    const type = path === "weights" ? "SCALAR" : TYPES[channelWidth(channel) - 1];
    // glTF wants true and false as bytes.
    const output = shared(
      path + interpolation,
      type,
      path === "visible" ? Uint8Array.from(values) : values,
    );
    // Meshopt would pad each byte to four, which a sampler does not allow. It leaves sparse data alone.
    output.setSparse(path === "visible");
    return document
      .createAnimationSampler()
      .setInterpolation(interpolation)
      .setInput(shared("times", "SCALAR", times))
      .setOutput(output);
  };

  for (const clip of draft.clips.map((each) => writable(each, draft))) {
    const channels = allChannels(clip);
    if (channels.length === 0) continue;
    const animation = document.createAnimation(clip.name).setExtras(extrasOf(clip));
    for (const channel of channels) {
      const sampler = samplerOf(channel);
      const written = document.createAnimationChannel().setSampler(sampler);
      if ("node" in channel) written.setTargetNode(nodes[channel.node]).setTargetPath(channel.path);
      else {
        document.createExtension(AnimationPointers);
        // A pointer into a node's weights needs the list, though it be all zeros.
        const { target } = channel;
        if (weightOf(channel) >= 0) nodes[target].setWeights([...draft.nodes[target].weights]);
        written.setTargetPath("pointer" as gltf.GLTF.AnimationChannelTargetPath);
        written.setExtras({ pointer: pointerOf(channel) });
      }
      animation.addSampler(sampler).addChannel(written);
    }
  }
}
