import { copyFile, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { compileScripts } from "../../sb3/compile.ts";
import { embedForEsbuild } from "../embed.ts";
import type { BuildStep } from "../index.ts";
import { DIST, ROOT } from "../paths.ts";

const SOURCE = join(ROOT, "bench");
const PAGE = join(DIST, "bench");

export default {
  needs: ["rig3d"],
  async run(): Promise<void> {
    await build({
      entryPoints: { page: join(SOURCE, "page/main.ts"), trials: join(SOURCE, "trials/index.ts") },
      outdir: PAGE,
      bundle: true,
      format: "esm",
      // The trials use the file store, which reaches the formats and their decoders.
      external: ["fs", "path", "node:*"],
      plugins: [embedForEsbuild],
    });
    for (const file of ["index.html", "trial.html"])
      await copyFile(join(SOURCE, "page", file), join(PAGE, file));
    const scaffolding = createRequire(import.meta.url).resolve("@turbowarp/scaffolding");
    await copyFile(scaffolding, join(PAGE, "scaffolding.js"));
    const scripts = await readFile(join(SOURCE, "trials/project.txt"), "utf8");
    await writeFile(
      join(PAGE, "project.sb3"),
      await compileScripts(scripts, { lists: { actors: [] } }),
    );
    console.log("dist/bench/index.html");
  },
} satisfies BuildStep;
