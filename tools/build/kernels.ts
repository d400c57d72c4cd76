import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename } from "node:fs/promises";
import { join } from "node:path";
import { BUILD_CACHE, ROOT } from "./paths.ts";

const SOURCE = "src/animation/jobs/simd/kernels.as.ts";
const OPTIONS = [
  "-O3",
  "--enable",
  "simd",
  "--runtime",
  "stub",
  "--importMemory",
  "--noExportMemory",
];

async function compile(output: string): Promise<void> {
  const { main } = await import("assemblyscript/asc");
  const unfinished = `${output}.${process.pid}`;
  await mkdir(BUILD_CACHE, { recursive: true });
  const { error, stderr } = await main([SOURCE, "--baseDir", ROOT, "-o", unfinished, ...OPTIONS]);
  if (error) throw new Error(`${SOURCE} does not compile.\n${stderr.toString()}`);
  await rename(unfinished, output);
}

/** The module for "rig3d:simd-kernels". The compiler takes seconds to start, hence the cache. */
export async function kernelsModule(): Promise<string> {
  const source = await readFile(join(ROOT, SOURCE));
  const hash = createHash("sha256").update(source).update(OPTIONS.join()).digest("hex");
  const output = join(BUILD_CACHE, `kernels-${hash.slice(0, 16)}.wasm`);
  if (!existsSync(output)) await compile(output);
  const base64 = await readFile(output, "base64");
  return `export default Uint8Array.from(atob("${base64}"), (byte) => byte.charCodeAt(0));`;
}
