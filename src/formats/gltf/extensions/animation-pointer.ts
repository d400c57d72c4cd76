import { MATERIAL_POINTERS, VISIBLE_POINTER } from "../../../model/animated-properties.ts";
import type { DraftNode } from "../../../model/draft.ts";
import type { Channel, ChannelPath, Property } from "../../../model/model.ts";
import type { GltfExtension } from "./extension.ts";

export const animationPointer: GltfExtension = { name: "KHR_animation_pointer" };

export type Target = Pick<Channel, "node" | "path"> | Property;

export const CHANNEL_PATHS: readonly unknown[] = ["translation", "rotation", "scale", "weights"];

const MATERIAL_PATHS = new Map(Array.from(MATERIAL_POINTERS, ([path, pointer]) => [pointer, path]));

/** What a JSON pointer names, if it is of a kind that plays. The target may not exist. */
export function targetOfPointer(pointer: string, nodes: readonly DraftNode[]): Target | undefined {
  const [, list, position, rest] = /^\/(nodes|materials)\/(\d+)\/(.+)$/.exec(pointer) ?? [];
  const target = Number(position);
  if (list === "materials") {
    const path = MATERIAL_PATHS.get(rest);
    return path && { target, path };
  }
  if (!nodes[target]) return undefined;
  if (CHANNEL_PATHS.includes(rest)) return { node: target, path: rest as ChannelPath };
  if (rest === VISIBLE_POINTER) return { target, path: "visible" };
  const weight = /^weights\/(\d+)$/.exec(rest);
  return weight ? { target, path: `weights.${Number(weight[1])}` } : undefined;
}
