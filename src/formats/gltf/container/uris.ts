import { isRecord } from "../../../core/records.ts";
import { isDataUrl } from "../../data-url.ts";
import type { ModelFile } from "../../model-file.ts";
import { parseGlb } from "./glb.ts";

/** The files that a glTF names. Nothing is checked, so that a damaged one has them too. */
export const gltfUris = ({ buffers, images }: Record<string, unknown>): string[] =>
  [buffers, images]
    .flat()
    .map((entry) => isRecord(entry) && entry.uri)
    .filter((uri): uri is string => typeof uri === "string" && !isDataUrl(uri));

export const glbUris = ({ bytes }: ModelFile): string[] => gltfUris(parseGlb(bytes).json);
