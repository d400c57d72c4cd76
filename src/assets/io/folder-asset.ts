import type { Asset, Follow } from "../../formats/asset.ts";
import { failure } from "../problems.ts";
import { linkedPath } from "./paths.ts";

/** A file among others, as on a disk or in a zip. `read` gives undefined for a missing one. */
export async function folderAsset(
  path: string,
  read: (path: string) => Promise<Uint8Array | undefined>,
): Promise<Asset> {
  const find = async (name: string): Promise<Asset | undefined> => {
    const content = await read(name);
    const follow: Follow = (link, target) => find(linkedPath(name, link, target));
    return content && { name, content, bytes: () => content, follow };
  };
  const asset = await find(path);
  if (!asset) throw failure("file-not-found", { name: path });
  return asset;
}
