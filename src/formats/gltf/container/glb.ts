import { hasMark, viewOf } from "../../../core/bytes.ts";
import { parseModelJson } from "../../json.ts";
import { failure } from "../../problems.ts";

const HEADER = 12;
const CHUNK_HEADER = 8;

/** Finds a GLB's two chunks. Chunks of other types, and bytes after the end, are skipped. */
export function splitGlb(bytes: Uint8Array): { json: Uint8Array; binary?: Uint8Array } {
  const { length } = bytes;
  const cutShort = (expected: number): Error => failure("file-cut-short", { length, expected });
  if (length < HEADER) throw cutShort(HEADER + CHUNK_HEADER);
  const view = viewOf(bytes);
  const version = view.getUint32(4, true);
  if (version !== 2) throw failure("gltf-version", { version: `${version}.0` });
  const declared = view.getUint32(8, true);
  if (declared > length) throw cutShort(declared);

  let json: Uint8Array | undefined;
  let binary: Uint8Array | undefined;
  for (let at = HEADER; at + CHUNK_HEADER <= declared && !(json && binary);) {
    const start = at + CHUNK_HEADER;
    const end = start + view.getUint32(at, true);
    if (end > length) throw cutShort(end);
    if (hasMark(bytes, "JSON", at + 4)) json ??= bytes.subarray(start, end);
    if (hasMark(bytes, "BIN\0", at + 4)) binary ??= bytes.subarray(start, end);
    at = end;
  }
  if (!json) throw failure("missing-field", { where: "JSON" });
  return { json, binary };
}

export function parseGlb(bytes: Uint8Array): {
  json: Record<string, unknown>;
  binary?: Uint8Array;
} {
  const { json, binary } = splitGlb(bytes);
  return { json: parseModelJson(json, { endings: [".glb"] }), binary };
}
