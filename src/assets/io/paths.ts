// Paths have "/" between folders, wherever the files are kept.
import type { Link } from "../../formats/asset.ts";
import { readableUri } from "../../formats/side-files.ts";

/** A model's patch has the model's file name, then this. */
export const PATCH_SUFFIX = ".patch.json";

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** The path of `relative`, as seen from the folder that `file` is in. */
export function pathBeside(file: string, relative: string): string {
  const parts = file.split("/").slice(0, -1);
  for (const part of relative.split(/[\\/]/)) {
    if (part === ".." && parts.length > 0 && parts[parts.length - 1] !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/** Where a link leads, among files that are named by paths. */
export function linkedPath(from: string, link: Link, target: string): string {
  if (link === "patch") return from + PATCH_SUFFIX;
  return pathBeside(from, link === "uri" ? readableUri(target) : target);
}
