import { encodeBase64 } from "../../src/core/base64.ts";
import { hasMark } from "../../src/core/bytes.ts";
import { isRecord } from "../../src/core/records.ts";
import { isDataUrl } from "../../src/formats/data-url.ts";
import { splitGlb } from "../../src/formats/gltf/container/glb.ts";
import { parseJson } from "../../src/formats/json.ts";
import {
  CORE_SLOTS,
  DEFAULT_MATERIAL,
  type ModelImage,
  type Texture,
} from "../../src/model/material.ts";
import type { Model } from "../../src/model/model.ts";
import type { MeshSource } from "../conf-engine/loaded-model.ts";
import { toText } from "../conf-engine/numbers.ts";

const NONE = "None";

/** The key of a fact that `getMaterialInfo` reports. No other menu has such a value. */
export const materialKey = (property: string): string => `material ${property}`;

/** What a file calls the image of one texture. */
interface ImageLabel {
  /** Its position in the file, or -1. */
  readonly index: number;
  readonly name: string;
  readonly file: string;
}

const NO_IMAGE: ImageLabel = { index: -1, name: "", file: "" };

const records = (list: unknown): Record<string, unknown>[] =>
  Array.isArray(list) ? list.map((item) => (isRecord(item) ? item : {})) : [];

const textOf = (value: unknown): string => (typeof value === "string" ? value : "");

/**
 * For each of a readable file's textures. A `Model` leaves out an image that it could not get, but
 * projects find their costumes by these names.
 */
export function readImageLabels(bytes: Uint8Array): ImageLabel[] {
  const root = parseJson(hasMark(bytes, "glTF") ? splitGlb(bytes).json : bytes);
  const { images, textures } = root as Record<string, unknown>;
  const labels = records(images).map(({ name, uri }, index) => ({
    index,
    name: textOf(name),
    file: isDataUrl(textOf(uri)) ? "" : textOf(uri).split("/").pop()!,
  }));
  return records(textures).map((texture) => {
    const holders = [texture, ...records(Object.values(texture.extensions ?? {}))];
    const source = holders.find(({ source }) => typeof source === "number")?.source;
    return labels[source as number] ?? NO_IMAGE;
  });
}

const dataUrlOf = ({ mimeType, bytes }: ModelImage): string =>
  `data:${mimeType};base64,${encodeBase64(bytes)}`;

/** What the blocks report about one material, or about none for -1. */
export function materialFacts(
  { materials, images }: Pick<Model, "materials" | "images">,
  labels: readonly ImageLabel[],
  index: number,
): MeshSource["facts"] {
  const material = materials[index] ?? DEFAULT_MATERIAL;
  const slotName = (texture: Texture | undefined): string | undefined => {
    if (!texture) return undefined;
    const { name, file, index } = labels[texture.filePosition] ?? NO_IMAGE;
    return name || file || (index < 0 ? `Tex_${texture.filePosition}` : `Image_${index}`);
  };
  const main = CORE_SLOTS.map((slot) => material[slot]).find(Boolean);
  const mainName = ({ fileName, filePosition }: Texture): string => {
    const { name, file } = labels[filePosition] ?? NO_IMAGE;
    return name || fileName || file.split(".")[0] || `Texture_${filePosition}`;
  };
  const packed = slotName(material.metallicRoughnessTexture);
  const values = {
    material_name: index < 0 ? NONE : material.fileName || `Mat_${index}`,
    texture_name: main ? mainName(main) : NONE,
    [materialKey("albedo")]: slotName(material.baseColorTexture) ?? toText(material.baseColor),
    [materialKey("metallic")]: packed ?? material.metallic,
    [materialKey("roughness")]: packed ?? material.roughness,
    [materialKey("pbrTex")]: packed ?? NONE,
    [materialKey("normal")]: slotName(material.normalTexture) ?? NONE,
    [materialKey("emissive")]: slotName(material.emissiveTexture) ?? toText(material.emissive),
  };
  const facts = new Map(Object.entries(values).map(([key, value]) => [key, () => value]));
  const image: ModelImage | undefined = images[material.baseColorTexture?.image ?? -1];
  let url: string | undefined;
  return facts.set("texture_data", () => (url ??= image ? dataUrlOf(image) : ""));
}
