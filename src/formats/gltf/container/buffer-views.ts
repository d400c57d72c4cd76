import { isDataUrl } from "../../data-url.ts";
import { type Budget, checkLimit } from "../../limits.ts";
import { failure } from "../../problems.ts";
import { WEB_PAGE } from "../../refused-formats.ts";
import { readableUri, type SideFiles } from "../../side-files.ts";
import { findText } from "../../signature.ts";
import { type MeshoptDecode, meshoptOf, startMeshopt } from "../extensions/meshopt.ts";
import type { Entry } from "./entry.ts";

export interface BufferView {
  /** 0 if the elements are packed tightly. */
  readonly stride: number;
  /** Possibly part of the caller's file: never to be written into or kept. */
  bytes(): Uint8Array;
}

/** The `length` bytes at an entry's `byteOffset`, refused if they are not all there. */
export function rangeOf(entry: Entry, bytes: Uint8Array, length: number): Uint8Array {
  const start = entry.whole("byteOffset", 0);
  const needed = start + length;
  if (needed <= bytes.length) return bytes.subarray(start, needed);
  throw failure("data-out-of-range", { where: entry.where(), needed, length: bytes.length });
}

/** Loads the buffers that views use, which leaves out meshopt's uncompressed fallbacks. */
export async function loadBufferViews(
  root: Entry,
  binary: Uint8Array | undefined,
  sideFiles: SideFiles,
  budget: Budget,
): Promise<BufferView[]> {
  const buffers = root.children("buffers");
  const views = root.children("bufferViews").map((entry) => {
    const packed = meshoptOf(entry);
    return { entry, packed, buffer: (packed ?? entry).pick("buffer", buffers) };
  });
  const used = [...new Set(views.map(({ buffer }) => buffer))];
  checkLimit("images", used.length);
  const loaded: Uint8Array[] = [];
  await Promise.all(
    used.map(async (buffer) => (loaded[buffer.position] = await load(buffer, binary, sideFiles))),
  );
  let decode: MeshoptDecode;
  if (views.some(({ packed }) => packed)) decode = await startMeshopt();

  return views.map(({ entry, packed, buffer }) => {
    let bytes: Uint8Array | undefined;
    const read = (): Uint8Array => {
      const stored = packed ?? entry;
      const range = rangeOf(stored, loaded[buffer.position], stored.whole("byteLength"));
      return packed ? decode(packed, range, budget) : range;
    };
    return { stride: entry.whole("byteStride", 0), bytes: () => (bytes ??= read()) };
  });
}

async function load(
  buffer: Entry,
  binary: Uint8Array | undefined,
  sideFiles: SideFiles,
): Promise<Uint8Array> {
  const { uri } = buffer.json;
  if (!uri && binary && buffer.position === 0) return binary;
  if (typeof uri !== "string" || uri === "") throw buffer.refuse("uri");
  const bytes = await sideFiles.get(uri);
  if (!isDataUrl(uri) && bytes.length !== buffer.json.byteLength) {
    // Many servers answer for a missing file with a page, and call it a success.
    if (findText([WEB_PAGE], bytes)) throw failure("side-file-missing", { uri: readableUri(uri) });
  }
  return bytes;
}
