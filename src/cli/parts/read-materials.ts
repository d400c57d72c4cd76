import { posix } from "node:path";
import { readImageHeader } from "../../formats/images/image-header.ts";
import type { Draft } from "../../model/draft.ts";
import {
  DEFAULT_TEXTURE,
  type Material,
  type ModelImage,
  type Texture,
  TEXTURE_SLOTS,
  type TextureSlot,
} from "../../model/material.ts";
import { failure } from "../problems.ts";
import type { PartFolder } from "./part-folder.ts";
import { materialSchema, textureSchema } from "./schema.ts";

export async function readMaterials(
  folder: PartFolder,
  paths: readonly string[],
): Promise<Pick<Draft, "materials" | "images">> {
  const images: ModelImage[] = [];
  const imageAt = async (uri: string, largestSize?: number): Promise<number> => {
    const known = images.findIndex((each) => each.uri === uri && each.largestSize === largestSize);
    if (known >= 0) return known;
    const bytes = await folder.bytes(uri);
    const mimeType = readImageHeader(bytes)?.mimeType;
    if (!mimeType) throw failure("part-unusable", { path: uri });
    return images.push({ name: posix.parse(uri).name, uri, mimeType, bytes, largestSize }) - 1;
  };

  const materials: Material[] = [];
  for (const path of paths) {
    const material = await folder.json(path, materialSchema);
    const textures = {} as Record<TextureSlot, Texture>;
    for (const slot of TEXTURE_SLOTS) {
      if (!material[slot]) continue;
      const { texture, ...placement } = material[slot];
      const { image, largestSize, ...settings } = await folder.json(texture, textureSchema);
      textures[slot] = {
        ...DEFAULT_TEXTURE,
        ...placement,
        ...settings,
        image: await imageAt(image, largestSize),
      };
    }
    materials.push({ ...material, ...textures, fileName: material.name });
  }
  return { materials, images };
}
