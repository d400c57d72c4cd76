// Many lights, toon characters' shadows, actors on top, and pictures on sprites.
import { strFromU8, unzipSync } from "fflate";
import { afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { buildModelFile } from "../../../../sample-projects/models/index.ts";
import { MAX_UNIFORM_LIGHTS } from "../../../../src/render/webgl/shaders/punctual-lights.ts";
import { changedPixels, outlineOf } from "../../../../tools/harness/pixels.ts";
import { compileProject } from "../../../../tools/sb3/compile.ts";
import { GltfBuilder, rectangle, repeated } from "../../../support/gltf-builder.ts";
import { glass, mtoon } from "../../../support/shading-models.ts";
import { describeWithSimple3D } from "../../../support/skips.ts";
import { traitModel } from "../../../support/trait-models.ts";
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
  openLimitedStudio,
  openStudio,
  RED,
  shape,
  SIZE,
  sunAt,
  sunlight,
  WHITE,
} from "./studio.ts";

const CYAN = [0, 255, 255];
const DARK = [sunlight(0), ambient(0)];
const WALL = [shape("box", "wall", [9, 9, 1]), move("wall", 0, 0, -0.5)];
const turn = (NAME, Y, X = 0) => ["setRotation", { NAME, X, Y, Z: 0 }];
const hide = (NAME) => ["setVisible", { VISIBILITY: "hide", NAME }];
const strongest = (color) => color.indexOf(Math.max(...color));

let studio, stage, page;
beforeAll(async () => {
  ({ stage } = studio = await openLimitedStudio());
  ({ page } = stage);
  const square = (fill, side) => ({
    name: fill,
    svg: `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}"><rect width="${side}" height="${side}" fill="${fill}"/></svg>`,
  });
  const sprites = [
    { name: "Card", visible: false, costumes: [square("cyan", 20), square("black", 20)] },
    {
      name: "Counter",
      scripts: "when I receive [count v]\nforever\nchange [turns v] by (1)\nend",
    },
    { name: "Dot", visible: false, x: -15, y: 15, costumes: [square("black", 8)] },
  ];
  await stage.loadProject(await compileProject({ width: SIZE, height: SIZE, sprites }));
});
beforeEach(() => studio.reset());
afterEach(async () => {
  studio.expectQuiet();
  expect(await stage.run("lastError")).toBe("");
});

async function expectSameAfterLoss(picture, again = () => studio.shoot()) {
  await studio.loseContext();
  expect(changedPixels(picture, await again())).toBe(0);
}

describe("many lights", () => {
  const lamp = (NAME, COLOR, RANGE) => ["setPointLight", { NAME, COLOR, BRIGHTNESS: 80, RANGE }];

  test("144 in view each light their own place, also after a lost context", async () => {
    const places = Array.from({ length: 144 }, (_, n) => [
      ((n % 12) - 5.5) / 3,
      (Math.floor(n / 12) - 5.5) / 3,
    ]);
    const colors = ["#ff0000", "#00ff00", "#0000ff"];
    const lamps = places.flatMap(([x, y], n) => {
      const [, args] = lamp(`L${n}`, colors[n % 3], 0.18);
      const light = n % 5 ? [["setPointLight", args]] : [["setSpotLight", { ...args, ANGLE: 120 }]];
      return [...light, move(`L${n}`, x, y, 0.08), turn(`L${n}`, 180)];
    });
    const picture = await studio.shoot(...WALL, ...DARK, ...lamps);
    places.forEach(([x, y], n) => {
      expect(colorAt(picture, x, y)[n % 3], `light ${n}`).toBeGreaterThan(120);
      expectColor(picture, x - 1 / 6, y + 1 / 6, BLACK);
    });
    await expectSameAfterLoss(picture);
  });

  test("clusters light every kind of material as uniforms do, from any camera", async () => {
    const file = new GltfBuilder();
    const extensions = { KHR_materials_sheen: { sheenColorFactor: [1, 1, 0] } };
    [{}, mtoon([1, 1, 1, 1]), { extensions }, glass([1, 0.5, 0.5, 1])].forEach((each, at) => {
      const material = file.add("materials", each);
      file.node({ mesh: file.mesh(rectangle([-2, at - 2, 2, at - 1], 0, { material })) });
    });
    await studio.load(file.glb());
    const near = Array.from({ length: MAX_UNIFORM_LIGHTS }, (_, n) => [
      lamp(`N${n}`, n % 2 ? "#804010" : "#104080", 1.4 + n / 5),
      move(`N${n}`, Math.cos(n * 2.4), n - 1.5, 0.4),
    ]);
    // These are in view, and reach nothing.
    const idle = Array.from({ length: 40 }, (_, n) => [lamp(n, "#ffffff", 0.2), move(n, 0, 0, 1)]);
    const lights = idle.flatMap((each, n) => [
      ...each,
      ...(n % 10 === 9 ? near[(n - 9) / 10] : []),
    ]);
    const unlit = await studio.shoot(...DARK, ...lookAt(0, 0, [5, 3, 8]));
    for (const PROJECTION of ["perspective", "orthographic"]) {
      const clustered = await studio.shoot(...lights, ["setCameraProjection", { PROJECTION }]);
      const listed = await studio.shoot(...idle.map((_, n) => lamp(n, "#000000", 1)));
      expect(changedPixels(listed, unlit, 20)).toBeGreaterThan(5000);
      expect(changedPixels(clustered, listed, 1)).toBe(0);
    }
  });
});

