// The real Simple3D is on no package registry, so tests keep a copy from the gallery in a cache.
import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { SIMPLE3D_URL, simple3DVocabulary } from "../sb3/simple3d-blocks.ts";

export { SIMPLE3D_URL };
export const SIMPLE3D_ID = simple3DVocabulary.id;

export function simple3DPath(env = process.env): string {
  const cache = env.RIG3D_CACHE || join(env.XDG_CACHE_HOME || join(homedir(), ".cache"), "rig3d");
  return join(cache, "simple3D.js");
}

export const hasSimple3D = (): boolean => existsSync(simple3DPath());

/** Fills the cache if it is empty. Throws if the gallery does not answer with Simple3D. */
export async function cacheSimple3D(url = SIMPLE3D_URL, path = simple3DPath()): Promise<void> {
  if (existsSync(path)) return;
  const response = await fetch(url, { signal: AbortSignal.timeout(15_000) });
  const source = await response.text();
  // A school's or a hotel's login page also answers with 200.
  if (!response.ok || !source.includes(SIMPLE3D_ID)) {
    throw new Error(`${url} answered ${response.status}, and not with Simple3D.`);
  }
  await mkdir(dirname(path), { recursive: true });
  const partial = `${path}.${process.pid}`;
  await writeFile(partial, source);
  await rename(partial, path);
}
