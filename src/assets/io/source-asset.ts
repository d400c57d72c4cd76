import { Failure } from "../../core/problem.ts";
import { isDataUrl } from "../../formats/data-url.ts";
import { findByEnding } from "../../formats/file-type.ts";
import { MODEL_FORMATS } from "../../formats/model-formats.ts";
import { findFile, MAX_NAME_LENGTH, noStoredFile, readStore, type Store } from "../store/store.ts";
import type { SourceIo } from "./download.ts";
import { openSource } from "./source.ts";
import { storedAsset } from "./stored-asset.ts";
import { isWebAddress, webAsset, type WebAsset } from "./web-asset.ts";

export const isFileName = (source: string): boolean =>
  source.length <= MAX_NAME_LENGTH &&
  !isDataUrl(source.trim()) &&
  findByEnding(MODEL_FORMATS, source.trim()) !== undefined;

function storeOrFailure(stored: unknown): Store | Failure {
  try {
    return readStore(stored);
  } catch (error) {
    return error as Failure;
  }
}

/**
 * The file that a block's SOURCE stands for. `stored` is the project's store, unchecked: one that
 * cannot be read matters only if SOURCE turns out to be a name.
 */
export async function sourceAsset(
  source: string,
  stored: unknown,
  io: SourceIo,
): Promise<WebAsset> {
  const store = storeOrFailure(stored);
  const usable = !(store instanceof Failure);
  const file = usable && findFile(store, source, "model");
  if (file) return storedAsset(store, file);
  if (isWebAddress(source)) return webAsset(source, io);

  const unknownName = (): Error => (usable ? noStoredFile(store, source, "model") : store);
  if (isFileName(source)) throw unknownName();
  const hasFiles = !usable || store.files.length > 0;
  const bytes = async (): Promise<Uint8Array> => {
    try {
      return (await openSource(source, io)).bytes;
    } catch (error) {
      throw hasFiles && (error as Failure).code === "not-a-model-source" ? unknownName() : error;
    }
  };
  return { name: "", content: source, bytes };
}
