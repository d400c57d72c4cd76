import { beforeAll, expect, test } from "vitest";
import { buildModelFile, MODEL_NAMES } from "../../../../sample-projects/models/index.ts";
import { fileOf, putFiles, readStore } from "../../../../src/assets/store/store.ts";
import { fencesOf, readPages } from "../../../../tools/docs/pages.ts";
import { openStage, type Remote, type Stage } from "../../../../tools/harness/stage.ts";
import { compileScripts } from "../../../../tools/sb3/compile.ts";
import { png } from "../../../unit/cli/fixtures.ts";
import type * as Page from "./examples-page.ts";

const PRELOADED = ["hero", "goblin", "sword", "gem"];
/** The model that stands in for each file that an example may name. */
const FILES = { ...Object.fromEntries(MODEL_NAMES.map((name) => [name, name])), dance: "goblin" };

const extensions = ["rig3d", "rig3d-physics"];
const examples = fencesOf(await readPages(), "scratchblocks");
const stored = new Map();
let stage: Stage;
let page: Remote<typeof Page>;

beforeAll(async () => {
  for (const [name, model] of Object.entries(FILES)) {
    stored.set(name, fileOf(`${name}.glb`, await buildModelFile(model)));
  }
  stored.set("fence", fileOf("fence.png", await png(4)));
  stage = await openStage({ width: 48, height: 36, steppedClock: true, extensions });
  page = await stage.module<typeof Page>(new URL("examples-page.ts", import.meta.url));
  await page.watchBlocks();
});

async function play(text: string) {
  const scripts = text.replace(/(^|\n\n)(?!when |define |\s|\/\/)/g, "$1when green flag clicked\n");
  const preloaded = text.includes("load model") ? [] : PRELOADED;
  const files = [...stored].filter(([name]) => preloaded.includes(name) || text.includes(name));
  const rig3d = putFiles(
    readStore(undefined),
    files.map(([, file]) => file),
  );
  await stage.loadProject(
    await compileScripts(scripts, {
      extensions,
      extensionStorage: { rig3d },
      width: 48,
      height: 36,
    }),
  );
  return page.play(preloaded);
}

test.each(examples)("$place runs", async ({ text }) => {
  const { blocks, neverRan, errors } = await play(text);
  expect({ neverRan, errors }).toEqual({ neverRan: [], errors: [] });
  expect(blocks).toBeGreaterThan(0);
  expect(stage.errors.splice(0)).toEqual([]);
});

test("a wrong example is caught", async () => {
  const { neverRan, errors } = await play(`load model from [hero.glb] as [hero]
play animation [Wlak] on [hero]
load model from [gem.glb] as [gem]
draw [hero]
if <(1) = (2)> then
  draw [hero]
end`);
  expect(neverRan).toEqual(["rig3d_draw"]);
  expect(errors).toEqual([expect.stringContaining('no animation "Wlak"')]);
});
