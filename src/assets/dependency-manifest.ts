import type { Asset, Follow, Link } from "../formats/asset.ts";

/** Everything that was read to compile a model. */
export interface DependencyManifest {
  readonly name: string;
  readonly content: Asset["content"];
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
export function sameContent(first: Asset["content"], second: Asset["content"]): boolean {
  if (typeof first === "string" || typeof second === "string") return first === second;
  if (first.length !== second.length) return false;
  if (!ArrayBuffer.isView(first) || !ArrayBuffer.isView(second))
    return first.every((part, at) => part === second[at]);
  const [one, other] = [first, second].map(
    (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
  );
  let at = 0;
  for (; at + 4 <= first.length; at += 4) if (one.getInt32(at) !== other.getInt32(at)) return false;
  for (; at < first.length; at++) if (first[at] !== second[at]) return false;
  return true;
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
