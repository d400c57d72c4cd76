import {
  filesOfKind,
  modelFiles,
  readStore,
  savedStore,
  type Store,
  STORE_KEY,
} from "../../../src/assets/store/store.ts";
import { isRecord } from "../../../src/core/records.ts";

/** Whatever the open project has under Rig3D's key. TurboWarp replaces it, so read it on use. */
export const storedValue = (runtime: VM.Runtime): unknown => runtime.extensionStorage?.[STORE_KEY];

/** Throws a `Failure` for a store that is damaged or too new. */
export const projectStore = (runtime: VM.Runtime): Store => readStore(storedValue(runtime));

/** The store, or an empty one where it cannot be read. Never save a change of this. */
export function storeToList(runtime: VM.Runtime): Store {
  try {
    return projectStore(runtime);
  } catch {
    return readStore(undefined);
  }
}

export function saveStore(runtime: VM.Runtime, store: Store): void {
  if (!isRecord(runtime.extensionStorage)) runtime.extensionStorage = {};
  runtime.extensionStorage[STORE_KEY] = savedStore(store);
  runtime.emitProjectChanged();
}

/** The stored models, then the stored images. */
export function storedFileNames({ runtime }: { runtime: VM.Runtime }): string[] {
  const store = storeToList(runtime);
  return [...modelFiles(store), ...filesOfKind(store, "image")].map(({ name }) => name);
}
