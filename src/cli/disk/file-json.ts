import { createHash } from "node:crypto";
import { hasMark } from "../../core/bytes.ts";
import { isRecord } from "../../core/records.ts";
import { splitGlb } from "../../formats/gltf/container/glb.ts";
import { parseJson } from "../../formats/json.ts";

export type Json = Record<string, unknown>;

export const recordOf = (value: unknown): Json => (isRecord(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const textsOf = (values: unknown[]): string[] =>
  values.filter((value) => typeof value === "string");

/** A model's or a patch's JSON, unchecked, for what a `Model` leaves out. Empty if it has none. */
export function jsonOf(bytes: Uint8Array): Json {
  try {
    return recordOf(parseJson(hasMark(bytes, "glTF") ? splitGlb(bytes).json : bytes));
  } catch {
    return {};
  }
}

export const hashOf = (bytes: Uint8Array): string =>
  createHash("sha256").update(bytes).digest("hex");

/** What a packed or unpacked model keeps of its source's `asset`. */
export interface Origin {
  readonly copyright?: string;
  /** Sketchfab puts the author and licence here. `rig3d.patch` is the hash of a packed-in patch. */
  readonly extras?: Json;
}

export function originOf(model: Json, patch?: Uint8Array): Origin {
  const { copyright, extras } = recordOf(model.asset);
  const kept = { ...recordOf(extras), ...(patch && { rig3d: { patch: hashOf(patch) } }) };
  return {
    ...(typeof copyright === "string" && { copyright }),
    ...(Object.keys(kept).length > 0 && { extras: kept }),
  };
}
