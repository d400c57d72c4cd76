import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { loadSample, sampleNames } from "../../../sample-projects/samples.ts";
import { compileProject } from "../../sb3/compile.ts";
import { extensionFolders } from "../../sb3/extensions.ts";
import type { BuildStep } from "../index.ts";
import { DIST } from "../paths.ts";

const SAMPLES = join(DIST, "samples");

export default {
  needs: extensionFolders(),
  async run(): Promise<void> {
    await rm(SAMPLES, { recursive: true, force: true });
    await mkdir(SAMPLES);
    for (const name of sampleNames()) {
      const sb3 = await compileProject(await loadSample(name), { embed: true });
      await writeFile(join(SAMPLES, `${name}.sb3`), sb3);
    }
    console.log(`dist/samples: ${sampleNames().join(", ")}`);
  },
} satisfies BuildStep;
