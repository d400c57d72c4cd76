import {
  DEFAULT_MATERIAL,
  type Material,
  type Texture,
  TEXTURE_SLOTS,
  type TextureSlot,
} from "../../../model/material.ts";
import type { Entry } from "../container/entry.ts";
import type { TextureReader } from "./textures.ts";

export interface ReadMaterial {
  readonly material: Material;
  /** The file's numbers of the two UV sets that its textures' `uvSet` stands for. */
  readonly uvSets: readonly number[];
}

const clamp = (value: number): number => Math.min(1, Math.max(0, value));

function color<Color extends readonly number[]>(owner: Entry, key: string, fallback: Color): Color {
  return owner.numbers(key, fallback).map((part) => Math.max(0, part)) as unknown as Color;
}

export function readMaterial(entry: Entry, reader: TextureReader): ReadMaterial {
  const pbr = entry.childOrEmpty("pbrMetallicRoughness");
  const glossy = entry.extension("KHR_materials_pbrSpecularGlossiness");
  const references: Record<TextureSlot, Entry | undefined> = {
    baseColorTexture: glossy ? glossy.child("diffuseTexture") : pbr.child("baseColorTexture"),
    metallicRoughnessTexture: glossy ? undefined : pbr.child("metallicRoughnessTexture"),
    normalTexture: entry.child("normalTexture"),
    occlusionTexture: entry.child("occlusionTexture"),
    emissiveTexture: entry.child("emissiveTexture"),
  };
  const textures = new Map<TextureSlot, Texture>();
  for (const slot of TEXTURE_SLOTS) {
    const isColor = slot === "baseColorTexture" || slot === "emissiveTexture";
    const texture = references[slot] && reader.read(references[slot], isColor ? "srgb" : "linear");
    if (texture) textures.set(slot, texture);
  }
  const uvSets = chooseUvSets([...textures.values()], entry);
  for (const [slot, texture] of textures) {
    textures.set(slot, { ...texture, uvSet: Math.max(0, uvSets.indexOf(texture.uvSet)) });
  }

  const { baseColor, emissive, alphaCutoff } = DEFAULT_MATERIAL;
  const strength = entry.extension("KHR_materials_emissive_strength");
  const material: Material = {
    name: entry.name,
    fileName: entry.name,
    baseColor: color(glossy ?? pbr, glossy ? "diffuseFactor" : "baseColorFactor", baseColor),
    metallic: glossy ? 0 : clamp(pbr.number("metallicFactor", 1)),
    roughness: clamp(glossy ? roughnessOf(glossy) : pbr.number("roughnessFactor", 1)),
    emissive: color(entry, "emissiveFactor", emissive),
    emissiveStrength: Math.max(0, strength?.number("emissiveStrength", 1) ?? 1),
    normalScale: references.normalTexture?.number("scale", 1) ?? 1,
    occlusionStrength: clamp(references.occlusionTexture?.number("strength", 1) ?? 1),
    alphaMode: entry.choice("alphaMode", ["OPAQUE", "MASK", "BLEND"] as const),
    alphaCutoff: entry.number("alphaCutoff", alphaCutoff),
    doubleSided: entry.choice("doubleSided", [false, true]),
    unlit: entry.childOrEmpty("extensions").has("KHR_materials_unlit"),
    ...Object.fromEntries(textures),
  };
  return { material, uvSets };
}

/** The glossiness texture is not read. Its mid-grey stands in, or the model would be a mirror. */
function roughnessOf(glossy: Entry): number {
  const texel = glossy.has("specularGlossinessTexture") ? 0.5 : 1;
  return 1 - glossy.number("glossinessFactor", 1) * texel;
}

/** Sets 0 and 1 keep their places. A later set takes the place of one that is not needed. */
function chooseUvSets(textures: Texture[], material: Entry): number[] {
  const wanted = [...new Set(textures.map(({ uvSet }) => uvSet))];
  if (wanted.splice(2).length > 0) material.note("uv-set-dropped");
  const sets = [0, 1];
  for (const set of wanted) if (set > 1) sets[wanted.includes(sets[1]) ? 0 : 1] = set;
  return sets;
}
