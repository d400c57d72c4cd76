import {
  DEFAULT_TEXTURE,
  type Material,
  type ModelImage,
  type Texture,
  TEXTURE_SLOTS,
} from "../../model/material.ts";
import {
  changedMaterial,
  type MaterialChange,
  withColorTexture,
} from "../../model/material-change.ts";
import {
  hasSampler,
  type MaterialShader,
  shaderUseOf,
  withPicturesMoved,
} from "../../model/material-shader.ts";
import type { Model } from "../../model/model.ts";
import { type MaterialSet, materialSetOf } from "./material-set.ts";

/** One change to one material, or with -1 to all. Null takes an image or a shader away. */
export interface MaterialOverride {
  readonly material: number;
  readonly change?: MaterialChange;
  readonly additive?: boolean;
  readonly filter?: Texture["filter"];
  /** How many times its textures fit where they fit once in the model. */
  readonly repeat?: readonly [number, number];
  readonly shader?: MaterialShader | null;
  readonly image?: ModelImage | null;
  /** The shader's sampler that gets the image. Without one, it is the colour texture. */
  readonly sampler?: string;
}

/** A material with no colour texture gets a blank one, which keeps these for a later picture. */
function resampled(
  material: Material,
  own: Material | undefined,
  override: MaterialOverride,
): Material {
  const { filter, repeat } = override;
  const textures = TEXTURE_SLOTS.flatMap((slot) => {
    const texture = material[slot] ?? (slot === "baseColorTexture" && DEFAULT_TEXTURE);
    if (!texture || slot === "matcapTexture") return [];
    const [u, v] = (own?.[slot] ?? DEFAULT_TEXTURE).scale;
    const change: Partial<Texture> = repeat
      ? { scale: [u * repeat[0], v * repeat[1]], wrapU: "repeat", wrapV: "repeat" }
      : { filter, shrinkFilter: undefined };
    return [[slot, { ...texture, ...change }]];
  });
  return { ...material, ...Object.fromEntries(textures) };
}

/** `image` is a position in the set's images, or -1 for none. */
function withImage(material: Material, image: number, sampler: string | undefined): Material {
  const { baseColorTexture = DEFAULT_TEXTURE, shader: use } = material;
  if (sampler === undefined)
    return withColorTexture(material, image < 0 ? undefined : { ...baseColorTexture, image });
  if (!use || !hasSampler(use.shader, sampler)) return material;
  const pictures = new Map(use.pictures).set(sampler, image);
  if (image < 0) pictures.delete(sampler);
  return { ...material, shader: { ...use, pictures } };
}

/** Added images that no material shows any more are let go, so that swapping does not pile them up. */
function withUsedImages(
  materials: readonly Material[],
  known: readonly ModelImage[],
  own: readonly ModelImage[],
): MaterialSet {
  const images = [...own];
  const move = (image: number): number => {
    if (image < own.length) return image;
    if (!images.includes(known[image])) images.push(known[image]);
    return images.indexOf(known[image]);
  };
  const renumbered = materials.map((each) => {
    const { baseColorTexture: texture, shader } = each;
    if (texture && texture.image >= own.length)
      each = withColorTexture(each, { ...texture, image: move(texture.image) });
    return shader?.pictures.size ? { ...each, shader: withPicturesMoved(shader, move) } : each;
  });
  return materialSetOf(renumbered, images);
}

export function overridden(
  from: MaterialSet,
  model: Model,
  override: MaterialOverride,
): MaterialSet {
  const { material, change, additive, shader, image } = override;
  const known = image ? [...from.images, image] : from.images;
  const materials = from.materials.map((each, position) => {
    if (material >= 0 && position !== material) return each;
    if (change) each = changedMaterial(each, change);
    if (additive !== undefined) each = { ...each, additive };
    if (override.filter || override.repeat)
      each = resampled(each, model.materials[position], override);
    // The shader that it has already keeps its values and pictures.
    if (shader !== undefined && shader !== (each.shader?.shader ?? null))
      each = { ...each, shader: shader ? shaderUseOf(shader) : undefined };
    if (image === undefined) return each;
    return withImage(each, image ? known.length - 1 : -1, override.sampler);
  });
  if (materials.every((each, position) => each === from.materials[position])) return from;
  return image === undefined && shader === undefined
    ? materialSetOf(materials, from.images)
    : withUsedImages(materials, known, model.images);
}

/** The set with a shader that has been read again. */
export function withShaderReplaced(
  from: MaterialSet,
  earlier: MaterialShader,
  shader: MaterialShader,
): MaterialSet {
  if (!from.shaderLayout?.shaders.includes(earlier)) return from;
  const materials = from.materials.map((each) =>
    each.shader?.shader === earlier ? { ...each, shader: { ...each.shader, shader } } : each,
  );
  return materialSetOf(materials, from.images);
}
