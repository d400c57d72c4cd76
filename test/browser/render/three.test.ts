import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { contactSheet, outlineDifference, savePicture } from "../../../tools/harness/pixels.ts";
import { openStage } from "../../../tools/harness/stage.ts";
import { describeWithSharedModels, sharedModels } from "../../support/shared-models.ts";
import { describeWithSimple3D } from "../../support/skips.ts";

/** three.js ignores the first one's second joint set, and the second is invalid on purpose. */
const BEYOND_THREE = ["Animation_Skin_12_Joints1", "Animation_Skin_06"];
/** Points and lines have no fixed width. */
const NO_OUTLINE = ["MeshPrimitiveModes"];
const judged = sharedModels.filter(({ name }) => !BEYOND_THREE.includes(name));
const outlined = judged.filter(({ name }) => !NO_OUTLINE.includes(name));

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

const timeIn = ([start, end], share) => start + (end - start) * share;

/** Between the coverages that four samples a pixel can give. */
function coverageOf({ width, height, data }) {
  return {
    width,
    height,
    mask: Uint8Array.from({ length: width * height }, (_, pixel) => data[pixel * 4 + 3] > 96),
  };
}

describeWithSharedModels("node matrices agree with three.js within 0.2%", () => {
  let stage, both;
  let worst = 0;
  beforeAll(async () => ({ stage, both } = await openBeside(false)));
  afterAll(() => console.log(`Worst matrix error: ${(worst * 100).toFixed(4)}%`));

  test.each(judged)("$name", async (model) => {
    const clips = await both.load(stage.modelUrl(model));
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
});

function outlineTests(renderer) {
  const tiles = [];
  let stage, both;
  let worst = 0;
  beforeAll(async () => ({ stage, both } = await openBeside(renderer === "simple3d")));
  afterAll(async () => {
    console.log(`Worst outline difference, ${renderer}: ${(worst * 100).toFixed(2)}%`);
    await savePicture(`contact-sheet-${renderer}`, await contactSheet(tiles, 10));
  });

  test.each(outlined)("$name", async (model) => {
    const clips = await both.load(stage.modelUrl(model));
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

describeWithSharedModels("outlines differ from three.js's by under 2%", () => {
  describe("built-in renderer", () => outlineTests("builtin"));
  describeWithSimple3D("Simple3D renderer", () => outlineTests("simple3d"));
});
