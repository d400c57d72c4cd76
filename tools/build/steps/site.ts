import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import type { Site } from "../../../sample-projects/player/site.ts";
import { viewerProject } from "../../../sample-projects/player/viewer-project.ts";
import { loadSample, sampleNames } from "../../../sample-projects/samples.ts";
import { MODEL_FORMATS } from "../../../src/formats/model-formats.ts";
import { REFUSED_FORMATS } from "../../../src/formats/refused-formats.ts";
import { compileProject } from "../../sb3/compile.ts";
import { extensionFolders, loadPalette } from "../../sb3/extensions.ts";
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
      return { name, title, description, featured, usesGallery: extensions?.includes("simple3d") };
    }),
  );
  const extensions = await Promise.all(
    firstThose(extensionFolders(), (folder) => folder === "rig3d").map(async (folder) => ({
      file: `${folder}.js`,
      name: (await loadPalette(folder)).name,
    })),
  );
  // Binary formats come first, as they seldom need side files.
  const formats = firstThose([...MODEL_FORMATS], ({ marks }) => marks !== undefined);
  const modelEndings = [...formats, ...REFUSED_FORMATS].flatMap(({ endings }) => endings);
  return { samples: firstThose(samples, ({ featured }) => featured), extensions, modelEndings };
}

export default {
  needs: ["rig3d", "models", "samples"],
  async run(): Promise<void> {
    await mkdir(PLAYER, { recursive: true });
    await build({
      entryPoints: [join(SOURCE, "main.ts"), join(SOURCE, "style.css")],
      outdir: PLAYER,
      bundle: true,
      format: "esm",
      target: "es2022",
      define: { SITE: JSON.stringify(await describeSite()) },
    });
    const scaffolding = createRequire(import.meta.url).resolve("@turbowarp/scaffolding");
    await copyFile(scaffolding, join(PLAYER, "scaffolding.js"));
    await copyFile(join(SOURCE, "index.html"), join(DIST, "index.html"));
    await writeFile(join(PLAYER, "viewer.sb3"), await compileProject(viewerProject));
    console.log("dist/index.html");
  },
} satisfies BuildStep;
