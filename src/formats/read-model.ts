import { isRecord } from "../core/records.ts";
import type { Model } from "../model/model.ts";
import { isFlat, readFlat } from "./flat/read-flat.ts";
import { splitGlb } from "./gltf/container/glb.ts";
import { readGltf } from "./gltf/read-gltf.ts";
import { parseJson } from "./json.ts";
import { checkLimit } from "./limits.ts";
import type { ModelFile } from "./model-file.ts";
import { failure } from "./problems.ts";
import { sniff } from "./sniff.ts";

/** Reads a GLB, VRM, glTF or flat JSON file, as its content says. Rejects with a `Failure`. */
export async function readModel(file: ModelFile): Promise<Model> {
  const { bytes } = file;
  if (bytes.length === 0) throw failure("empty-file");
  checkLimit("bytes", bytes.length);
  const kind = sniff(bytes) ?? failure("unknown-format");
  if (typeof kind !== "string") throw kind;
  const { json, binary } = kind === "glb" ? splitGlb(bytes) : { json: bytes, binary: undefined };
  const root = parseJson(json);
  if (!isRecord(root)) throw failure("json-is-not-a-model");
  if (kind === "glb" || "asset" in root || "bufferViews" in root)
    return readGltf(root, file, binary);
  if (isFlat(root)) return readFlat(root);
  if (isBlockbenchProject(root)) throw failure("file-is-blockbench");
  throw failure("json-is-not-a-model");
}

function isBlockbenchProject(root: Record<string, unknown>): boolean {
  return (isRecord(root.meta) && "model_format" in root.meta) || "minecraft:geometry" in root;
}
