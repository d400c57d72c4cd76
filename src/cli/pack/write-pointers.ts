import { Extension, type GLTF, type WriterContext } from "@gltf-transform/core";
import {
  isOfMaterial,
  MATERIAL_POINTERS,
  VISIBLE_POINTER,
  weightOf,
} from "../../model/animated-properties.ts";
import type { MaterialPath, Property } from "../../model/model.ts";

const NAME = "KHR_animation_pointer";

type Json = Record<string, unknown>;

export function pointerOf(property: Property): string {
  const { target, path } = property;
  if (isOfMaterial(property))
    return `/materials/${target}/${MATERIAL_POINTERS.get(path as MaterialPath)}`;
  return `/nodes/${target}/${path === "visible" ? VISIBLE_POINTER : `weights/${weightOf(property)}`}`;
}

/** A pointer must lead to an object that the file has, though all its values be defaults. */
function addOwnerOf(pointer: string, json: GLTF.IGLTF): void {
  const keys = pointer.split("/").slice(1, -1);
  keys.reduce((owner, key) => (owner[key] ??= {}) as Json, json as unknown as Json);
  const used = keys.filter((_, at) => keys[at - 1] === "extensions");
  json.extensionsUsed = [...new Set([...(json.extensionsUsed ?? []), ...used])];
}

/** glTF-Transform lacks this extension. A channel carries its pointer in `extras` until it is written. */
export class AnimationPointers extends Extension {
  static override readonly EXTENSION_NAME = NAME;
  override readonly extensionName = NAME;

  read(): this {
    return this;
  }

  write({ jsonDoc: { json } }: WriterContext): this {
    for (const channel of json.animations?.flatMap(({ channels }) => channels) ?? []) {
      const pointer = channel.extras?.pointer;
      if (typeof pointer !== "string") continue;
      delete channel.extras;
      channel.target.extensions = { [NAME]: { pointer } };
      addOwnerOf(pointer, json);
    }
    return this;
  }
}
