import sharp from "sharp";
import { afterAll, beforeAll, expect, test } from "vitest";
import { shapeModel } from "../../../../src/model/shapes.ts";
import {
  changedPixels,
  contactSheet,
  outlineOf,
  savePicture,
} from "../../../../tools/harness/pixels.ts";
import { openStage } from "../../../../tools/harness/stage.ts";
import { GltfBuilder, rectangle, repeated } from "../../../support/gltf-builder.ts";
import { describeWithSharedModels, sharedModels } from "../../../support/shared-models.ts";

const GREY = [128, 128, 128];
/** In levels of 255, over the pixels that the model covers. */
const MEAN_TOLERANCE = 4;
const PIXEL_TOLERANCE = 20;
const SHARE_BEYOND_TOLERANCE = 0.03;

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
afterAll(async () => savePicture("colors-beside-three", await contactSheet(tiles, 8)));

async function expectAlike(name, url) {
  const [theirs, ours] = await both.pictures(url);
  const { area } = outlineOf(theirs, GREY);
  const total = theirs.data.reduce((sum, level, at) => sum + Math.abs(level - ours.data[at]), 0);
  const mean = total / 3 / area;
  const share = changedPixels(theirs, ours, PIXEL_TOLERANCE) / area;
  const label = `Rig3D: ${mean.toFixed(1)} levels, ${(share * 100).toFixed(1)}%`;
  tiles.push({ label: `three.js: ${name}`, picture: theirs }, { label, picture: ours });
  expect(area).toBeGreaterThan(1000);
  expect(mean).toBeLessThan(MEAN_TOLERANCE);
  expect(share).toBeLessThan(SHARE_BEYOND_TOLERANCE);
}

test("spheres from mirror to matt, metal and not", async () => {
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
  await expectAlike("spheres", stage.serve(file.glb()));
});

test("normal, occlusion, metal and emissive maps, with tangents and without", async () => {
  const file = new GltfBuilder();
  const texture = async (color) => {
    const pixels = Array.from({ length: 64 * 64 }, (_, at) =>
      color((at % 64) / 64, (at >> 6) / 64),
    );
    const raw = { width: 64, height: 64, channels: 3 };
    const png = await sharp(
      Uint8Array.from(pixels.flat(), (level) => level * 255),
      { raw },
    )
      .png()
      .toBuffer();
    return { index: file.add("textures", { source: file.image(png) }) };
  };
  const packed = await texture((u, v) => [0.2 + 0.8 * u, 0.4 + 0.6 * v, Number(u > 0.5)]);
  const material = file.add("materials", {
    pbrMetallicRoughness: { baseColorFactor: [0.6, 0.5, 0.4, 1], metallicRoughnessTexture: packed },
    occlusionTexture: packed,
    normalTexture: await texture((u, v) => [
      0.5 + 0.3 * Math.sin(u * 12),
      0.5 + 0.3 * Math.sin(v * 12),
      0.9,
    ]),
    emissiveTexture: await texture((u, v) => [0, 0, Number(v > 0.8)]),
    emissiveFactor: [1, 1, 0.5],
  });
  [{}, { TANGENT: repeated([1, 0, 0, 1]) }].forEach((more, x) => {
    const mesh = file.mesh(rectangle([-1, -1, 1, 1], 0, { material, ...more }));
    file.node({ mesh, translation: [x * 2.1, 0, 0] });
  });
  await expectAlike("maps", stage.serve(file.glb()));
});

describeWithSharedModels("textured models", () => {
  // three.js throws on the frog's texture, which has no image.
  const textured = sharedModels.filter(
    ({ name, counts }) => counts.images > 0 && name !== "Blockbench-Frog",
  );
  test.each(textured)("$name", (model) => expectAlike(model.name, stage.modelUrl(model)));
});
