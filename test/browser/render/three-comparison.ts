// Compares poses and outlines with three.js's, for generated models and for real ones.
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { contactSheet, outlineDifference, savePicture } from "../../../tools/harness/pixels.ts";
import { openStage } from "../../../tools/harness/stage.ts";

const dracoFiles = Object.fromEntries(
  ["draco_decoder.wasm", "draco_wasm_wrapper.js"].map((name) => [
    `draco/${name}`,
    readFileSync(`node_modules/three/examples/jsm/libs/draco/gltf/${name}`),
  ]),
);

async function openBeside(simple3D) {
  const stage = await openStage({ width: 200, height: 200, simple3D, files: dracoFiles });
  return { stage, both: await stage.module(new URL("three-page.ts", import.meta.url)) };
}

/** A generated model has its bytes, and a real one is served from its folder. */
export const urlOf = (stage, model) =>
  model.bytes ? stage.serve(model.bytes) : stage.modelUrl(model);

const timeIn = ([start, end], share) => start + (end - start) * share;

/** Between the coverages that four samples a pixel can give. */
function coverageOf({ width, height, data }) {
  return {
    width,
    height,
    mask: Uint8Array.from({ length: width * height }, (_, pixel) => data[pixel * 4 + 3] > 96),
  };
}

export function matrixTests(models) {
  let stage, both;
  let worst = 0;
  beforeAll(async () => ({ stage, both } = await openBeside(false)));
  afterAll(() => console.log(`Worst matrix error: ${(worst * 100).toFixed(4)}%`));

  test.each(models)("$name", async (model) => {
    const clips = await both.load(urlOf(stage, model));
    expect(await stage.run("lastError")).toBe("");
    const moments = [[]];
    for (let clip = 0; clip < clips.length; clip += Math.ceil(clips.length / 9)) {
      for (const share of [0, 0.13, 0.52, 0.87]) moments.push([clip, timeIn(clips[clip], share)]);
    }
    for (const [clip, time] of moments) {
      await both.pose(clip, time);
      const error = await both.matrixError();
      worst = Math.max(worst, error);
      expect(error, `clip ${clip} at ${time}`).toBeLessThan(0.002);
    }
  });
}

/** Also saves what Rig3D drew, as test-results/SHEET-RENDERER.png. */
export function outlineTests(models, renderer, sheet) {
  const tiles = [];
  let stage, both;
  let worst = 0;
  beforeAll(async () => ({ stage, both } = await openBeside(renderer === "simple3d")));
  afterAll(async () => {
    console.log(`Worst outline difference, ${renderer}: ${(worst * 100).toFixed(2)}%`);
    await savePicture(`${sheet}-${renderer}`, await contactSheet(tiles, 10));
  });

  test.each(models)("$name", async (model) => {
    const clips = await both.load(urlOf(stage, model), renderer === "builtin");
    const last = clips.length - 1;
    const moments =
      last < 0
        ? [[]]
        : [
            [0, timeIn(clips[0], 0.37)],
            [last, timeIn(clips[last], 0.71)],
          ];
    for (const [index, [clip, time]] of moments.entries()) {
      await both.pose(clip, time);
      const [theirs, ours] = await both.pictures([renderer]);
      const difference = outlineDifference(coverageOf(theirs), coverageOf(ours));
      worst = Math.max(worst, difference);
      if (index === 0) tiles.push({ label: model.name, picture: ours });
      expect(difference, `clip ${clip} at ${time}`).toBeLessThan(0.02);
    }
    expect(await stage.run("lastError")).toBe("");
  });
}
