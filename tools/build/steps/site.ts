import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import type { Site } from "../../../sample-projects/player/site.ts";
import { viewerProject } from "../../../sample-projects/player/viewer-project.ts";
import { loadSample, sampleNames } from "../../../sample-projects/samples.ts";
import { compileProject } from "../../sb3/compile.ts";
import { extensionFolders, SIMPLE3D } from "../../sb3/extensions.ts";
import { SIMPLE3D_URL } from "../../sb3/simple3d-blocks.ts";
import { embedForEsbuild } from "../embed.ts";
import type { BuildStep } from "../index.ts";
import { DIST, ROOT } from "../paths.ts";

const SOURCE = join(ROOT, "sample-projects/player");
const PLAYER = join(DIST, "player");

/** Sorts one item first, and leaves the rest in order. */
const firstThose = <Item>(items: Item[], isFirst: (item: Item) => boolean | undefined): Item[] => [
  ...items.filter(isFirst),
  ...items.filter((item) => !isFirst(item)),
];

async function describeSite(): Promise<Site> {
  const samples = await Promise.all(
    firstThose(sampleNames(), (name) => name === "hello").map(async (name) => {
      const { title, description, featured, extensions } = await loadSample(name);
      const galleryUrl = extensions?.includes(SIMPLE3D) ? SIMPLE3D_URL : undefined;
      return { name, title, description, featured, galleryUrl };
    }),
  );
  const extensions = firstThose(extensionFolders(), (folder) => folder.startsWith("rig3d")).map(
    (folder) => `${folder}.js`,
  );
  return { samples: firstThose(samples, ({ featured }) => featured), extensions };
}

export default {
  needs: ["rig3d", "rig3d-physics", "models", "samples"],
  async run(): Promise<void> {
    await mkdir(PLAYER, { recursive: true });
    await build({
      entryPoints: [join(SOURCE, "main.ts"), join(SOURCE, "style.css")],
      outdir: PLAYER,
      bundle: true,
      format: "esm",
      target: "es2022",
      // Libraries mention these in branches that a browser never takes.
      external: ["node:*"],
      plugins: [embedForEsbuild],
      define: { SITE: JSON.stringify(await describeSite()) },
    });
    const scaffolding = createRequire(import.meta.url).resolve("@turbowarp/scaffolding");
    await copyFile(scaffolding, join(PLAYER, "scaffolding.js"));
    await copyFile(join(SOURCE, "index.html"), join(DIST, "index.html"));
    await writeFile(join(PLAYER, "viewer.sb3"), await compileProject(viewerProject));
    console.log("dist/index.html");
  },
} satisfies BuildStep;
