import type { Vector2 } from "../core/math.ts";
import type { Named } from "../core/names.ts";
import {
  defaultOf,
  isSpecialized,
  MATERIAL_TEXTURES,
  type PropertyValues,
  propertyValues,
} from "./material-properties.ts";
import type { ShaderUse } from "./material-shader.ts";

/** An encoded picture. The renderers decode it. */
export interface ModelImage {
  /** As in the file: possibly empty. */
  readonly name: string;
  /** The side file's address, or empty for an embedded image. */
  readonly uri: string;
  readonly mimeType: string;
  readonly bytes: Uint8Array;
  /** Scale the picture down until neither side is longer than this. */
  readonly largestSize?: number;
}

export type Wrap = "repeat" | "clamp" | "mirror";

/** One use of an image by a material. */
export interface Texture {
  /** A position in `images`, or -1 if there is no usable picture. */
  readonly image: number;
  /** The file's name and position for the texture. OmniGLB's blocks report them. */
  readonly fileName: string;
  readonly filePosition: number;
  readonly uvSet: number;
  readonly colorSpace: "srgb" | "linear";
  readonly filter: "linear" | "nearest";
  /** Where the picture is drawn smaller than it is. Absent: the same as `filter`. */
  readonly shrinkFilter?: Texture["filter"];
  readonly mipmaps: boolean;
  readonly wrapU: Wrap;
  readonly wrapV: Wrap;
  /** KHR_texture_transform. The rotation is in radians. */
  readonly offset: Vector2;
  readonly rotation: number;
  readonly scale: Vector2;
}

export type TextureSlot = keyof typeof MATERIAL_TEXTURES;

export const TEXTURE_SLOTS = Object.keys(MATERIAL_TEXTURES) as readonly TextureSlot[];

/** The slots of glTF's own material, which come first. */
export const CORE_SLOTS = TEXTURE_SLOTS.filter((slot) => !isSpecialized(MATERIAL_TEXTURES[slot]));

/** glTF's metallic-roughness material, with its extensions. It is never changed, only replaced. */
export interface Material
  extends Named, PropertyValues, Readonly<Partial<Record<TextureSlot, Texture>>> {
  /** While it blends, it adds its light to what is behind it and hides nothing. */
  readonly additive?: boolean;
  readonly shader?: ShaderUse;
}

export const DEFAULT_TEXTURE: Texture = {
  image: -1,
  fileName: "",
  filePosition: -1,
  uvSet: 0,
  colorSpace: "srgb",
  filter: "linear",
  mipmaps: true,
  wrapU: "repeat",
  wrapV: "repeat",
  offset: [0, 0],
  rotation: 0,
  scale: [1, 1],
};

/** glTF's defaults, which also stand in for a primitive that has no material. */
export const DEFAULT_MATERIAL: Material = {
  name: "",
  fileName: "",
  ...propertyValues(defaultOf),
};

export const isMToon = ({ mtoon, unlit }: Material): boolean => mtoon && !unlit;

/** Whether light passes through it, as through glass. */
export const transmits = (material: Material): boolean =>
  material.transmission > 0 &&
  !material.unlit &&
  !material.mtoon &&
  (material.metallic < 1 || material.metallicRoughnessTexture !== undefined);

export const hasSpecularGlossiness = (material: Material): boolean =>
  material.specularGlossinessTexture !== undefined || Math.max(...material.specularColor) > 0;

/** Whether it is drawn after the opaque materials, from back to front. */
export const isTransparent = (material: Material): boolean =>
  material.alphaMode === "BLEND" || transmits(material);

/**
 * Whether a transparent material may have pixels that hide what is behind them. MToon's authors
 * choose the order and the depth writes themselves.
 */
export const mayHaveOpaquePixels = (material: Material): boolean =>
  isTransparent(material) &&
  !material.mtoon &&
  !material.additive &&
  (material.alphaMode !== "BLEND" || material.baseColor[3] >= 1) &&
  (!transmits(material) || !!(material.transmissionTexture ?? material.metallicRoughnessTexture));

export const writesDepth = (material: Material): boolean =>
  !isTransparent(material) || (material.mtoon && material.transparentWithZWrite);

/** The span of MToon's offsets, which puts every material that writes depth before the others. */
const QUEUE_SPAN = 19;

/** Within one actor, transparent materials with a lower number are drawn first. */
export const renderQueueOf = (material: Material): number =>
  material.mtoon && material.alphaMode === "BLEND"
    ? material.renderQueueOffset - (material.transparentWithZWrite ? QUEUE_SPAN : 0)
    : 0;

/** Whether a pixel's UVs must stay inside its triangle. That would shift a smooth texture's detail. */
export const needsCentroid = ({ baseColorTexture }: Material): boolean =>
  baseColorTexture?.filter === "nearest";

export const texturesOf = (material: Material): Texture[] =>
  TEXTURE_SLOTS.flatMap((slot) => material[slot] ?? []);
