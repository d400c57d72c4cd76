// Compares colours with three.js's, for generated models and for real ones.
import { afterAll, beforeAll, expect } from "vitest";
import {
  changedPixels,
  contactSheet,
  outlineOf,
  savePicture,
} from "../../../../tools/harness/pixels.ts";
import { openStage } from "../../../../tools/harness/stage.ts";
import { urlOf } from "../three-comparison.ts";

const GREY = [128, 128, 128];
/** In levels of 255, over the pixels that the model covers. */
const MEAN_TOLERANCE = 4;
const PIXEL_TOLERANCE = 20;
const SHARE_BEYOND_TOLERANCE = 0.03;

/** Opens a stage for the suite, and gives its check. Saves the pairs as test-results/SHEET.png. */
export function colorComparison(sheet) {
  const tiles = [];
  let stage, both;
  beforeAll(async () => {
    stage = await openStage({
      width: 200,
      height: 200,
      background: GREY.map((level) => level / 255),
    });
    both = await stage.module(new URL("three-page.ts", import.meta.url));
  });
  afterAll(async () => savePicture(sheet, await contactSheet(tiles, 8)));

  return async function expectAlike(model, seconds = 0) {
    const [theirs, ours] = await both.pictures(urlOf(stage, model), seconds);
    const { area } = outlineOf(theirs, GREY);
    const total = theirs.data.reduce((sum, level, at) => sum + Math.abs(level - ours.data[at]), 0);
    const mean = total / 3 / area;
    const share = changedPixels(theirs, ours, PIXEL_TOLERANCE) / area;
    const label = `Rig3D: ${mean.toFixed(1)} levels, ${(share * 100).toFixed(1)}%`;
    tiles.push({ label: `three.js: ${model.name}`, picture: theirs }, { label, picture: ours });
    expect(area).toBeGreaterThan(1000);
    expect(mean).toBeLessThan(MEAN_TOLERANCE);
    expect(share).toBeLessThan(SHARE_BEYOND_TOLERANCE);
  };
}
