import { Gunzip } from "fflate";
import { decodeText, hasMark } from "../core/bytes.ts";
import type { Failure } from "../core/problem.ts";
import { readImageHeader } from "./images/image-header.ts";
import { failure, type ForeignKind } from "./problems.ts";

/** How much of a file is looked at to tell its kind. */
export const HEAD_LENGTH = 4096;

const MARKS: [string, ForeignKind][] = [
  ["Kaydara FBX Binary", "fbx"],
  ["BLENDER", "blend"],
  // Zstandard, with which Blender compresses its files.
  ["\x28\xb5\x2f\xfd", "blend"],
  ["<lz>", "blockbench"],
  ["PK\x03\x04", "archive"],
  ["PK\x05\x06", "archive"],
  ["Rar!\x1a", "archive"],
  ["7z\xbc\xaf", "archive"],
];

const TEXTS: [RegExp, ForeignKind][] = [
  [/^; FBX |^FBXHeaderExtension:/m, "fbx"],
  [/^(v[ \t]+-?[\d.]+[ \t]+-?[\d.]|mtllib )/m, "obj"],
  [/<(!doctype html|html|head|body)[\s>]/i, "web-page"],
];

const OTHER_FORMATS: [RegExp, string][] = [
  [/<COLLADA/, "COLLADA (.dae)"],
  [/^solid\b[^]*facet/, "STL"],
  [/^ply\s+format/, "PLY"],
  [/^PMX /, "MikuMikuDance (.pmx)"],
  [/^(#usda|PXR-USDC)/, "USD"],
  [/^VOX /, "MagicaVoxel (.vox)"],
];

/** Tells a file's kind by its content. For a kind that cannot be read, gives the reason. */
export function sniff(bytes: Uint8Array): "glb" | "json" | Failure | undefined {
  if (hasMark(bytes, "glTF")) return "glb";
  const head = bytes.subarray(0, HEAD_LENGTH);
  const text = decodeText(head).trimStart();
  if (/^[{[]/.test(text)) return "json";
  const kind =
    MARKS.find(([mark]) => hasMark(bytes, mark))?.[1] ??
    gzipKind(head) ??
    (readImageHeader(bytes) && "picture") ??
    TEXTS.find(([pattern]) => pattern.test(text))?.[1];
  if (kind) return failure(`file-is-${kind}`);
  const format = OTHER_FORMATS.find(([pattern]) => pattern.test(text))?.[1];
  return format ? failure("other-format", { format }) : undefined;
}

/** Blender used gzip before version 3. */
function gzipKind(head: Uint8Array): ForeignKind | undefined {
  if (!hasMark(head, "\x1f\x8b\x08")) return undefined;
  let kind: ForeignKind = "archive";
  try {
    new Gunzip((start) => hasMark(start, "BLENDER") && (kind = "blend")).push(head);
  } catch {
    // A damaged archive is still an archive.
  }
  return kind;
}
