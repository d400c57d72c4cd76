import type { Asset } from "../../formats/asset.ts";
import { bytesOf, fileNamed, type SideFile, type Store, type StoredFile } from "../store/store.ts";
import { linkedPath, PATCH_SUFFIX } from "./paths.ts";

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
    bytes: () => bytesOf(file),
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
