import { decodeBase64 } from "../../core/base64.ts";
import { joinBytes } from "../../core/bytes.ts";
import type { Vector3 } from "../../core/math.ts";
import type { Material } from "../../model/material.ts";
import {
  type ClassicMaterial,
  type MapRole,
  phongRoughness,
  type TextureMap,
  toMaterial,
} from "../polygons/classic-material.ts";
import type { Reading } from "../polygons/reading.ts";
import type { TextureFiles } from "../polygons/texture-files.ts";
import { type FbxDocument, type FbxObject, objectsOf } from "./container/document.ts";
import { asText, childOf, textOf } from "./container/record.ts";

export interface FbxMaterial {
  readonly position: number;
  readonly material: Material;
  /** The UV sets that its textures' `uvSet`s stand for. */
  readonly uvNames: readonly string[];
  readonly hasColorTexture: boolean;
}

/**
 * The properties that a texture is connected to, without the "Maya|" or "3dsMax|main|" before
 * them: FBX's own, then those of Maya's and 3ds Max's physical materials.
 */
const MAP_PROPERTIES: [MapRole, RegExp][] = [
  ["color", /^(DiffuseColor|baseColor|TEX_color_map|base_?color_?map)$/i],
  ["opacity", /^(TransparentColor|TransparencyFactor|opacity|(opacity|cutout)_map)$/i],
  ["normal", /^(NormalMap|normalCamera|TEX_normal_map|norm(al)?_?map)$/i],
  ["bump", /^(Bump|bump_map)$/i],
  ["emissive", /^(EmissiveColor|emissionColor|TEX_emissive_map|emi(t_color_|ssion)map)$/i],
  ["roughness", /^(specularRoughness|(TEX_)?roughness_map)$/i],
  ["metallic", /^(metalness|TEX_metallic_map|metalness_map)$/i],
  ["occlusion", /^((TEX_)?ao_map|ambientOcclusionMap)$/i],
];
/** Blender puts its physical maps on these two. */
const BLENDER_MAP_PROPERTIES: [MapRole, RegExp][] = [
  ["roughness", /^ShininessExponent$/],
  ["metallic", /^ReflectionFactor$/],
];

const lastPart = (property: string): string => property.slice(property.lastIndexOf("|") + 1);
const mean = ([red, green, blue]: Vector3): number => (red + green + blue) / 3;

const pathsOf = ({ record }: FbxObject): string[] =>
  ["RelativeFilename", "FileName", "Filename"].map((key) => textOf(record, key)).filter(Boolean);

/** The bytes of an embedded picture. The ASCII form has them as pieces of base64. */
function contentOf({ record }: FbxObject): Uint8Array | undefined {
  const values = childOf(record, "Content")?.values ?? [];
  if (values[0] instanceof Uint8Array) return values[0].length > 0 ? values[0] : undefined;
  const pieces = values.map((value) => decodeBase64(asText(value)) ?? new Uint8Array(0));
  const content = joinBytes(pieces);
  return content.length > 0 ? content : undefined;
}

export class MaterialReader {
  /** Of several videos for one picture, only the first holds it. So they are found by path. */
  private readonly embedded = new Map<FbxObject | string, Uint8Array>();

  constructor(
    private readonly document: FbxDocument,
    private readonly reading: Reading,
  ) {
    for (const video of objectsOf(document, "Video")) {
      const content = contentOf(video);
      if (content) for (const key of [video, ...pathsOf(video)]) this.embedded.set(key, content);
    }
  }

  async read(object: FbxObject, position: number, files: TextureFiles): Promise<FbxMaterial> {
    const uvNames: string[] = [];
    const maps = this.maps(object, uvNames);
    const material = await toMaterial({ ...this.values(object), maps }, files, this.reading);
    const hasColorTexture = material.baseColorTexture !== undefined;
    return { position, material, uvNames, hasColorTexture };
  }

