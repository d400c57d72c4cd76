import { Failure } from "../../core/problem.ts";
import { findFile, noStoredFile, readStore, type Store } from "../store/store.ts";
import { loneAsset } from "./asset.ts";
import { openSource, type SourceIo } from "./source.ts";
import { storedAsset } from "./stored-asset.ts";
import { webAsset, type WebAsset } from "./web-asset.ts";

const URL_START = /^\s*(https?|blob):/i;
const FILE_NAME = /^(?!\s*data:).{1,500}\.(glb|gltf|vrm|json)\s*$/i;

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
  if (URL_START.test(source)) return webAsset(source, io);

  const unknownName = (): Error => (usable ? noStoredFile(store, source, "model") : store);
  if (FILE_NAME.test(source)) throw unknownName();
  const hasFiles = !usable || store.files.length > 0;
  return loneAsset("", source, async () => {
    try {
      return (await openSource(source, io)).bytes;
    } catch (error) {
      throw hasFiles && (error as Failure).code === "not-a-model-source" ? unknownName() : error;
    }
  });
}
