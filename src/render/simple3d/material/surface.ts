// What a glTF material becomes in Simple3D, which multiplies one texture by vertex colours.
import { isTransparent, type Material, type Texture } from "../../../model/material.ts";
import { materialOf, type MaterialSet } from "../../../world/materials/material-set.ts";
import type { Chunk } from "../geometry/chunk.ts";
import { specularKey } from "./specular-baking.ts";

export type ColorSlot = "baseColorTexture" | "emissiveTexture";

export function textureIn(material: Material, slot: ColorSlot): Texture | undefined {
  const texture = material[slot];
  return texture && texture.image >= 0 ? texture : undefined;
}

export const ignoresAlpha = ({ alphaMode, alphaCutoff }: Material): boolean =>
  alphaMode === "OPAQUE" || (alphaMode === "MASK" && alphaCutoff <= 0);

export const emits = ({ emissive, emissiveStrength, unlit }: Material): boolean =>
  !unlit && emissiveStrength > 0 && emissive.some((channel) => channel > 0);

const samplerKey = (texture?: Texture): string =>
  texture
    ? [texture.image, texture.wrapU, texture.wrapV, texture.filter, texture.mipmaps].join()
    : "";

const mappingKey = (texture?: Texture): string =>
  texture
    ? [samplerKey(texture), texture.uvSet, texture.offset, texture.rotation, texture.scale].join()
    : "";

/** Whether a material's emission is textured differently from its base colour. */
export const needsEmissivePass = (material: Material): boolean =>
  emits(material) &&
  mappingKey(textureIn(material, "emissiveTexture")) !==
    mappingKey(textureIn(material, "baseColorTexture"));

function surfaceKey(material: Material): string {
  const { alphaMode, alphaCutoff, doubleSided } = material;
  return [
    alphaMode === "MASK" ? alphaCutoff : alphaMode,
    doubleSided,
    specularKey(material),
    samplerKey(textureIn(material, "baseColorTexture")),
    needsEmissivePass(material) && samplerKey(textureIn(material, "emissiveTexture")),
  ].join(" ");
}

/**
 * For each material, the first one that differs from it only in what vertices can hold. A blended
 * material gives -1: its submeshes are sorted, not merged. Only equal numbers in `recolored` merge.
 */
export function mergeGroups(
  materials: readonly Material[],
  recolored: readonly number[],
): number[] {
  const firsts = new Map<string, number>();
  return materials.map((material, position) => {
    if (isTransparent(material)) return -1;
    const key = `${surfaceKey(material)} ${recolored[position]}`;
    if (!firsts.has(key)) firsts.set(key, position);
    return firsts.get(key)!;
  });
}

/** Each vertex's place in its material's texture, with the texture's transform applied. */
export function uvsOf(chunk: Chunk, materialSet: MaterialSet, slot: ColorSlot): Float32Array {
  const { merged, vertices, runs } = chunk;
  const uvs = new Float32Array(vertices.length * 2);
  for (const { start, end, material } of runs) {
    const { uvSet, offset, rotation, scale } = materialOf(materialSet, material)[slot]!;
    const set: Float32Array | undefined = merged.uvs[uvSet] ?? merged.uvs[0];
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    for (let vertex = start; vertex < end; vertex++) {
      const u = set ? set[vertices[vertex] * 2] * scale[0] : 0;
      const v = set ? set[vertices[vertex] * 2 + 1] * scale[1] : 0;
      uvs[vertex * 2] = offset[0] + cos * u + sin * v;
      uvs[vertex * 2 + 1] = offset[1] - sin * u + cos * v;
    }
  }
  return uvs;
}
