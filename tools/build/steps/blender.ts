import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { zipSync } from "fflate";
import type { BuildStep } from "../index.ts";
import { DIST, ROOT } from "../paths.ts";

const PACKAGE = "rig3d_export";
const ZIP = "rig3d-blender.zip";

/** One folder that holds both bl_info and a manifest installs in old and new Blenders alike. */
export async function addOnZip(): Promise<Uint8Array> {
  const folder = join(ROOT, "blender", PACKAGE);
  const files: Record<string, Uint8Array> = {};
  for (const name of (await readdir(folder)).sort()) {
    if (/\.(py|toml)$/.test(name)) files[`${PACKAGE}/${name}`] = await readFile(join(folder, name));
  }
  // A fixed date makes every build of the same source the same bytes.
  return zipSync(files, { level: 9, mtime: new Date(2020, 0, 1) });
}

export default {
  async run(): Promise<void> {
    const zip = await addOnZip();
    await writeFile(join(DIST, ZIP), zip);
    console.log(`dist/${ZIP}: ${Math.round(zip.length / 1000)} kB`);
  },
} satisfies BuildStep;
