import { decodeBase64 } from "../../core/base64.ts";
import type { Vector3, Vector4 } from "../../core/math.ts";
import {
  DEFAULT_MATERIAL,
  DEFAULT_TEXTURE,
  type Material,
  type ModelImage,
  type Texture,
  type TextureSlot,
} from "../../model/material.ts";
import { readTextureHeader } from "../images/image-header.ts";
import type { Budget } from "../limits.ts";
import type { Field } from "./field.ts";
import { failure } from "./problems.ts";

/** Blender's new material, seen from both sides as Simple3D draws it. */
export const PLAIN_MATERIAL: Material = {
  ...DEFAULT_MATERIAL,
  metallic: 0,
  roughness: 0.5,
  doubleSided: true,
};

const TEXTURE_KEYS: [string, TextureSlot, Texture["colorSpace"]][] = [
  ["color_texture", "baseColorTexture", "srgb"],
  ["emissive_texture", "emissiveTexture", "srgb"],
  ["normal_texture", "normalTexture", "linear"],
];

export function parseImage(image: Field, budget: Budget): ModelImage {
  const data = image.get("data");
  budget.spend("bytes", data.text().length * 0.75);
  const bytes = decodeBase64(data.text());
  const header = bytes && readTextureHeader(bytes);
  if (!header) throw failure("flat-not-picture", { key: data.key });
  budget.spend("texturePixels", header.width * header.height);
  return { name: image.get("name").or("").text(), uri: "", mimeType: header.mimeType, bytes };
}

function vector<Vector extends readonly number[]>(field: Field, fallback: Vector): Vector {
  return [...field.or(fallback).ofLength(fallback.length).numbers()] as readonly number[] as Vector;
}

function parseTexture(
  texture: Field,
  colorSpace: Texture["colorSpace"],
  images: readonly ModelImage[],
): Texture {
  const image = texture.get("image").index(images.length);
  const wrap = texture.get("wrap").choice("repeat", "clamp", "mirror");
  return {
    ...DEFAULT_TEXTURE,
    image,
    fileName: images[image].name,
    filePosition: image,
    colorSpace,
    filter: texture.get("filter").choice("linear", "nearest"),
    wrapU: wrap,
    wrapV: wrap,
  };
}

export function parseMaterial(material: Field, images: readonly ModelImage[]): Material {
  const name = material.get("name").or("").text();
  const number = (key: string, fallback: number): number => material.get(key).or(fallback).number();
  const textures: Partial<Record<TextureSlot, Texture>> = {};
  for (const [key, slot, colorSpace] of TEXTURE_KEYS) {
    const texture = material.get(key);
    if (!texture.absent) textures[slot] = parseTexture(texture, colorSpace, images);
  }
  return {
    ...PLAIN_MATERIAL,
    ...textures,
    name,
    fileName: name,
    baseColor: vector<Vector4>(material.get("color"), PLAIN_MATERIAL.baseColor),
    metallic: number("metallic", PLAIN_MATERIAL.metallic),
    roughness: number("roughness", PLAIN_MATERIAL.roughness),
    emissive: vector<Vector3>(material.get("emissive"), PLAIN_MATERIAL.emissive),
    emissiveStrength: number("emissive_strength", 1),
    normalScale: number("normal_scale", 1),
    alphaMode: material.get("alpha_mode").choice("OPAQUE", "MASK", "BLEND"),
    alphaCutoff: number("alpha_cutoff", PLAIN_MATERIAL.alphaCutoff),
    doubleSided: material.get("double_sided").or(true).boolean(),
    unlit: material.get("unlit").or(false).boolean(),
  };
}
