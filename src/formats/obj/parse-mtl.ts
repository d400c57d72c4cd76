import { decodeText } from "../../core/bytes.ts";
import type { Vector3 } from "../../core/math.ts";
import { checkLimit } from "../limits.ts";
import {
  type ClassicMaterial,
  type MapRole,
  phongRoughness,
  type TextureMap,
} from "../polygons/classic-material.ts";
import { Statements } from "./statements.ts";

/** The first keyword that a material has counts. */
const MAP_KEYWORDS: [MapRole, ...string[]][] = [
  ["color", "map_kd"],
  ["opacity", "map_d"],
  ["normal", "norm", "map_norm", "map_kn"],
  ["bump", "map_bump", "bump"],
  ["emissive", "map_ke"],
  ["roughness", "map_pr"],
  ["metallic", "map_pm"],
];
/** Blender's bump maps are always normal maps, and it keeps roughness and metal in these two. */
const BLENDER_MAP_KEYWORDS: typeof MAP_KEYWORDS = [
  ["normal", "map_bump"],
  ["roughness", "map_ns"],
  ["metallic", "map_refl"],
];

/** An option before a map's file name: one that takes a word, or one that takes numbers. */
const OPTION =
  /^-(?:(blend[uv]|cc|clamp|imfchan|type|colorspace)\s+(\S+)|(bm|boost|mm|texres|[ost])((?:\s+[-+.\d][-+.,\de]*(?=\s)){1,3}))\s+/i;

/** A material's statements by keyword, in lower case. */
type Entry = Map<string, string>;

const numbersIn = (text = ""): number[] =>
  text.split(/\s+/).flatMap((word) => {
    const number = parseFloat(word.replace(",", "."));
    return Number.isFinite(number) ? number : [];
  });

/** `folder` is the library's own, from which its paths start. */
export function parseMtl(bytes: Uint8Array, folder: string): ClassicMaterial[] {
  const isFromBlender = /^#.*Blender/.test(decodeText(bytes.subarray(0, 100)));
  const statements = new Statements(bytes);
  const entries = new Map<string, Entry>();
  let entry: Entry | undefined;
  for (let keyword; (keyword = statements.next()?.toLowerCase()) !== undefined;) {
    if (keyword === "newmtl") {
      checkLimit("materials", entries.set(statements.rest(), (entry = new Map())).size);
    } else if (entry && entry.size < 100) entry.set(keyword, statements.rest());
  }
  return Array.from(entries, ([name, own]) => describe(name, own, folder, isFromBlender));
}

function describe(
  name: string,
  entry: Entry,
  folder: string,
  isFromBlender: boolean,
): ClassicMaterial {
  const numbers = (keyword: string): (number | undefined)[] => numbersIn(entry.get(keyword));
  const color = (keyword: string, fallback: number): Vector3 => {
    const [red = fallback, green = red, blue = red] = numbers(keyword);
    return [red, green, blue];
  };
  const maps: Partial<Record<MapRole, TextureMap & { strength?: number }>> = {};
  for (const [role, ...keywords] of [
    ...MAP_KEYWORDS,
    ...(isFromBlender ? BLENDER_MAP_KEYWORDS : []),
  ]) {
    const line = keywords.map((keyword) => entry.get(keyword)).find(Boolean);
    if (line) maps[role] ||= readMap(line, folder);
  }

  const [exponent = 0] = numbers("ns");
  const isMatte = !color("ks", 0).some(Boolean) || (numbers("illum")[0] ?? 2) < 2;
  const classicRoughness = isMatte ? 1 : phongRoughness(exponent);
  const blenderRoughness = 1 - Math.sqrt(Math.max(0, exponent) / 1000);
  return {
    name,
    color: color("kd", 1),
    opacity: numbers("d")[0] ?? 1 - (numbers("tr")[0] ?? 0),
    emissive: color("ke", 0),
    roughness: numbers("pr")[0] ?? (isFromBlender ? blenderRoughness : classicRoughness),
    metallic: numbers("pm")[0] ?? 0,
    normalScale: (maps.normal ?? maps.bump)?.strength,
    // Blockbench and Minecraft's exporters count on it.
    cutsOut: true,
    maps,
  };
}

function readMap(line: string, folder: string): TextureMap & { strength?: number } {
  const options = new Map<string, string>();
  let rest = line;
  for (let option, count = 0; count < 20 && (option = OPTION.exec(rest)); count++) {
    options.set((option[1] ?? option[3]).toLowerCase(), option[2] ?? option[4]);
    rest = rest.slice(option[0].length);
  }
  const path = rest.replace(/^"(.*)"$/, "$1");
  const [offsetU = 0, offsetV = 0] = numbersIn(options.get("o"));
  const [scaleU = 1, scaleV = 1] = numbersIn(options.get("s"));
  const clamps = options.get("clamp") === "on";
  return {
    name: "",
    paths: folder ? [folder + path, path] : [path],
    uvSet: 0,
    clampsU: clamps,
    clampsV: clamps,
    offset: [offsetU, offsetV],
    scale: [scaleU, scaleV],
    rotation: 0,
    strength: numbersIn(options.get("bm"))[0],
  };
}
