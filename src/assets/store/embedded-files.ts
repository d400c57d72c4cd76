// Where a model file holds other files, such as its pictures. A wrong answer can only cost room,
// since the parts that a file is cut into always join up to the same bytes.
import { hasMark, viewOf } from "../../core/bytes.ts";
import { Failure } from "../../core/problem.ts";
import { isRecord } from "../../core/records.ts";
import { parseGlb } from "../../formats/gltf/container/glb.ts";

export type ByteRange = readonly [start: number, end: number];

function glbImages(bytes: Uint8Array): ByteRange[] {
  const { json, binary } = parseGlb(bytes);
  const { images, bufferViews } = json;
  if (!binary || !Array.isArray(images) || !Array.isArray(bufferViews)) return [];
  return images.flatMap((image): ByteRange[] => {
    const view: unknown = Number.isInteger(image?.bufferView) && bufferViews[image.bufferView];
    if (!isRecord(view)) return [];
    const { byteOffset = 0, byteLength } = view;
    if (typeof byteOffset !== "number" || typeof byteLength !== "number") return [];
    const start = binary.byteOffset - bytes.byteOffset + byteOffset;
    return [[start, start + byteLength]];
  });
}

/** A node's name with its length, then the type of a raw property. The data's length follows. */
const FBX_CONTENT = "\x07ContentR";

function fbxContents(bytes: Uint8Array): ByteRange[] {
  const ranges: ByteRange[] = [];
  for (let at = 0; (at = bytes.indexOf(FBX_CONTENT.charCodeAt(0), at + 1)) > 0;) {
    const start = at + FBX_CONTENT.length + 4;
    if (start > bytes.length || !hasMark(bytes, FBX_CONTENT, at)) continue;
    ranges.push([start, start + viewOf(bytes).getUint32(start - 4, true)]);
  }
  return ranges;
}

const QUOTE = 34;

/** Text formats hold a file as a string of base64. */
function longStrings(bytes: Uint8Array, minSize: number): ByteRange[] {
  const ranges: ByteRange[] = [];
  for (let start = 0, end; (end = bytes.indexOf(QUOTE, start)) >= 0; start = end + 1) {
    if (end - start < minSize) continue;
    const head = String.fromCharCode(...bytes.subarray(start, start + 64));
    if (/^(data:|[\w+/]{64})/.test(head)) ranges.push([start, end]);
  }
  return ranges;
}

const FINDERS = [
  { mark: "glTF", find: glbImages },
  { mark: "Kaydara", find: fbxContents },
  { mark: "{", find: longStrings },
  { mark: "; FBX", find: longStrings },
];

/** Tells from a file's first 12 bytes whether the rest is worth decoding. */
export const mayEmbedFiles = (head: Uint8Array): boolean =>
  FINDERS.some(({ mark }) => hasMark(head, mark));

/** The ranges of at least `minSize` bytes, in order. They lie within the file and do not overlap. */
export function embeddedFiles(bytes: Uint8Array, minSize: number): ByteRange[] {
  let found: ByteRange[] = [];
  try {
    found = FINDERS.find(({ mark }) => hasMark(bytes, mark))?.find(bytes, minSize) ?? [];
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
  }
  const ranges: ByteRange[] = [];
  let free = 0;
  for (const [start, end] of found.sort(([a], [b]) => a - b)) {
    const isWhole = Number.isInteger(start) && Number.isInteger(end);
    if (!isWhole || start < free || end > bytes.length || end - start < minSize) continue;
    ranges.push([start, end]);
    free = end;
  }
  return ranges;
}
