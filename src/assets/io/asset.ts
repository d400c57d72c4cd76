import { readableUri } from "../../formats/gltf/container/side-files.ts";
import { pathBeside } from "../patch/apply-patch.ts";
import { PATCH_SUFFIX } from "../patch/parse-patch.ts";
import { failure } from "../problems.ts";

/** How one file leads to another: by a URI in a model, by a path in a patch, or as its patch. */
export type Link = "uri" | "path" | "patch";

/** A file, wherever it is kept. */
export interface Asset {
  /** A path, a URL or a stored name. */
  readonly name: string;
  /** The bytes, or text that stands for them: equal content means equal bytes. */
  readonly content: string | Uint8Array;
  bytes(): Uint8Array | Promise<Uint8Array>;
  /** True for a file with no folder around it, such as a data URL. */
  readonly alone?: boolean;
  /** Undefined if there is no such file. */
  follow(link: Link, target: string): Promise<Asset | undefined>;
}

/** Reads by a path with "/". Gives undefined for a file that does not exist. */
export type ReadFile = (path: string) => Promise<Uint8Array | undefined>;

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Where a link leads, among files that are named by paths. */
export function linkedPath(from: string, link: Link, target: string): string {
  if (link === "patch") return from + PATCH_SUFFIX;
  return pathBeside(from, link === "uri" ? readableUri(target) : target);
}

async function findInFolder(name: string, read: ReadFile): Promise<Asset | undefined> {
  const content = await read(name);
  const follow: Asset["follow"] = (link, target) =>
    findInFolder(linkedPath(name, link, target), read);
  return content && { name, content, bytes: () => content, follow };
}

/** A file among others, as on a disk or in a zip. */
export async function folderAsset(path: string, read: ReadFile): Promise<Asset> {
  const asset = await findInFolder(path, read);
  if (!asset) throw failure("file-not-found", { name: path });
  return asset;
}

/** A file that leads to no others. */
export const loneAsset = (
  name: string,
  content: Asset["content"],
  bytes: Asset["bytes"],
): Asset => ({ name, content, bytes, alone: true, follow: async () => undefined });
