import { decodeBase64 } from "../../core/base64.ts";
import { memoize } from "../../core/memoize.ts";
import type { Asset } from "../../formats/asset.ts";
import { bytesOf, fileNamed, type SideFile, type Store, type StoredFile } from "../store/store.ts";
import { linkedPath, PATCH_SUFFIX } from "./paths.ts";

/** The pieces of a kit load one after another, and need not each decode the picture they share. */
const decoderOf = memoize((_store: Store): typeof decodeBase64 => {
  const decoded = new Map<string, WeakRef<Uint8Array>>();
  return (part) => {
    const bytes = decoded.get(part)?.deref() ?? decodeBase64(part);
    if (bytes) decoded.set(part, new WeakRef(bytes));
    return bytes;
  };
});

/** A stored file. What it names is looked for among its own side files, then in the whole store. */
export const storedAsset = (store: Store, file: StoredFile): Asset => assetOf(store, file, file);

function assetOf(store: Store, owner: StoredFile, file: SideFile): Asset {
  const inStore = (name: string): Asset | undefined => {
    const found = fileNamed(store, name);
    return found && storedAsset(store, found);
  };
  return {
    // Two owners may each have a side file of one name.
    name: file === owner ? file.name : `${owner.name}/${file.name}`,
    content: file.data,
    bytes: () => bytesOf(file, decoderOf(store)),
    async follow(link, target) {
      if (link === "patch" && file === owner) return inStore(file.name + PATCH_SUFFIX);
      const path = linkedPath(file === owner ? "" : file.name, link, target);
      const own = owner.sideFiles?.find(({ name }) => name === path);
      return own
        ? assetOf(store, owner, own)
        : (inStore(path) ?? inStore(link === "path" ? target : path));
    },
  };
}
