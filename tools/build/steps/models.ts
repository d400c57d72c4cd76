import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buildModelFile, MODEL_NAMES } from "../../../sample-projects/models/index.ts";
import type { BuildStep } from "../index.ts";
import { DIST } from "../paths.ts";

async function run(): Promise<void> {
  await mkdir(join(DIST, "models"), { recursive: true });
  for (const name of MODEL_NAMES) {
    const file = await buildModelFile(name);
    await writeFile(join(DIST, "models", `${name}.glb`), file);
    console.log(`dist/models/${name}.glb: ${Math.round(file.length / 1000)} kB`);
  }
}

export default { run } satisfies BuildStep;