  private values(object: FbxObject): Omit<ClassicMaterial, "maps"> {
    const physical = new Map<string, string>();
    for (const name of object.own.keys()) {
      if (name.includes("|")) physical.set(lastPart(name).replace(/_/g, "").toLowerCase(), name);
    }
    const number = (...names: string[]): number | undefined => {
      const name = names.map((each) => physical.get(each)).find(Boolean);
      return name ? object.number(name, 0) : undefined;
    };
    const scaled = (color: string, factor: string, fallback: number): Vector3 => {
      const [red, green, blue] = object.vector(color, fallback);
      const by = object.number(factor, 1);
      return [red * by, green * by, blue * by];
    };

    const { isFromBlender } = this.document;
    const shininess = object.number("ShininessExponent", object.number("Shininess", 20));
    const isMatte =
      /lambert/i.test(textOf(object.record, "ShadingModel")) ||
      mean(scaled("SpecularColor", "SpecularFactor", 0.2)) <= 0;
    const classicRoughness = isMatte ? 1 : phongRoughness(shininess);
    const gloss = number("glossiness");
    const roughness = number("specularroughness", "roughness") ?? (gloss && 1 - gloss);
    const baseColor = physical.get("basecolor");
    const transparency =
      mean(object.vector("TransparentColor", 0)) * object.number("TransparencyFactor", 0);
    return {
      name: object.name,
      color: baseColor ? object.vector(baseColor, 1) : scaled("DiffuseColor", "DiffuseFactor", 0.8),
      opacity: object.own.has("Opacity") ? object.number("Opacity", 1) : 1 - transparency,
      emissive: scaled("EmissiveColor", "EmissiveFactor", 0),
      roughness: isFromBlender
        ? 1 - Math.sqrt(Math.max(0, shininess)) / 10
        : number("roughnessinv")
          ? 1 - (roughness ?? 0)
          : (roughness ?? classicRoughness),
      // Other tools write a reflection factor for every material, skin and cloth included.
      metallic: isFromBlender
        ? object.number("ReflectionFactor", 0)
        : (number("metalness", "metallic") ?? 0),
    };
  }

  private maps(object: FbxObject, uvNames: string[]): ClassicMaterial["maps"] {
    const roles = [
      ...MAP_PROPERTIES,
      ...(this.document.isFromBlender ? BLENDER_MAP_PROPERTIES : []),
    ];
    const maps: Partial<Record<MapRole, TextureMap>> = {};
    for (const { object: source, property } of object.sources) {
      const role = roles.find(([, pattern]) => pattern.test(lastPart(property)))?.[0];
      const texture = role && !maps[role] && this.fileTexture(source);
      if (!texture) continue;
      const uvName = texture.text("UVSet");
      if (!uvNames.includes(uvName)) {
        if (uvNames.length < 2) uvNames.push(uvName);
        else this.reading.repairs.note("uv-set-dropped", object.name);
      }
      maps[role] = this.map(texture, Math.max(0, uvNames.indexOf(uvName)));
    }
    return maps;
  }

  /** Layered textures and shader nodes lead to their first picture. */
  private fileTexture(object: FbxObject): FbxObject | undefined {
    const found = new Set([object]);
    for (const texture of found) {
      if (!texture.kind.endsWith("Texture")) continue;
      this.reading.budget.spend("unpackedBytes", texture.sources.length * 100);
      if (pathsOf(texture).length > 0 || texture.sourcesOf("Video").length > 0) return texture;
      for (const source of texture.sources) found.add(source.object);
    }
    return undefined;
  }

  private map(texture: FbxObject, uvSet: number): TextureMap {
    const videos = texture.sourcesOf("Video").slice(0, 1);
    const paths = [texture, ...videos].flatMap(pathsOf);
    const content = [...videos, ...paths].map((key) => this.embedded.get(key)).find(Boolean);
    const [offset, scale] = [texture.vector("Translation", 0), texture.vector("Scaling", 1)];
    return {
      name: texture.name,
      paths,
      content,
      uvSet,
      clampsU: texture.number("WrapModeU", 0) === 1,
      clampsV: texture.number("WrapModeV", 0) === 1,
      offset: [offset[0], offset[1]],
      scale: [scale[0], scale[1]],
      rotation: (texture.number("Rotation", 0, 2) * Math.PI) / 180,
    };
  }
}
