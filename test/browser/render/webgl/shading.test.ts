import { afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { changedPixels } from "../../../../tools/harness/pixels.ts";
import { GltfBuilder, type Json, rectangle, repeated } from "../../../support/gltf-builder.ts";
import {
  addTexture,
  glass,
  mtoon,
  shapePrimitive,
  spheres,
} from "../../../support/shading-models.ts";
import { unlit } from "../../../support/trait-materials.ts";
import { spyOnGl } from "./gl-spy.ts";
import {
  ambient,
  BLUE,
  colorAt,
  effect,
  expectColor,
  levelAt,
  lookAt,
  move,
  openStudio,
  RED,
  sunAt,
  sunlight,
} from "./studio.ts";

const SQUARE = [-1, -1, 1, 1];
let studio: Awaited<ReturnType<typeof openStudio>>;
beforeAll(async () => void (studio = await openStudio({ initScript: spyOnGl })));
beforeEach(() => studio.reset());
afterEach(() => studio.expectQuiet());

/** Squares of these materials, each with its corners and its depth. */
function squares(file: GltfBuilder, ...layers: [Json | number, number, number[]?][]) {
  for (const [each, z, corners = SQUARE] of layers) {
    const material = typeof each === "number" ? each : file.add("materials", each);
    file.node({ mesh: file.mesh(rectangle(corners, z, { material })) });
  }
  return file.glb();
}

async function pictureOf(bytes: Uint8Array, ...calls) {
  await studio.load(bytes);
  return studio.shoot(...calls);
}

test("glass shows what is behind it, in its own tint, unless its texture says not", async () => {
  const file = new GltfBuilder();
  const transmissionTexture = await addTexture(file, () => [0, 0, 0]);
  const picture = await pictureOf(
    squares(
      file,
      [glass([1, 1, 1, 1]), 0, [-1, 0, 0, 1]],
      [glass([0.1, 0.1, 1, 1]), 0, [0, 0, 1, 1]],
      [glass([0, 1, 0, 1], { transmissionTexture }), 0, [0, -1, 1, 0]],
      [unlit(file, [1, 0, 0, 1]), -0.5],
    ),
  );
  expectColor(picture, -0.5, 0.5, RED, 20);
  const [red, green, blue] = colorAt(picture, 0.5, 0.5);
  expect(Math.min(red, blue) - green).toBeGreaterThan(60);
  expect(colorAt(picture, 0.5, -0.5)[0]).toBeLessThan(30);
});

test("glass casts no shadow, and MToon is shaded by one that falls on it", async () => {
  const floor = mtoon([1, 1, 1, 1], { shadeColorFactor: [1, 0, 0] });
  const bytes = squares(
    new GltfBuilder(),
    [floor, 0, [-2, -2, 2, 2]],
    [glass([1, 1, 1, 1]), 1, [-1.5, 0.5, -0.5, 1.5]],
    [mtoon([1, 1, 1, 1]), 1, [0.5, 0.5, 1.5, 1.5]],
  );
  const picture = await pictureOf(bytes, effect("shadows"), sunAt(0, 55), ambient(0));
  const [lit] = colorAt(picture, 0, -0.5);
  expectColor(picture, -1, -0.5, [lit, lit, lit]);
  expectColor(picture, 1, -0.5, [lit + 6, 0, 0], 8);
});

test("MToon's ambient light is even, until it is not equalised", async () => {
  const contrast = async (giEqualizationFactor) => {
    const bytes = spheres(new GltfBuilder(), [mtoon([1, 1, 1, 1], { giEqualizationFactor })]);
    const picture = await pictureOf(bytes, sunlight(0));
    return levelAt(picture, 0, 0.4) - levelAt(picture, 0, -0.4);
  };
  expect(await contrast(1)).toBe(0);
  expect(await contrast(0)).toBeGreaterThan(30);
});

test("a see-through, double-sided box has its near faces over its far ones", async () => {
  const file = new GltfBuilder();
  const material = unlit(file, [1, 1, 1, 0.8], undefined, {
    alphaMode: "BLEND",
    doubleSided: true,
  });
  const box = shapePrimitive("box", material);
  const COLOR_0 = [...box.attributes.NORMAL]
    .filter((_, at) => at % 3 === 2)
    .flatMap((z) => [Number(z > 0), 0, Number(z < 0), 1]);
  file.node({ mesh: file.mesh({ ...box, attributes: { ...box.attributes, COLOR_0 } }) });
  expectColor(await pictureOf(file.glb()), 0, 0, [214, 10, 51]);
  expectColor(await studio.shoot(...lookAt(0, 0, [0, 0, -10])), 0, 0, [51, 10, 214]);
  await studio.edit("model", (actor) => {
    actor.scale[0] = -1;
    actor.moved();
  });
  expectColor(await studio.shoot(), 0, 0, [51, 10, 214]);
});

test("opaque layers of one blended mesh hide each other by depth", async () => {
  const file = new GltfBuilder();
  const material = unlit(file, [1, 1, 1, 1], undefined, { alphaMode: "BLEND", doubleSided: true });
  const layer = (z, color) => rectangle(SQUARE, z, { material, COLOR_0: repeated(color) });
  file.node({ mesh: file.mesh([layer(0.5, [1, 0, 0, 1]), layer(0, [0, 0, 1, 1])]) });
  expectColor(await pictureOf(file.glb()), 0, 0, RED);
});

test("MToon's render queue orders an actor's parts, and distance orders actors", async () => {
  const flat = (emissiveFactor, own) =>
    mtoon([0, 0, 0, 1], own, { emissiveFactor, alphaMode: "BLEND" });
  const [red, blue] = [
    [0.5, 0, 0],
    [0, 0, 0.5],
  ];
  const eye = (own) =>
    squares(
      new GltfBuilder(),
      [flat(red, { renderQueueOffsetNumber: -1 }), -0.2, [-0.5, -0.5, 0.5, 0.5]],
      [flat(blue, own), 0],
    );
  expectColor(await pictureOf(eye({ renderQueueOffsetNumber: -2 })), 0, 0, [188, 0, 0]);
  const nearer = ["copyActor", { NAME: "nearer", OTHER: "model" }];
  expectColor(await studio.shoot(nearer, move("nearer", 0.8, 0, 1)), 0, 0, [0, 0, 188]);
  await studio.reset();
  expectColor(await pictureOf(eye({ transparentWithZWrite: true })), 0, 0, [0, 0, 188]);
});

test("a mesh without normals is lit as its morph leaves it", async () => {
  const POSITION = [-1, -1, 0, 1, -1, 0, 0, 1, 0];
  const delta = [0, 0, 1, 0, 0, -1, 0, 0, 0];
  const triangle = (attributes, more = {}) => {
    const file = new GltfBuilder();
    const material = file.add("materials", { pbrMetallicRoughness: { metallicFactor: 0 } });
    file.node({
      mesh: file.mesh({ attributes, material, ...more }, more.targets && { weights: [0.6] }),
    });
    return file.glb();
  };
  await studio.after(sunAt(80, 0));
  const baked = await pictureOf(
    triangle({ POSITION: POSITION.map((value, at) => value + 0.6 * delta[at]) }),
  );
  const morphed = await pictureOf(triangle({ POSITION }, { targets: [{ POSITION: delta }] }));
  expect(changedPixels(baked, morphed, 1)).toBe(0);
  expect(
    levelAt(baked, 0, 0) - levelAt(await pictureOf(triangle({ POSITION })), 0, 0),
  ).toBeGreaterThan(10);
});

test("an atlas's neighbouring tile does not show along the edges", async () => {
  const file = new GltfBuilder();
  const inside = (at) => at >= 8 && at < 24;
  const texture = await addTexture(file, (x, y) => (inside(x) && inside(y) ? BLUE : RED));
  file.json.textures[0].sampler = file.add("samplers", { magFilter: 9728, minFilter: 9728 });
  const TEXCOORD_0 = [0.25, 0.75, 0.75, 0.75, 0.75, 0.25, 0.25, 0.25];
  const material = unlit(file, [1, 1, 1, 1], texture);
  file.node({ mesh: file.mesh(rectangle(SQUARE, 0, { material, TEXCOORD_0 })) });
  const { data } = await pictureOf(file.glb(), ...lookAt(0, 0, [3, 2, 9]));
  expect(data.filter((red, at) => at % 4 === 0 && red > data[at + 1] + 8)).toHaveLength(0);
});

test("specular-glossiness looks like the same metal or plastic, with a texture or without", async () => {
  const file = new GltfBuilder();
  const gold = [1, 0.578, 0.127];
  const goldTexture = await addTexture(file, () => [255, 200, 100, 153]);
  const plasticTexture = await addTexture(file, () => [56, 56, 56, 153]);
  const glossy = (own) => ({ extensions: { KHR_materials_pbrSpecularGlossiness: own } });
  const rough = (baseColorFactor, metallicFactor) => ({
    pbrMetallicRoughness: { baseColorFactor, metallicFactor, roughnessFactor: 0.4 },
  });
  const [black, green] = [
    [0, 0, 0, 1],
    [0.1, 0.5, 0.1, 1],
  ];
  const ours = await pictureOf(
    spheres(file, [
      glossy({ diffuseFactor: black, specularFactor: gold, glossinessFactor: 0.6 }),
      glossy({ diffuseFactor: black, specularGlossinessTexture: goldTexture }),
      glossy({ diffuseFactor: green, specularGlossinessTexture: plasticTexture }),
    ]),
  );
  const metal = rough([...gold, 1], 1);
  const wanted = await pictureOf(spheres(new GltfBuilder(), [metal, metal, rough(green, 0)]));
  expect(colorAt(ours, 1.2, 0)[0]).toBeGreaterThan(100);
  expect(changedPixels(ours, wanted, 3)).toBe(0);
});
