// Compares colours with three.js's, for generated models and for real ones.
import { afterAll, beforeAll, expect } from "vitest";
import { shapeModel } from "../../../../src/model/shapes.ts";
import {
  changedPixels,
  contactSheet,
  outlineOf,
  savePicture,
} from "../../../../tools/harness/pixels.ts";
import { openStage } from "../../../../tools/harness/stage.ts";
import { GltfBuilder } from "../../../support/gltf-builder.ts";
import { urlOf } from "../three-comparison.ts";

const GREY = [128, 128, 128];
/** Over the pixels that the model covers: the mean in levels of 255, and the share beyond `pixel`. */
export const TOLERANCE = { mean: 4, pixel: 20, share: 0.03 };

export function colorDifference(theirs, ours) {
  const { area } = outlineOf(theirs, GREY);
  const total = theirs.data.reduce((sum, level, at) => sum + Math.abs(level - ours.data[at]), 0);
  const share = changedPixels(theirs, ours, TOLERANCE.pixel) / area;
  return { area, mean: total / 3 / area, share };
}

/** From mirror to matt, metal and not. */
export function materialSpheres() {
  const file = new GltfBuilder();
  const { positions, normals, indices } = shapeModel("sphere").meshes[0].primitives[0];
  const kinds = [
    [1, [1, 0.77, 0.34, 1]],
    [1, [1, 1, 1, 1]],
    [0, [0.7, 0.1, 0.1, 1]],
    [0, [0.02, 0.02, 0.02, 1]],
  ];
  kinds.forEach(([metallicFactor, baseColorFactor], y) => {
    [0.1, 0.4, 0.7, 1].forEach((roughnessFactor, x) => {
      const pbrMetallicRoughness = { metallicFactor, roughnessFactor, baseColorFactor };
      const material = file.add("materials", { pbrMetallicRoughness });
      const mesh = file.mesh({
        attributes: { POSITION: positions, NORMAL: normals },
        indices,
        material,
      });
      file.node({ mesh, translation: [x, -y, 0] });
    });
  });
  return { name: "spheres", bytes: file.glb() };
}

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

  return async function expectAlike(model, seconds = 0, sky = undefined) {
    const skyUrl = sky && stage.serve(sky.bytes, `${sky.name}.hdr`);
    const [theirs, ours] = await both.pictures(urlOf(stage, model), seconds, skyUrl);
    const { area, mean, share } = colorDifference(theirs, ours);
    const label = `Rig3D: ${mean.toFixed(1)} levels, ${(share * 100).toFixed(1)}%`;
    tiles.push({ label: `three.js: ${model.name}`, picture: theirs }, { label, picture: ours });
    expect(area).toBeGreaterThan(1000);
    expect(mean).toBeLessThan(TOLERANCE.mean);
    expect(share).toBeLessThan(TOLERANCE.share);
  };
}