describe("a toon character", () => {
  /** A skinned face under a fringe, in front of a wall. The sun is above. */
  async function loadFace(material) {
    const file = new GltfBuilder();
    const more = {
      material: file.add("materials", material),
      JOINTS_0: repeated([0, 0, 0, 0]),
      WEIGHTS_0: repeated([1, 0, 0, 0]),
    };
    const parts = [rectangle([-1, -1, 1, 1], 1, more), rectangle([-1, 0.5, 1, 1], 1.5, more)];
    file.node({ mesh: file.mesh(parts), skin: file.skin([file.node()]) });
    await studio.load(file.glb());
    await stage.runAll([
      ...WALL,
      sunAt(0, 45),
      ["setCameraProjection", { PROJECTION: "orthographic" }],
    ]);
  }

  test.each([
    ["MToon", mtoon([1, 1, 1, 1], { shadeColorFactor: [0.3, 0, 0] }), "off"],
    ["toon shading", {}, "on"],
  ])("with %s has no shadow of its own on its face, but others'", async (_, material, toon) => {
    await loadFace(material);
    const plain = await studio.shoot(effect("toon", toon));
    const leaf = [shape("box", "leaf", [0.5, 0.4, 0.01]), move("leaf", 0.6, 1.5, 3)];
    const picture = await studio.shoot(effect("shadows"), ...leaf);
    expectColor(picture, 0, 0.25, colorAt(plain, 0, 0.25), 0);
    expect(levelAt(picture, 0.6, -0.5)).toBeLessThan(levelAt(plain, 0.6, -0.5) - 30);
    expect(levelAt(picture, 0, -1.5)).toBeLessThan(levelAt(plain, 0, -1.5) - 30);
    if (toon === "off") await expectSameAfterLoss(picture);
  });

  test("any other character shades itself", async () => {
    await loadFace({ pbrMetallicRoughness: { metallicFactor: 0 } });
    const picture = await studio.shoot(effect("shadows"));
    expect(levelAt(picture, 0, 0.25)).toBeLessThan(levelAt(picture, 0, -0.5) - 30);
  });
});

