// FBX and OBJ describe a surface in much the same terms. This turns those into a `Material`.
import { MAX_FLOAT32, type Vector2, type Vector3 } from "../../core/math.ts";
import {
  DEFAULT_MATERIAL,
  DEFAULT_TEXTURE,
  type Material,
  type ModelImage,
  type Texture,
  type TextureSlot,
} from "../../model/material.ts";
import { MATERIAL_TEXTURES } from "../../model/material-properties.ts";
import type { Reading } from "./reading.ts";
import type { PictureSource, TextureFiles } from "./texture-files.ts";

export type MapRole =
  "color" | "opacity" | "normal" | "bump" | "emissive" | "roughness" | "metallic" | "occlusion";

/** The offset, rotation and scale are for a V that counts upwards. */
export interface TextureMap extends PictureSource {
  readonly uvSet: number;
  readonly clampsU: boolean;
  readonly clampsV: boolean;
  readonly offset: Vector2;
  readonly rotation: number;
  readonly scale: Vector2;
}

/** Its numbers may be out of range. Colours are linear. */
export interface ClassicMaterial {
  readonly name: string;
  readonly color: Vector3;
  readonly opacity: number;
  readonly emissive: Vector3;
  readonly roughness: number;
  readonly metallic: number;
  readonly normalScale?: number;
  /** Whether the colour picture's own transparency cuts holes, with no opacity map to say so. */
  readonly cutsOut?: boolean;
  readonly maps: Readonly<Partial<Record<MapRole, TextureMap>>>;
}

/** For faces that have no material. */
export const PLAIN_MATERIAL: Material = { ...DEFAULT_MATERIAL, metallic: 0, doubleSided: true };

/** The roughness whose highlight is as wide as that of a Phong exponent. */
export const phongRoughness = (exponent: number): number =>
  (2 / (Math.max(0, exponent) + 2)) ** 0.25;

const unit = (value: number): number => (value > 0 ? Math.min(value, 1) : 0);
const finite = (value: number): number => (Math.abs(value) <= MAX_FLOAT32 ? value : 0);
const fileOf = (map: TextureMap | undefined): string => map?.paths[0] ?? "";

/** A bump map holds heights, but tools put normal maps there too. Their names tell. */
const NORMAL_MAP_NAME = /(norm|nrm|[_-]n(or)?\.)[^\\/]*$/i;
const PNG_COLOR_TYPE = 25;
/** Grey and RGB. */
const OPAQUE_PNG_TYPES = [0, 2];

const mayHaveAlpha = ({ mimeType, bytes }: ModelImage): boolean =>
  mimeType === "image/png"
    ? !OPAQUE_PNG_TYPES.includes(bytes[PNG_COLOR_TYPE])
    : mimeType !== "image/jpeg";

function textureOf(map: TextureMap, image: number, slot: TextureSlot): Texture {
  const { offset, rotation, scale } = map;
  return {
    ...DEFAULT_TEXTURE,
    image,
    fileName: map.name,
    filePosition: image,
    uvSet: map.uvSet,
    colorSpace: MATERIAL_TEXTURES[slot].colorSpace,
    wrapU: map.clampsU ? "clamp" : "repeat",
    wrapV: map.clampsV ? "clamp" : "repeat",
    offset: [
      finite(offset[0] - Math.sin(rotation) * scale[1]),
      finite(1 - Math.cos(rotation) * scale[1] - offset[1]),
    ],
    rotation: finite(rotation),
    scale: [finite(scale[0]), finite(scale[1])],
  };
}

export async function toMaterial(
  classic: ClassicMaterial,
  files: TextureFiles,
  { repairs }: Reading,
): Promise<Material> {
  const { name, maps } = classic;
  const wanted: Partial<Record<TextureSlot, TextureMap>> = {
    baseColorTexture: maps.color,
    normalTexture: maps.normal ?? (NORMAL_MAP_NAME.test(fileOf(maps.bump)) ? maps.bump : undefined),
    emissiveTexture: maps.emissive,
    occlusionTexture: maps.occlusion,
    // A grey picture has its roughness in the green channel too.
    metallicRoughnessTexture: maps.roughness,
  };
  const textures: Partial<Record<TextureSlot, Texture>> = {};
  const requests = (Object.entries(wanted) as [TextureSlot, TextureMap | undefined][]).flatMap(
    ([slot, map]) => (map ? { slot, map, image: files.load(map) } : []),
  );
  const images = await Promise.all(requests.map(({ image }) => image));
  requests.forEach(({ slot, map }, at) => {
    if (images[at] >= 0) textures[slot] = textureOf(map, images[at], slot);
  });

  const { baseColorTexture, emissiveTexture, metallicRoughnessTexture } = textures;
  const hasAlpha = baseColorTexture && mayHaveAlpha(files.images[baseColorTexture.image]);
  const isCutOut = hasAlpha && (classic.cutsOut || maps.opacity);
  if (maps.opacity && !hasAlpha && fileOf(maps.opacity) !== fileOf(maps.color)) {
    repairs.note("opacity-map-ignored", name);
  }
  // Exporters disagree on which end is see-through, and nobody means a surface to be invisible.
  const opacity = maps.opacity || !(classic.opacity > 0) ? 1 : unit(classic.opacity);
  // A texture takes the place of the colour beside it, which is often grey or black.
  const [red, green, blue] = baseColorTexture ? [1, 1, 1] : classic.color.map(unit);
  const glow = maps.emissive ? Array<number>(3).fill(emissiveTexture ? 1 : 0) : classic.emissive;
  const strength = Math.max(1, ...glow.map(finite));
  const isPacked = metallicRoughnessTexture && fileOf(maps.metallic) === fileOf(maps.roughness);
  return {
    ...PLAIN_MATERIAL,
    ...textures,
    name,
    fileName: name,
    baseColor: [red, green, blue, opacity],
    // Cutting out needs no sorting, so a body that shares its picture with hair stays solid.
    alphaMode: opacity < 1 ? "BLEND" : isCutOut ? "MASK" : "OPAQUE",
    emissive: [unit(glow[0] / strength), unit(glow[1] / strength), unit(glow[2] / strength)],
    emissiveStrength: strength,
    roughness: metallicRoughnessTexture ? 1 : unit(classic.roughness),
    metallic: isPacked ? 1 : maps.metallic ? 0 : unit(classic.metallic),
    normalScale: finite(classic.normalScale ?? 1),
  };
}
