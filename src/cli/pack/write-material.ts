import { isDeepStrictEqual } from "node:util";
import type * as gltf from "@gltf-transform/core";
import {
  EXTTextureWebP,
  KHRONOS_EXTENSIONS,
  KHRTextureBasisu,
  KHRTextureTransform,
} from "@gltf-transform/extensions";
import {
  type Material,
  type ModelImage,
  type Texture,
  TEXTURE_SLOTS,
} from "../../model/material.ts";
import {
  defaultOf,
  type GltfPlace,
  MATERIAL_EXTENSION_NAMES,
  MATERIAL_TEXTURES,
  PROPERTY_ROWS,
} from "../../model/material-properties.ts";

type ExtensionClass = typeof gltf.Extension & (new (document: gltf.Document) => gltf.Extension);

const extensionNamed = (name: string): ExtensionClass =>
  KHRONOS_EXTENSIONS.find(({ EXTENSION_NAME }) => EXTENSION_NAME === name) as ExtensionClass;

export const MATERIAL_EXTENSIONS = [
  EXTTextureWebP,
  KHRTextureBasisu,
  KHRTextureTransform,
  ...MATERIAL_EXTENSION_NAMES.map(extensionNamed),
];

const WRAPS = { repeat: 10497, clamp: 33071, mirror: 33648 } as const;
const FILTERS = { nearest: 9728, linear: 9729 } as const;
const MIPMAP_FILTERS = { nearest: 9986, linear: 9987 } as const;

export function writeImage(
  document: gltf.Document,
  { name, mimeType, bytes }: ModelImage,
): gltf.Texture {
  if (mimeType === "image/webp") document.createExtension(EXTTextureWebP).setRequired(true);
  if (mimeType === "image/ktx2") document.createExtension(KHRTextureBasisu).setRequired(true);
  return document.createTexture(name).setMimeType(mimeType).setImage(bytes);
}

function writeSettings(document: gltf.Document, info: gltf.TextureInfo, texture: Texture): void {
  const { uvSet, filter, mipmaps, wrapU, wrapV, offset, rotation, scale } = texture;
  info
    .setTexCoord(uvSet)
    .setMagFilter(FILTERS[filter])
    .setMinFilter((mipmaps ? MIPMAP_FILTERS : FILTERS)[texture.shrinkFilter ?? filter])
    .setWrapS(WRAPS[wrapU])
    .setWrapT(WRAPS[wrapV]);
  if (rotation === 0 && offset.every((part) => part === 0) && scale.every((part) => part === 1))
    return;
  const transform = document.createExtension(KHRTextureTransform).createTransform();
  transform
    .setOffset([...offset])
    .setRotation(rotation)
    .setScale([...scale]);
  info.setExtension(KHRTextureTransform.EXTENSION_NAME, transform);
}

/** Calls a method of glTF-Transform, which names them in camel case after glTF's own keys. */
function call<Result>(owner: object, words: string[], ...args: unknown[]): Result {
  const method = words.join(" ").replace(/[ _](.)/g, (_, first: string) => first.toUpperCase());
  return (owner as Record<string, (...args: unknown[]) => Result>)[method](...args);
}

/** The words for a path: `normalTexture.scale` is set by `setNormalScale`. */
function wordsOf(path: string): string[] {
  const [key, parent = ""] = path.split(".").reverse();
  return parent.endsWith("Texture") ? [parent.replace(/Texture$/, ""), key] : [key];
}

/** The material, or its extension, which is added if need be. */
function ownerOf(
  document: gltf.Document,
  material: gltf.Material,
  { extension }: GltfPlace,
): object {
  if (!extension) return material;
  if (!material.getExtension(extension)) {
    const factory = document.createExtension(extensionNamed(extension));
    material.setExtension(
      extension,
      call(factory, ["create", extension.replace("KHR_materials_", "")]),
    );
  }
  return material.getExtension(extension)!;
}

/** glTF's ranges are narrower than ours. Its colours end at 1, so more glow goes in the strength. */
function withinGltfLimits(material: Material): Material {
  const peak = Math.max(1, ...material.emissive);
  return {
    ...material,
    baseColor: material.baseColor.map((part) => Math.min(1, part)) as gltf.vec4,
    emissive: material.emissive.map((part) => part / peak) as gltf.vec3,
    emissiveStrength: material.emissiveStrength * peak,
    alphaCutoff: Math.max(0, material.alphaCutoff),
  };
}

export function writeMaterial(
  document: gltf.Document,
  material: Material,
  images: readonly gltf.Texture[],
): gltf.Material {
  const written = document.createMaterial(material.name);
  const values = withinGltfLimits(material);
  for (const [name, row] of PROPERTY_ROWS) {
    // A default is left out, so that it brings in no extension.
    if (isDeepStrictEqual(values[name], defaultOf(row))) continue;
    const owner = ownerOf(document, written, row.gltf);
    if (row.gltf.path) call(owner, ["set", ...wordsOf(row.gltf.path)], values[name]);
  }
  for (const slot of TEXTURE_SLOTS) {
    const texture = material[slot];
    if (!texture) continue;
    const row = MATERIAL_TEXTURES[slot];
    const owner = ownerOf(document, written, row.gltf);
    const words = wordsOf(row.gltf.path);
    call(owner, ["set", ...words], images[texture.image]);
    const info = call<gltf.TextureInfo>(owner, ["get", ...words, "info"]);
    writeSettings(document, info, texture);
    const { colorSpace } = texture;
    if (colorSpace !== row.colorSpace) info.setExtras({ rig3d: { colorSpace } });
  }
  return written;
}