describe("an actor on top", () => {
  const onTop = (NAME, DEPTH = "onTop") => ["setOnTop", { NAME, DEPTH }];
  const gun = [shape("box", "gun", [1, 1, 1], "#ff0000"), move("gun", 0, 0, -3)];

  test("shows through a wall, hides its own far parts, and is under the mouse", async () => {
    const picture = await studio.shoot(
      ...WALL,
      ...gun,
      shape("box", "sight", [3, 0.5, 0.1], "#00ff00"),
      move("sight", 0, 0, -1),
      ["attach", { NAME: "sight", PARENT: "gun", NODE: "" }],
      onTop("gun"),
    );
    expect([0, 0.8].map((x) => strongest(colorAt(picture, x, 0)))).toEqual([0, 1]);
    expect(colorAt(picture, 0, 0)[1]).toBeLessThan(60);
    await page.evaluate(
      () => void Object.assign(vm.runtime.ioDevices.mouse, { _scratchX: 0, _scratchY: 0 }),
    );
    expect(await stage.run("underMouse", { PROPERTY: "actor" })).toBe("gun");
    await expectSameAfterLoss(picture);
    const copied = await studio.shoot(
      ["copyActor", { NAME: "twin", OTHER: "gun" }],
      move("twin", 0, 1.3, -3),
      onTop("gun", "inWorld"),
    );
    expect(colorAt(copied, 0, 1)[1]).toBeLessThan(60);
    expect(colorAt(copied, 0, 0)[1]).toBeGreaterThan(120);
    expect(await stage.run("underMouse", { PROPERTY: "actor" })).toBe("wall");
  });

  test("may be nearer than the near plane, may fade, casts no shadow and spoils none", async () => {
    const post = [shape("box", "post", [0.5, 0.5, 0.5]), move("post", -1, 1, 1)];
    const world = await studio.shoot(...WALL, ...post, sunAt(0, 45), effect("shadows"));
    const near = [shape("box", "near", [0.04, 0.04, 0.01], "#ff0000"), move("near", 0, 0, 9.6)];
    expect(changedPixels(world, await studio.shoot(...near))).toBe(0);
    const picture = await studio.shoot(onTop("near"), ...gun, move("gun", 1, 1, 1), onTop("gun"));
    expect(colorAt(picture, 0, 0)[1]).toBeLessThan(60);
    for (const x of [-1, 1]) expectColor(picture, x, -0.1, colorAt(world, x, -0.1), 0);
    expect(levelAt(world, -1, -0.1)).toBeLessThan(levelAt(world, 1, -0.1) - 30);
    await studio.edit("near", (actor) => (actor.tint[3] = 0.5));
    const green = (colorAt(picture, 0, 0)[1] + colorAt(world, 0, 0)[1]) / 2;
    expect(Math.abs(colorAt(await studio.shoot(), 0, 0)[1] - green)).toBeLessThan(3);
  });

  test("stays on top of what later steps add to the picture", async () => {
    const many = Array(70).fill(["draw", { NAME: "gun" }]);
    await studio.after(...WALL, ...gun, onTop("gun"), ["beginFrame"], ...many);
    const picture = await studio.after(["draw", { NAME: "wall" }]);
    expect([0, 1.5].map((x) => colorAt(picture, x, 0)[1] < 60)).toEqual([true, false]);
  });
});

