import type { Channel, Model } from "./model.ts";

// A pose is one Float32Array: translation, rotation and scale for each node, then the morph
// weights. Everything is padded to slots of four numbers, so that one loop can mix any of it.

export const SLOT = 4;
export const NODE_STRIDE = 12;
export const TRANSLATION = 0;
export const ROTATION = 4;
export const SCALE = 8;

const PATH_OFFSETS = { translation: TRANSLATION, rotation: ROTATION, scale: SCALE };

export const roundUpToSlots = (count: number): number => Math.ceil(count / SLOT) * SLOT;

/** How many numbers one of a channel's values has. */
export function channelWidth({ values, times, interpolation }: Channel): number {
  return values.length / times.length / (interpolation === "CUBICSPLINE" ? 3 : 1);
}

/** Where a channel's value goes in a pose. */
export function channelOffset(model: Model, { node, path }: Channel): number {
  if (path !== "weights") return node * NODE_STRIDE + PATH_OFFSETS[path];
  return model.meshInstances.find((meshInstance) => meshInstance.node === node)!.firstWeight;
}
