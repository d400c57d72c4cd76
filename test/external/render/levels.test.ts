// Levels of detail beside full quality, on real models. RIG3D_ALL_LEVELS=1 tries every one.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { SHARED_MODELS } from "../../../tools/harness/folders.ts";
import {
  contactSheet,
  outlineDifference,
  outlineOf,
  savePicture,
} from "../../../tools/harness/pixels.ts";
import { openStage } from "../../../tools/harness/stage.ts";
import { colorDifference, TOLERANCE } from "../../browser/render/webgl/three-comparison.ts";
import {
  describeWithSharedModels,
  sharedModel,
  sharedModels,
} from "../../support/shared-models.ts";

const ALL = Boolean(process.env.RIG3D_ALL_LEVELS);
const CHARACTERS = ["Fox", "KayKit-Knight", "RobotExpressive", "Mesh2Motion-Dragon"];
/** How wide the actors are, in pixels. */
const WIDTHS = ALL ? [160, 80, 48, 28, 16] : [64, 16];
const OTHER_FOLDERS = ["fbx", ...["characters", "dungeon", "platformer"].map((f) => `assets/${f}`)];

const percent = (part) => `${(part * 100).toFixed(1)}%`;

describeWithSharedModels("levels of detail", () => {
  const tiles = [];
  let stage, page;
  beforeAll(async () => {
    stage = await openStage({ width: 200, height: 200 });
    page = await stage.module("test/browser/render/webgl/levels-page.ts");
  });
  afterAll(async () => savePicture("levels", await contactSheet(tiles, WIDTHS.length * 2)));

  const models = sharedModels
    .filter(({ name }) => ALL || CHARACTERS.includes(name))
    .map((model) => ({ name: model.name, url: () => stage.modelUrl(model) }));
  for (const folder of ALL ? OTHER_FOLDERS : []) {
    const files = readdirSync(join(SHARED_MODELS, "..", folder), { recursive: true });
    const serve = (file) =>
      stage.serve(readFileSync(join(SHARED_MODELS, "..", folder, file)), `${folder}/${file}`);
    beforeAll(() => void files.filter((file) => file.endsWith(".png")).forEach(serve));
    for (const name of files.filter((file) => /\.(glb|fbx)$/.test(file)))
      models.push({ name, url: () => serve(name) });
  }

  /** When frames come late, small actors may change by a pixel, for far fewer triangles. */
  async function checkRoughLevels(name) {
    for (const width of [64, 16]) {
      await page.bothQualities(width);
      const [late, still, full] = await page.lateThenStill();
      const [fullOutline, outline] = [full, late].map(({ onMagenta }) =>
        outlineOf(onMagenta, [255, 0, 255]),
      );
      const [kept, apart] = [
        late.triangles / full.triangles,
        outlineDifference(fullOutline, outline),
      ];
      const { mean } = colorDifference(full.picture, late.picture);
      const label = `late, ${percent(kept)}: ${percent(apart)}, ${mean.toFixed(1)}`;
      if (ALL) console.log(`${name} at ${width}: ${label}`);
      tiles.push({ label: `${name}, ${width}`, ...full }, { label, picture: late.picture });
      expect.soft(kept).toBeLessThan(width === 16 ? 0.4 : 1);
      // As much as an outline that moves by half a pixel all round.
      expect.soft(apart).toBeLessThan(2 / Math.sqrt(fullOutline.area / late.actors));
      expect.soft(mean).toBeLessThan(4 * TOLERANCE.mean);
      expect.soft(still.triangles).toBe(full.triangles);
      // Its draw calls are smaller, so they may keep the back faces that speckle an outline.
      expect.soft(colorDifference(full.picture, still.picture).mean).toBeLessThan(1);
    }
  }

  test.each(models)("$name looks as it does at full quality", async ({ name, url }) => {
    await page.load(url());
    let kept = 1;
    for (const width of WIDTHS) {
      const [full, auto, moved] = await page.bothQualities(width);
      kept = auto.triangles / full.triangles;
      const [fullOutline, outline] = [full, auto].map(({ onMagenta }) =>
        outlineOf(onMagenta, [255, 0, 255]),
      );
      if (fullOutline.area + outline.area === 0) continue;
      const apart = outlineDifference(fullOutline, outline);
      const { area, mean, share } = colorDifference(full.picture, auto.picture);
      // The tolerance's share is made for a model of 1,000 pixels. A smaller one is mostly edges,
      // where one sample changes a pixel. It must change less than when the camera barely moves.
      const noise =
        area / full.actors > 1000 ? 0 : colorDifference(full.picture, moved.picture).share;
      const label = `${percent(kept)}: ${percent(apart)}, ${mean.toFixed(1)}, ${percent(share)}`;
      if (kept < 1)
        tiles.push({ label: `${name}, ${width}`, ...full }, { label, picture: auto.picture });
      if (ALL && mean > 0) console.log(`${name} at ${width}: ${label} (${percent(noise)})`);
      expect.soft(apart, `outlines at ${width}`).toBeLessThan(0.02);
      expect.soft(mean, `mean at ${width}`).toBeLessThan(TOLERANCE.mean);
      expect.soft(share, `share at ${width}`).toBeLessThan(Math.max(TOLERANCE.share, noise));
    }
    if (CHARACTERS.includes(name)) {
      expect(kept).toBeLessThan(0.9);
      await checkRoughLevels(name);
    }
    expect(stage.errors).toEqual([]);
  });

  test("a knight that walks away loses triangles, and nothing else", async () => {
    await page.load(stage.modelUrl(sharedModel("KayKit-Knight")));
    const widths = [150, 100, 70, 50, 35, 25, 16];
    const pairs = await page.walkingAway(widths);
    const strip = [0, 1, 2].flatMap((quality) =>
      pairs.map(({ [quality]: shot }) => ({ label: `${shot.triangles} triangles`, ...shot })),
    );
    await savePicture("levels-walking-away", await contactSheet(strip, widths.length));
    const [strict, rough] = [1, 2].map((quality) => pairs.map((shots) => shots[quality].triangles));
    for (const counts of [strict, rough]) expect(counts).toEqual([...counts].sort((a, b) => b - a));
    expect(new Set(strict).size).toBeGreaterThan(2);
    expect(new Set(rough).size).toBeGreaterThan(4);
    for (const [full, auto] of pairs)
      expect(colorDifference(full.picture, auto.picture).mean).toBeLessThan(TOLERANCE.mean);
  });
});
