import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { dependencies } from "../../../package.json";
import { embedForEsbuild } from "../embed.ts";
import { glMatrixByFile } from "../gl-matrix.ts";
import type { BuildStep } from "../index.ts";
import { licenceNotices } from "../notices.ts";
import { DIST, ROOT } from "../paths.ts";

const FILE = "rig3d-cli.cjs";

/** The `rig3d` command, with all else that the package ships. */
export default {
  needs: ["rig3d", "rig3d-physics", "omniglb", "flexgltf", "matrix", "schema", "blender"],
  async run(): Promise<void> {
    const { outputFiles, metafile } = await build({
      absWorkingDir: ROOT,
      entryPoints: ["src/cli/main.ts"],
      bundle: true,
      write: false,
      metafile: true,
      platform: "node",
      target: "node20",
      // `require` loads sharp only when it is used.
      format: "cjs",
      minify: !process.env.RIG3D_READABLE,
      charset: "utf8",
      legalComments: "none",
      external: Object.keys(dependencies),
      plugins: [embedForEsbuild, glMatrixByFile],
    });
    const source = `#!/usr/bin/env node\n${outputFiles[0].text}\n${await licenceNotices(metafile)}\n`;
    await writeFile(join(DIST, FILE), source, { mode: 0o755 });
    console.log(`dist/${FILE}: ${Math.round(Buffer.byteLength(source) / 1000)} kB`);
  },
} satisfies BuildStep;