describe("with sprites", () => {
  const show = (SHOT, NAME = "model", WIDTH = 60, HEIGHT = WIDTH) => [
    "showOnSprite",
    { SHOT, NAME, WIDTH, HEIGHT },
  ];
  const set = (PROPERTY, VALUE) => ["setSpriteView", { PROPERTY, VALUE }];
  const card = (call) => page.evaluate(`void stage.target("Card").${call}`);
  const clicked = (x, y) =>
    page.evaluate(
      `vm.runtime.getTargetByDrawableId(vm.renderer.pick(${60 + 30 * x}, ${60 - 30 * y}))?.getName() ?? "Stage"`,
    );
  const expectQuarters = (picture, x, y, reach) => {
    expectColor(picture, x - reach, y + reach, RED);
    expectColor(picture, x + reach, y + reach, GREEN);
    expectColor(picture, x - reach, y - reach, BLUE);
  };

  beforeEach(async () => {
    await page.evaluate(() => {
      stage.target("Card").setXY(0, 0);
      stage.target("Card").setCostume(0);
      stage.target("Card").setVisible(true);
      stage.target("Dot").setVisible(false);
    });
    await studio.shoot();
    await studio.load(await traitModel("png"));
  });

  test("a sprite shows an actor live, and moves, takes effects and clicks, and layers", async () => {
    await card("setXY(15, -15)");
    const picture = await studio.after(hide("model"), move("model", 50), show("whole"));
    expectQuarters(picture, 0.5, -0.5, 0.4);
    expect([await clicked(0.1, -0.1), await clicked(-0.45, -0.5)]).toEqual(["Card", "Stage"]);
    await expectSameAfterLoss(picture, () => studio.after());
    const turned = await studio.after(["setRotation", { NAME: "model", X: 0, Y: 0, Z: 90 }]);
    expectColor(turned, 0.1, -0.1, GREEN);
    await card("setEffect('ghost', 50)");
    expectColor(await studio.after(), 0.1, -0.1, [128, 255, 128]);
    await card("clearEffects()");
    await card("setXY(0, 0)");
    await page.evaluate("stage.target('Dot').setVisible(true)");
    expectColor(await studio.after(), -0.5, 0.5, BLACK);
    const touches = (color) => page.evaluate(`stage.target("Dot").isTouchingColor([${color}])`);
    expect([await touches(GREEN), await touches(RED)]).toEqual([true, false]);
  });

  test("its picture is sharp at any size, and a portrait is lit in a dark world", async () => {
    await card("setSize(300)");
    const picture = await studio.after(show("whole", "model", 30));
    await card("setSize(100)");
    expectQuarters(picture, 0, 0, 0.15);
    await studio.load(await buildModelFile("hero"), "hero");
    const whole = outlineOf(await studio.after(...DARK, show("whole", "hero", 80, 110)));
    expect(whole.box.bottom - whole.box.top).toSatisfy((height) => height > 90 && height < 108);
    const face = await studio.after(show("face", "hero", 100));
    expect(outlineOf(face).area).toBeGreaterThan(1.5 * whole.area);
    expect(levelAt(face, 0, -0.4)).toBeGreaterThan(150);
    const turned = await studio.after(turn("hero", 130), move("hero", 3));
    expect(changedPixels(face, turned, 40)).toBeLessThan(20);
  });

  test("a sprite shows the view from an actor, or a map, beside the main picture", async () => {
    const eye = [["createEmptyActor", { NAME: "eye" }], move("eye", 0, 0, 2), turn("eye", 180)];
    await card("setXY(-30, 30)");
    const picture = await studio.shoot(...eye, show("from", "eye", 40));
    expectQuarters(picture, -1, 1, 0.3);
    expectColor(picture, 0.5, 0.5, GREEN);
    expectColor(await studio.after(set("heading", 180)), -1.3, 1.3, WHITE);
    const fog = ["setFog", { COLOR: "#ffffff", NEAR: 0, FAR: 1 }];
    const flat = [turn("model", 0, -90), move("eye", 0), set("heading", 0), set("zoom", 700)];
    expectQuarters(await studio.after(...flat, fog, show("map", "eye", 40)), -1, 1, 0.3);
  });

  test("two views of a world that blooms keep their buffers from frame to frame", async () => {
    await page.evaluate("stage.target('Dot').setVisible(true)");
    await stage.run("showOnSprite", show("map", "model", 10)[1], "Dot");
    const eye = [["createEmptyActor", { NAME: "eye" }], move("eye", 0, 0, 2), turn("eye", 180)];
    const bloom = ["setBloom", { STRENGTH: 1, THRESHOLD: 90 }];
    await studio.after(...eye, bloom, show("from", "eye", 100));
    await page.evaluate(() => {
      window.made = 0;
      for (const gl of spy.contexts)
        gl.createFramebuffer = () => (
          made++,
          WebGL2RenderingContext.prototype.createFramebuffer.call(gl)
        );
    });
    expectColor(await studio.after(), 0.7, 0.7, GREEN, 20);
    expect(await page.evaluate("made")).toBe(0);
  });

  test("a clone shows its own actor, and leaves nothing behind", async () => {
    const skins = () => page.evaluate("Object.keys(vm.renderer._allSkins).length");
    await card("setXY(-30, 0)");
    await stage.runAll([
      ["createActor", { NAME: "_myself_", MODEL: "model" }],
      show("whole", "_myself_"),
    ]);
    const before = await skins();
    await page.evaluate(() => {
      const clone = (window.clone = stage.target("Card").makeClone());
      vm.runtime.addTarget(clone);
      clone.setXY(30, 0);
      stage.run("setRotation", { NAME: "_myself_", X: 0, Y: 0, Z: 90 }, clone);
    });
    const picture = await studio.after();
    expectQuarters(picture, -1, 0, 0.4);
    expectColor(picture, 0.6, 0.4, GREEN);
    await page.evaluate("vm.runtime.disposeTarget(clone)");
    expect(await skins()).toBe(before);
    expect(outlineOf(await studio.after(["deleteActor", { NAME: "_myself_" }])).area).toBe(0);
  });

  test("scripts go on while a picture shows, and a loop takes one turn in each frame", async () => {
    await studio.after(show("whole"));
    await page.evaluate(
      "void vm.runtime.startHats('event_whenbroadcastreceived', { BROADCAST_OPTION: 'count' })",
    );
    await stage.step(3);
    expect(await stage.variable("turns")).toBe(3);
  });

  test("a hidden sprite draws nothing, and neither does a stopped project", async () => {
    const drawsInStep = async (...calls) => {
      await page.evaluate("spy.draws.length = 0");
      await studio.after(...calls);
      return page.evaluate("spy.draws.length");
    };
    expect(await drawsInStep(show("whole"))).toBe(1);
    await card("setVisible(false)");
    expect(await drawsInStep(show("face"))).toBe(0);
    await card("setVisible(true)");
    expect(await drawsInStep(["setClock", { MODE: "auto" }])).toBe(1);
    await stage.stop();
    expect(await drawsInStep()).toBe(0);
  });

  test("the costume is saved as it was, and comes back by a block or the green flag", async () => {
    const saved = async () => {
      const files = unzipSync(await stage.saveProject());
      return [Object.keys(files), JSON.parse(strFromU8(files["project.json"])).targets];
    };
    const before = await saved();
    await studio.after(show("whole"), ["setPictureLayer", { LAYER: "sprite" }]);
    expect(await saved()).toEqual(before);
    await card("setCostume(1)");
    expectQuarters(await stage.pixels(), 0, 0, 0.2);
    expectColor(await studio.after(["showCostume"]), 0, 0, BLACK);
    await card("setCostume(0)");
    await studio.after(show("whole"));
    await stage.greenFlag();
    expectColor(await stage.pixels(), 0.2, 0.2, CYAN);
  });

  test("bad input says what to do, and changes nothing", async () => {
    for (const [call, advice] of [
      [set("zoom", 50), /"Card" shows no 3D picture/],
      [show("whole", "model", 0), /from 1 to 2048/],
      [show("whole", "nobody"), /nobody/],
    ]) {
      expectColor(await studio.after(call), 0, 0, CYAN);
      expect(await stage.run("lastError")).toMatch(advice);
    }
    await stage.engine(({ errors }) => errors.clear());
  });

  test("the main picture goes in front of a sprite, lets clicks through, and goes back", async () => {
    await page.evaluate("stage.target('Dot').setVisible(true)");
    const seen = async (LAYER) => {
      const picture = await studio.shoot(...(LAYER ? [["setPictureLayer", { LAYER }]] : []));
      return [colorAt(picture, -0.2, 0.2), colorAt(picture, -0.5, 0.5)];
    };
    expect(await seen("sprite")).toEqual([RED, BLACK]);
    expect(await clicked(-0.2, 0.2)).toBe("Card");
    expect(await seen("front")).toEqual([RED, RED]);
    expect(await seen("sprite")).toEqual([RED, BLACK]);
    await studio.loseContext();
    expect(await seen()).toEqual([RED, BLACK]);
    expect(await seen("back")).toEqual([CYAN, BLACK]);
    await seen("front");
    await stage.greenFlag();
    expect(await seen()).toEqual([CYAN, BLACK]);
  });
});

describeWithSimple3D("under Simple3D", () => {
  test("a sprite still shows its picture, and what has no effect says so once", async () => {
    const other = await openStudio({ simple3D: true });
    await other.reset();
    await other.stage.run("useRenderer", { RENDERER: "simple3d" });
    await other.load(await traitModel("png"));
    await other.shoot();
    await other.stage.run(
      "showOnSprite",
      { SHOT: "whole", NAME: "model", WIDTH: 60, HEIGHT: 60 },
      "Sprite1",
    );
    expectColor(await other.shoot(hide("model")), 0.4, 0.4, GREEN);
    expect(await other.stage.run("lastError")).toBe("");
    for (const call of [
      ["setOnTop", { NAME: "model", DEPTH: "onTop" }],
      ["setPictureLayer", { LAYER: "front" }],
    ]) {
      for (const said of [/^Simple3D cannot show/, /^$/]) {
        expect((await other.stage.runAll([call, ["lastError"]]))[1]).toMatch(said);
        await other.stage.engine(({ errors }) => errors.clear());
      }
    }
  });
});
