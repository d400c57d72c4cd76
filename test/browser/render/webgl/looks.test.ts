import { afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { changedPixels, outlineOf } from "../../../../tools/harness/pixels.ts";
import { editGlb, GltfBuilder, rectangle } from "../../../support/gltf-builder.ts";
import { describeWithSimple3D } from "../../../support/skips.ts";
import { traitModel } from "../../../support/trait-models.ts";
import { spyOnGl } from "./gl-spy.ts";
import {
  ambient,
  BLACK,
  BLUE,
  colorAt,
  effect,
  expectColor,
  GREEN,
  levelAt,
  lookAt,
  move,
  openStudio,
  pose,
  RED,
  shape,
  sunAt,
  sunlight,
  WHITE,
} from "./studio.ts";

const DARK = [sunlight(0), ambient(0)];
const WALL = [shape("box", "wall", [9, 9, 1]), move("wall", 0, 0, -0.5)];
const FLAT = ["setCameraProjection", { PROJECTION: "orthographic" }];
const LAMP = { NAME: "lamp", COLOR: "#ffffff", BRIGHTNESS: 60, RANGE: 1.5 };

let studio, stage;
beforeAll(async () => ({ stage } = studio = await openStudio({ initScript: spyOnGl })));
beforeEach(() => studio.reset());
afterEach(() => studio.expectQuiet());

function squareOf(material) {
  const file = new GltfBuilder();
  file.use("KHR_materials_emissive_strength");
  const position = material && file.add("materials", material);
  file.node({ mesh: file.mesh(rectangle([-1, -1, 1, 1], 0, { material: position })) });
  return file.glb();
}

describe("lights", () => {
  test("the sun and the ambient light have a side, a colour and a brightness", async () => {
    const right = await studio.shoot(shape("sphere", "ball"), ambient(0), sunAt(90, 0));
    expect(levelAt(right, 0.8, 0)).toBeGreaterThan(120);
    expectColor(right, -0.5, 0, BLACK);
    const above = await studio.shoot(sunAt(0, 90), sunlight(100, "#ff0000"));
    expect(colorAt(above, 0, 0.8)).toEqual([expect.toSatisfy((red) => red > 130), 0, 0]);
    expectColor(above, 0, -0.5, BLACK);
    const dim = await studio.shoot(sunlight(0), ambient(100, "#0000ff"));
    const bright = await studio.shoot(ambient(200, "#0000ff"));
    expect(colorAt(bright, 0, 0)[2] / colorAt(dim, 0, 0)[2]).toBeCloseTo(2 ** (1 / 2.2), 1);
    expect(levelAt(dim, 0, 0.8)).toBeGreaterThan(levelAt(dim, 0, -0.8) + 5);
  });

  test("glTF's default metal is as bright as plaster, and shows against a white stage", async () => {
    await studio.load(squareOf(undefined));
    const metal = levelAt(await studio.shoot(), 0, 0);
    await studio.load(squareOf({ pbrMetallicRoughness: { metallicFactor: 0 } }));
    expect(Math.abs(metal - levelAt(await studio.shoot(), 0, 0))).toBeLessThan(20);
    expect(metal).toSatisfy((level) => level > 190 && level < 235);
  });

  test("emission shows in the dark, times its strength", async () => {
    const extensions = { KHR_materials_emissive_strength: { emissiveStrength: 5 } };
    await studio.load(squareOf({ emissiveFactor: [0.1, 0, 0], extensions }));
    expectColor(await studio.shoot(...DARK), 0, 0, [188, 0, 0]);
  });

  test("a point light reaches as far as its range, follows its parent, and hides with it", async () => {
    const lit = await studio.shoot(
      ...WALL,
      ...DARK,
      ["setPointLight", LAMP],
      move("lamp", -1, 0, 0.5),
    );
    expect(levelAt(lit, -1, 0)).toBeGreaterThan(levelAt(lit, -0.3, 0) + 30);
    expect(levelAt(lit, -0.3, 0)).toBeGreaterThan(30);
    expectColor(lit, 0.5, 0, BLACK);
    const carried = await studio.shoot(
      shape("box", "cart", [0.1, 0.1, 0.1]),
      move("cart", 2),
      ["attach", { NAME: "lamp", PARENT: "cart", NODE: "" }],
      ["setPointLight", LAMP],
    );
    expect(levelAt(carried, 1, 0)).toBeCloseTo(levelAt(lit, -1, 0), -1);
    expectColor(carried, -1, 0, BLACK);
    await studio.edit("cart", (actor) => (actor.shown = false));
    expectColor(await studio.shoot(), 1, 0, BLACK);
  });

  test("a spot light shines forward, within its angle", async () => {
    const spot = ["setSpotLight", { ...LAMP, RANGE: 9, ANGLE: 90 }];
    expectColor(await studio.shoot(...WALL, ...DARK, spot, move("lamp", 0, 0, 1)), 0, 0, BLACK);
    const lit = await studio.shoot(["setRotation", { NAME: "lamp", X: 0, Y: 180, Z: 0 }]);
    expect(levelAt(lit, 0.8, 0)).toBeGreaterThan(40);
    expectColor(lit, 1.05, 0, BLACK);
  });

  test("of many lights, those that reach into view and are nearest are used", async () => {
    const lamps = Array.from({ length: 60 }, (_, n) => [
      ["setPointLight", { ...LAMP, NAME: n }],
      n % 2 ? move(n, 0, 0, -20 - n) : move(n, 5, 0, 9),
    ]).flat();
    const picture = await studio.shoot(
      ...WALL,
      ...DARK,
      ...lamps,
      ["setPointLight", LAMP],
      move("lamp", 0, 0, 0.5),
    );
    expect(levelAt(picture, 0, 0)).toBeGreaterThan(150);
  });
});

describe("shadows", () => {
  /** "model" stands 3 in front of the wall, left of the view, and its shadow falls straight on the middle. */
  const castOnWall = (...calls) =>
    studio.shoot(
      ...WALL,
      move("model", -3 * Math.sqrt(3), 0, 3),
      sunAt(-60, 0),
      effect("shadows"),
      ...calls,
    );
  const isShaded = (picture, x, y) => levelAt(picture, x, y) < levelAt(picture, -1.8, -1.8) - 20;
  const shadedAt = (picture, ...places) => places.map(([x, y]) => isShaded(picture, x, y));

  test("start off, and come from a skinned actor that is itself out of view", async () => {
    await studio.load(await traitModel("armatureScale"));
    expect(
      isShaded(await studio.shoot(...WALL, move("model", -5.2, 0, 3), sunAt(-60, 0)), 0, 0),
    ).toBe(false);
    expect(shadedAt(await castOnWall(), [0, 0], [-0.8, 0.8], [1.4, 0.8])).toEqual([
      true,
      true,
      false,
    ]);
    const leaning = await castOnWall(...pose("model", "Lean", 0.9));
    expect(shadedAt(leaning, [0, 0], [-0.8, 0.8], [1.4, 0.8])).toEqual([true, false, true]);
  });

  test("follow morphs", async () => {
    await studio.load(await traitModel("morphs"));
    expect(shadedAt(await castOnWall(...pose("model", "Grow", 0)), [1.6, 0], [0, 1.6])).toEqual([
      true,
      false,
    ]);
    expect(shadedAt(await castOnWall(...pose("model", "Grow", 0.9)), [1.6, 0], [0, 1.6])).toEqual([
      false,
      true,
    ]);
  });

  test("have the holes of masked and blended materials", async () => {
    await studio.load(
      editGlb(await traitModel("alphaModes"), (json) => json.scenes[0].nodes.pop()),
    );
    const picture = await castOnWall();
    const columns = [-0.6, 0.1, 0.75];
    expect(shadedAt(picture, ...columns.map((x) => [x, 0.5]))).toEqual([true, true, true]);
    expect(shadedAt(picture, ...columns.map((x) => [x, -0.5]))).toEqual([true, false, false]);
  });

  test("fall the same under an orthographic camera", async () => {
    await studio.load(await traitModel("armatureScale"));
    const picture = await castOnWall(FLAT, move("model", -Math.sqrt(3), 0, 1));
    expectColor(picture, -0.77, 0.98, GREEN);
    expect(colorAt(picture, -1.5, 1.03)).not.toEqual(GREEN);
    expect(shadedAt(picture, [0.5, 0], [1.4, 0])).toEqual([true, false]);
  });

  test.each([0.01, 100])("suit a scene that is %d times the size", async (scale) => {
    await studio.load(await traitModel("armatureScale"));
    const picture = await castOnWall(
      ...["model", "wall"].map((NAME) => ["setSize", { NAME, SIZE: 100 * scale }]),
      move("wall", 0, 0, -0.5 * scale),
      move("model", -3 * Math.sqrt(3) * scale, 0, 3 * scale),
      ["setCameraPosition", { X: 0, Y: 0, Z: 10 * scale }],
      ["setCameraLens", { FOV: 22.62, NEAR: scale, FAR: 1000 * scale }],
    );
    expect(levelAt(picture, 0, 0.85)).toBeCloseTo(levelAt(picture, 0, 0), -0.5);
    expect(shadedAt(picture, [0, 0.85], [0, 1.15])).toEqual([true, false]);
  });

  test("are soft, and stay still while the camera slides", async () => {
    await studio.load(await traitModel("armatureScale"));
    const first = await castOnWall(...pose("model", "Lean", 0.6), [
      "setShadowDistance",
      { DISTANCE: 60 },
    ]);
    const [dark, light] = [levelAt(first, 0.3, 0), levelAt(first, -1.5, 0)];
    const edge = Array.from({ length: 30 }, (_, step) => levelAt(first, -1.2 + step / 30, 0));
    expect(edge.filter((level) => level > dark + 3 && level < light - 3).length).toBeGreaterThan(2);
    for (const pixels of [1, 2, 7]) {
      const slid = await studio.shoot(...lookAt(pixels / 30, pixels / 30));
      for (let x = -1.31; x < 1.7; x += 1 / 30) {
        for (const y of [-0.99, 0.01, 0.51]) {
          expectColor(slid, x - pixels / 30, y - pixels / 30, colorAt(first, x, y));
        }
      }
    }
  });

  test.each([0, 45, 75])(
    "do not speckle a surface that the sun meets at %i degrees",
    async (angle) => {
      const plain = await studio.shoot(...WALL, sunAt(angle, 10));
      expect(changedPixels(plain, await studio.shoot(effect("shadows")), 2)).toBe(0);
    },
  );
});

describe("scenery", () => {
  test.each([
    ["box", 1],
    ["sphere", Math.PI / 4],
    ["cylinder", 1],
  ])("a %s has its sizes and its colour", async (name, share) => {
    const picture = await studio.shoot(shape(name, "it", [3, 2, 0.01], "#ff0000"));
    const { box, area } = outlineOf(picture);
    expect(box).toEqual({ left: 15, top: 30, right: 104, bottom: 89 });
    expect(area / (90 * 60)).toBeCloseTo(share, 1);
    expect(colorAt(picture, 0, 0)).toSatisfy(
      ([red, green, blue]) => red > 180 && green + blue < 100,
    );
  });

  test("sky and ground need no actor, and switch off again", async () => {
    const picture = await studio.after(
      ["setSky", { TOP: "#0000ff", HORIZON: "#ff0000" }],
      ["setGround", { COLOR: "#00c000", Y: -1, TILE: 0 }],
      ["beginFrame"],
    );
    expectColor(picture, 0, 0.01, RED, 6);
    expect(colorAt(picture, 0, 1.9)[2]).toBeGreaterThan(120);
    expect(colorAt(picture, 0, -1.9)).toSatisfy(([red, green]) => green > 150 && red < 60);
    const plain = await studio.after(effect("sky", "off"), ["beginFrame"]);
    expect(outlineOf(plain).box).toEqual({ left: 0, top: 60, right: 119, bottom: 119 });
    expect(outlineOf(await studio.after(effect("ground", "off"), ["beginFrame"])).area).toBe(0);
  });

  test("the ground's tiles stay in place as the camera moves, and a flat thing on it shows", async () => {
    const fromAbove = (x) => studio.shoot(...lookAt(x, 0, [0, 10, 0]));
    await stage.run("setGround", { COLOR: "#808080", Y: 0, TILE: 1 });
    const here = await fromAbove(0);
    expect(Math.abs(levelAt(here, 0.5, 0.5) - levelAt(here, -0.5, 0.5))).toBeGreaterThan(5);
    expectColor(await fromAbove(1001), 0.5, 0.5, colorAt(here, -0.5, 0.5));
    await studio.load(await traitModel("armatureScale"));
    const flat = await studio.shoot(
      ["setRotation", { NAME: "model", X: -90, Y: 0, Z: 0 }],
      ...lookAt(0, 0, [3, 6, 7]),
    );
    for (const x of [-0.5, 0, 0.5]) expectColor(flat, x, 0, GREEN);
  });

  test("the ground fills an orthographic view that looks a little down, behind the actors", async () => {
    const picture = await studio.shoot(
      ["setGround", { COLOR: "#00c000", Y: 0, TILE: 0 }],
      shape("box", "it", [1, 1, 1], "#ff0000"),
      ...lookAt(0, 0, [0, 1, 10]),
      FLAT,
    );
    expectColor(picture, 0, -1.9, colorAt(picture, 0, 1.9));
    expect(colorAt(picture, 0, 0.25)).toSatisfy(([red, green]) => red > 150 && green < 60);
    expectColor(picture, 0, -0.25, colorAt(picture, 0, 1.9));
  });

  test("fog thickens evenly with distance", async () => {
    await studio.load(await traitModel("armatureScale"));
    const fog = (NEAR, FAR) => studio.shoot(["setFog", { COLOR: "#0000ff", NEAR, FAR }]);
    expectColor(await fog(11, 20), 0, 0, GREEN);
    expectColor(await fog(8, 16), 0, 0, [0, 191, 64]);
    expectColor(await fog(1, 9), 0, 0, BLUE);
  });

  test("toon shading has three flat tones", async () => {
    const commonTones = (picture) => {
      const tones = Array.from({ length: 56 }, (_, step) => levelAt(picture, step / 30 - 0.92, 0));
      return [...new Set(tones)].filter(
        (tone) => tones.filter((other) => other === tone).length > 7,
      );
    };
    expect(
      commonTones(await studio.shoot(shape("sphere", "ball"), sunAt(60, 0))).length,
    ).toBeLessThan(3);
    expect(commonTones(await studio.shoot(effect("toon"))).length).toBe(3);
  });

  test("an outline has its width at any distance, and no cracks at corners", async () => {
    const outlines = ["setOutlines", { COLOR: "#0000ff", WIDTH: 6 }];
    const near = await studio.shoot(shape("sphere", "it"), outlines);
    expectColor(near, 1.15, 0, BLUE);
    expectColor(near, 1.3, 0, WHITE);
    expect(colorAt(near, 0.9, 0)[0]).toBeGreaterThan(100);
    const far = await studio.shoot(move("it", 0, 0, -10));
    expectColor(far, 0.65, 0, BLUE);
    expectColor(far, 0.8, 0, WHITE);
    expectColor(
      await studio.shoot(shape("box", "it", [2, 2, 2]), move("it", 0, 0, -1)),
      1.05,
      1.05,
      BLUE,
    );
  });

  test("the debug views show the posed bones and bounds, over the model", async () => {
    await studio.load(await traitModel("armatureScale"));
    const isBone = ([red, , blue]) => red > 100 && blue > 100;
    const bones = await studio.shoot(...pose("model", "Lean", 0.8), effect("bones"));
    expect([0.39, 0.41, 0].map((x) => isBone(colorAt(bones, x, 0)))).toSatisfy(
      ([a, b, c]) => (a || b) && !c,
    );
    const bounds = await studio.shoot(effect("bones", "off"), effect("bounds"));
    expect([1.79, 1.81].map((x) => colorAt(bounds, x, -0.8)[0])).toSatisfy(
      (reds) => Math.min(...reds) < 140,
    );
  });
});

test.each([
  [shape("box", "it", [1, 0, 1]), /cannot be 0/],
  [shape("cone", "it"), /box, sphere, cylinder/],
  [sunlight(-5), /-5 is too small/],
  [["setPointLight", { ...LAMP, RANGE: 1e-40 }], /above 0/],
  [["setSpotLight", { ...LAMP, ANGLE: 200 }], /angle 200/],
  [["setFog", { COLOR: "#000000", NEAR: 5, FAR: 5 }], /from distance 5 to 5/],
  [["setGround", { COLOR: "#000000", Y: 0, TILE: -1 }], /too small/],
  [["setShadowDistance", { DISTANCE: "Infinity" }], /cannot be used/],
])("%j changes nothing, and says why", async (call, message) => {
  const state = () =>
    stage.engine(({ scene }) => JSON.stringify([scene.environment, scene.actors.size]));
  const before = await state();
  await stage.run(...call);
  expect(await stage.run("lastError")).toMatch(message);
  expect(await state()).toBe(before);
});

describeWithSimple3D("under Simple3D", () => {
  test("shapes draw, and a block with no effect says so once and keeps its setting", async () => {
    const other = await openStudio({ simple3D: true });
    await other.reset();
    const sky = ["setSky", { TOP: "#0000ff", HORIZON: "#0000ff" }];
    const fog = ["setFog", { COLOR: "#ffffff", NEAR: 50, FAR: 60 }];
    const box = shape("box", "it", [3, 2, 0.01], "#ff0000");
    const picture = await other.shoot(
      ["useRenderer", { RENDERER: "simple3d" }],
      box,
      sunlight(100),
      fog,
    );
    expect(outlineOf(picture).box).toEqual({ left: 15, top: 30, right: 104, bottom: 89 });
    expect(colorAt(picture, 0, 0)).toSatisfy(([red, green]) => red > 150 && green < 50);
    expect(await other.stage.runAll([["lastError"], sky, ["lastError"]])).toMatchObject({
      0: "",
      2: expect.stringMatching(/^Simple3D cannot show/),
    });
    await other.stage.engine(({ errors }) => errors.clear());
    expect((await other.stage.runAll([sky, ["lastError"]]))[1]).toBe("");
    expectColor(await other.shoot(["useRenderer", { RENDERER: "builtin" }]), 0, 1.5, BLUE);
  });
});
