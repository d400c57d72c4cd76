import sharp from "sharp";
import { test } from "vitest";
import { generatedModelsForThree } from "../../../support/generated-models.ts";
import { GltfBuilder, rectangle, repeated } from "../../../support/gltf-builder.ts";
import { hdrFile } from "../../../support/hdr.ts";
import { addTexture, mtoonModels, spheres } from "../../../support/shading-models.ts";
import { colorComparison, materialSpheres } from "./three-comparison.ts";

const expectAlike = colorComparison("colors-beside-three");

test("spheres from mirror to matt, metal and not", () => expectAlike(materialSpheres()));

test("the same spheres, lit by a sky with a sun", () => {
  const bytes = hdrFile(256, 128, (u, v) => {
    if (Math.hypot(2 * (u - 0.85), v - 0.3) < 0.04) return [60, 45, 25];
    return v < 0.5 ? [0.2 + v, 0.4, 1 - u / 2] : [0.3 * u, 0.2, 0.05];
  });
  return expectAlike(materialSpheres(), 0, { name: "sunny", bytes });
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
  await expectAlike({ name: "maps", bytes: file.glb() });
});

test.each(Object.keys(mtoonModels))("MToon agrees with three-vrm: %s", async (name) => {
  await expectAlike({ name, bytes: await mtoonModels[name](new GltfBuilder()) }, 0.5);
});

test("sheen, on black and on colour", async () => {
  const file = new GltfBuilder();
  const texture = await addTexture(file, (x, y) => [x * 8, 200, 100, 130 + y * 4]);
  const cloth = (baseColorFactor, KHR_materials_sheen) => ({
    pbrMetallicRoughness: { baseColorFactor, metallicFactor: 0 },
    extensions: { KHR_materials_sheen },
  });
  const sheen = { sheenColorFactor: [0.2, 0.4, 1], sheenRoughnessFactor: 0.6 };
  const textures = { sheenColorTexture: texture, sheenRoughnessTexture: texture };
  const bytes = spheres(file, [
    cloth([0, 0, 0, 1], sheen),
    cloth([0.4, 0.05, 0.05, 1], sheen),
    cloth([0.1, 0.1, 0.1, 1], { ...sheen, sheenRoughnessFactor: 0.3 }),
    cloth([0, 0, 0, 1], { sheenColorFactor: [1, 1, 1], sheenRoughnessFactor: 1, ...textures }),
  ]);
  await expectAlike({ name: "sheen", bytes });
});

// three.js does not read specular-glossiness materials.
const UNLIKE = ["specularGlossiness"];
const textured = generatedModelsForThree.filter(
  ({ name, counts }) => counts.images > 0 && !UNLIKE.includes(name),
);
test.each(textured)("the textured model $name", (model) => expectAlike(model));
