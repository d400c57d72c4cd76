import type { Asset, Follow, Link } from "../formats/asset.ts";
import { sameBytes, SplitBytes } from "./split-bytes.ts";

/** Everything that was read to compile a model. */
export interface DependencyManifest {
  readonly name: string;
  readonly content: Asset["content"] | SplitBytes;
  readonly dependencies: Dependency[];
}

interface Dependency {
  readonly link: Link;
  readonly target: string;
  /** Absent for a file that was missing, since its arrival would change the model. */
  found?: DependencyManifest;
}

/** The same asset, which now writes down where it is followed. */
export function recorded(original: Asset): { asset: Asset; manifest: DependencyManifest } {
  const manifest: DependencyManifest = {
    name: original.name,
    content: original.content,
    dependencies: [],
  };
  // A file with no folder has no patch, but the same content from elsewhere may have one.
  if (!original.follow) manifest.dependencies.push({ link: "patch", target: "" });
  const follow: Follow = async (link, target) => {
    const dependency: Dependency = { link, target };
    manifest.dependencies.push(dependency);
    const found = await original.follow?.(link, target);
    const next = found && recorded(found);
    dependency.found = next?.manifest;
    return next?.asset;
  };
  return { asset: { ...original, follow: original.follow && follow }, manifest };
}

/** Comparing is exact, and unlike a hash costs the first load nothing. */
export function sameContent(
  first: DependencyManifest["content"],
  second: Asset["content"],
): boolean {
  if (first instanceof SplitBytes) return ArrayBuffer.isView(second) && first.equals(second);
  if (typeof first === "string" || typeof second === "string") return first === second;
  if (ArrayBuffer.isView(first) && ArrayBuffer.isView(second)) return sameBytes(first, second);
  return first.length === second.length && first.every((part, at) => part === second[at]);
}

/** The same manifest, without its own copies of bytes that are held elsewhere. */
export function sharingBytes(
  { name, content, dependencies }: DependencyManifest,
  shared: readonly Uint8Array[],
): DependencyManifest {
  return {
    name,
    content: (ArrayBuffer.isView(content) && SplitBytes.around(content, shared)) || content,
    dependencies: dependencies.map((each) => ({
      ...each,
      found: each.found && sharingBytes(each.found, shared),
    })),
  };
}

/** As many requests as a browser sends to one server. */
const AT_ONCE = 6;

async function dependencyMatches(
  { link, target, found }: Dependency,
  asset: Asset,
): Promise<boolean> {
  const now = await asset.follow?.(link, target).catch(() => null);
  // What could not be read is left to the compiler, which says why.
  if (now === null) return false;
  if (!found || !now) return !found && !now;
  // A patch's name is in its warnings.
  return (link !== "patch" || found.name === now.name) && matches(found, now);
}

/** Whether compiling `asset` would read just what the manifest lists. Nothing is decoded. */
export async function matches(
  { content, dependencies }: DependencyManifest,
  asset: Asset,
): Promise<boolean> {
  if (!sameContent(content, asset.content)) return false;
  for (let at = 0; at < dependencies.length; at += AT_ONCE) {
    const checks = dependencies
      .slice(at, at + AT_ONCE)
      .map((dependency) => dependencyMatches(dependency, asset));
    if ((await Promise.all(checks)).includes(false)) return false;
  }
  return true;
}
