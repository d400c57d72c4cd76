import { afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { buildModelFile } from "../../../../sample-projects/models/index.ts";
import { compileSample } from "../../../../sample-projects/samples.ts";
import { changedPixels, outlineOf } from "../../../../tools/harness/pixels.ts";
import { GltfBuilder } from "../../../support/gltf-builder.ts";
import { traitModel } from "../../../support/trait-models.ts";
import { spyOnGl } from "./gl-spy.ts";
import {
  effect,
  expectColor,
  GREEN,
  lookAt,
  move,
  openStudio,
  pose,
  shape,
  WHITE,
} from "./studio.ts";

let studio, stage, page, hero;
beforeAll(async () => {
  studio = await openStudio({ initScript: spyOnGl });
  ({ stage } = studio);
  ({ page } = stage);
  hero = await buildModelFile("hero");
});
beforeEach(() => studio.reset());
afterEach(() => studio.expectQuiet());

const create = (NAME, MODEL = "model") => ["createActor", { NAME, MODEL }];

/** The picture, and the number of instances in each of its draw calls. */
async function counted(take) {
  await page.evaluate("spy.draws = []; spy.calls = []");
  return {
    picture: await take(),
    ...(await page.evaluate("({ draws: spy.draws, calls: spy.calls })")),
  };
}

test("instanced and single draws give the same pixels", async () => {
  await studio.load(hero);
  const names = ["model", "b", "c", "d", "e", "f"];
  const place = (name, at) => [
    move(name, (at % 3) * 1.1 - 1.1, at < 3 ? 0.1 : -1.8, at / 10),
    ...pose(name, ["Run", "Wave", "Idle"][at % 3], at / 9),
  ];
  await stage.runAll([...names.slice(1).map((name) => create(name)), ...names.flatMap(place)]);
  const all = await counted(() => studio.shoot());
  expect(new Set(all.draws)).toEqual(new Set([6]));
  expect(outlineOf(all.picture).area).toBeGreaterThan(2000);

  const separate = await counted(() => studio.after(...names.map((NAME) => ["draw", { NAME }])));
  expect(separate.draws).toEqual(all.draws);
  expect(changedPixels(all.picture, separate.picture)).toBe(0);

  for (const name of names)
    await studio.edit(name, (actor) => (actor.ownMaterialSet = { ...actor.materialSet }));
  const single = await counted(() => studio.shoot());
  expect(single.draws).toEqual(Array(all.draws.length * 6).fill(1));
  expect(changedPixels(all.picture, single.picture)).toBe(0);
});

test("shapes of any size and colour share a draw call, and a steady frame asks WebGL for little", async () => {
  const boxes = [1, 2, 3].flatMap((n) => [
    shape("box", n, [n / 4, n, 1], `#${n}0f0${n}0`),
    move(n, n - 2),
  ]);
  await studio.shoot(...boxes);
  const { draws, calls } = await counted(() => studio.shoot());
  expect(draws).toEqual([3]);
  expect(calls.filter((name) => /^(get|read|create|finish|flush)/.test(name))).toEqual([]);
  expect(calls.filter((name) => name !== "isContextLost").length).toBeLessThan(8);
});

test("an actor that is out of view is neither drawn nor posed", async () => {
  await studio.load(hero);
  await studio.shoot(
    create("away"),
    move("away", 40),
    ...pose("away", "Run", 0),
    ...pose("model", "Run", 0),
  );
  const timesPosed = () =>
    stage.engine(({ scene }) => scene.actorList.map((actor) => actor.skeleton.timesPosed));
  const [near, away] = await timesPosed();
  const { draws } = await counted(() => studio.shoot(["advanceTime", { SECONDS: 0.1 }]));
  expect(new Set(draws)).toEqual(new Set([1]));
  expect(await timesPosed()).toEqual([near + 1, away]);
});

test.each([
  ["armatureScale", "Lean", 0.9, -3.7, 0.95],
  ["morphs", "Grow", 0.1, -3.7, 0],
  ["lateFirstKey", "Slide", 0.9 + 1 / 24, -3.7, 0],
  ["looseWeights", "Far", 0.5, -10_002.8, 0],
])("nothing pops at the edge: %s reaches in from outside", async (trait, clip, time, x, y) => {
  await studio.load(await traitModel(trait));
  const picture = await studio.shoot(move("model", x), ...pose("model", clip, time));
  expectColor(picture, -1.95, y, GREEN);
  expectColor(picture, -1.7, y, WHITE);
});

/** Fills the picture with a grid of small copies of "model". */
const fillGrid = (columns, rows, clip) =>
  stage.engine(
    ({ scene }, [columns, rows, CLIP]) => {
      stage.run("setPosition", { NAME: "model", X: 99, Y: 0, Z: 0 });
      for (let NAME = 0; NAME < columns * rows; NAME++) {
        const [X, Y] = [
          ((NAME % columns) + 0.5) / columns,
          (Math.floor(NAME / columns) + 0.5) / rows,
        ];
        stage.run("createActor", { NAME, MODEL: "model" });
        stage.run("setPosition", { NAME, X: X * 4 - 2, Y: Y * 4 - 2, Z: 0 });
        stage.run("playAnimation", { NAME, CLIP });
        const actor = scene.actors.get(String(NAME));
        actor.scale.set([2 / columns, 2 / rows, 1]);
        actor.moved();
      }
    },
    [columns, rows, clip],
  );

test("2,000 actors take one draw call, within WebGL2's least limits", async () => {
  await studio.load(await traitModel("armatureScale"));
  await fillGrid(50, 40, "Lean");
  const { picture, draws } = await counted(() => studio.shoot());
  expect(draws).toEqual([2000]);
  expect(outlineOf(picture, GREEN, 70).area).toBe(0);
});

const SHORTCUTS = ["RIGID", "UNCOLORED", "UNFLIPPED", "PLAIN", "UNTEXTURED", "UNFOGGED"];

/** The features of the program that drew last. */
const featuresInUse = () =>
  page.evaluate(`(() => {
    const gl = spy.contexts.at(-1);
    const [shader] = gl.getAttachedShaders(gl.getParameter(gl.CURRENT_PROGRAM));
    return gl.getShaderSource(shader).split("precision")[0].match(/(?<=#define )\\w+/g);
  })()`);

/** A faster program is asked for in the second picture, and used from the third. */
async function thirdPicture(...calls) {
  await studio.shoot(["setQuality", { QUALITY: "full" }], ...calls);
  await studio.shoot();
  return studio.shoot();
}

/** The picture with a small draw call for each actor. */
async function drawnApart() {
  await stage.engine(({ scene }) => {
    for (const actor of scene.actorList) {
      actor.ownMaterialSet = { ...actor.materialSet };
      actor.moved();
    }
  });
  return studio.shoot();
}

test.each([
  ["plain", () => {}, []],
  ["one is tinted", ({ actorList }) => actorList.at(-1).tint.set([1, 0, 0]), ["UNCOLORED"]],
  [
    "mirrored",
    ({ actorList }) => actorList.forEach(({ scale }) => (scale[0] *= -1)),
    ["UNFLIPPED"],
  ],
  ["faded", ({ actorList }) => actorList.forEach(({ tint }) => (tint[3] = 0.5)), ["UNFLIPPED"]],
  ["in fog", ({ environment: { on, fog } }) => ((on.fog = true), (fog.near = 0)), ["UNFOGGED"]],
])("a large draw call takes shortcuts that change no pixel: %s", async (_, change, ruledOut) => {
  const balls = Array.from({ length: 49 }, (_, at) => [
    shape("sphere", at, [0.5, 0.3, 0.4], "#ffffff"),
    move(at, (at % 7) * 0.55 - 1.65, Math.floor(at / 7) * 0.55 - 1.65),
  ]);
  await stage.runAll(balls.flat());
  const scene = await (await stage.engineHandle()).evaluateHandle(({ scene }) => scene);
  await scene.evaluate(change);
  await scene.evaluate(({ actorList }) => actorList.forEach((actor) => actor.moved()));
  const together = await thirdPicture();
  const taken = SHORTCUTS.filter((name) => !ruledOut.includes(name));
  expect(await featuresInUse()).toEqual(["SHADED", ...taken]);
  const apart = await drawnApart();
  expect(await featuresInUse()).toEqual(["SHADED"]);
  expect(outlineOf(apart).area).toBeGreaterThan(1000);
  expect(changedPixels(together, apart, 1)).toBe(0);
});

test("a large draw call skips its morph targets only while every weight is zero", async () => {
  const builder = new GltfBuilder();
  const corners = [-1, -1, 0, 1, -1, 0, 0, 1, 0];
  const spread = (numbers) =>
    Float32Array.from({ length: 3 * 10_002 }, (_, at) => numbers[at] ?? 0);
  const mesh = builder.mesh(
    {
      attributes: { POSITION: spread(corners) },
      targets: [{ POSITION: spread([0, 0, 0, 0, 0, 0, 0, 1, 0]) }],
    },
    { extras: { targetNames: ["Tall"] } },
  );
  builder.node({ mesh });
  await studio.load(builder.glb());
  const resting = await thirdPicture(create("other"));
  expect(await featuresInUse()).not.toContain("MORPHS");
  expect(outlineOf(resting).box.top).toBeGreaterThan(28);
  const tall = await studio.shoot(["setMorph", { NAME: "other", MORPH: "Tall", WEIGHT: 100 }]);
  expect(outlineOf(tall).box.top).toBeLessThan(4);
});

test("1,800 actors of 600 joints, more than one texture holds, are all drawn", async () => {
  await studio.load(await traitModel("manyJoints"));
  await fillGrid(45, 40, "Checker");
  const { picture, draws } = await counted(() => studio.shoot());
  expect(draws.length).toBe(2);
  expect(draws[0] + draws[1]).toBe(1800);
  expect(outlineOf(picture, GREEN, 130).area).toBe(0);
});

test("200 rounds of load, draw and unload leave the heap and the GL objects flat", async () => {
  const urls = [hero, await traitModel("alphaModes")].map((bytes) => stage.serve(bytes));
  await stage.engine(({ display }) => display.reset());
  await stage.runAll(lookAt(0, 0, [0, 0, 400]));
  const rounds = (count) =>
    page.evaluate(
      async ([urls, count]) => {
        for (let round = 0; round < count; round++) {
          await stage.run("loadModel", { SOURCE: urls[round % 10 === 0 ? 0 : 1], NAME: "model" });
          stage.run("draw", { NAME: "model" });
          stage.stepOnce();
          stage.run("unloadModel", { NAME: "model" });
        }
        const draws = spy.draws.splice(0).length;
        for (let pass = 0; pass < 3; pass++)
          await new Promise((resolve) => setTimeout(resolve, gc()));
        return { draws, objects: spy.objects, heap: performance.memory.usedJSHeapSize };
      },
      [urls, count],
    );
  const before = await rounds(50);
  const after = await rounds(200);
  expect(after.draws).toBeGreaterThan(600);
  expect(after.objects).toBe(before.objects);
  // One hero that stayed would be over 1 MB.
  expect(after.heap - before.heap).toBeLessThan(700_000);
});

test("the crowd sample shows 500 lit characters with shadows", async () => {
  await stage.loadProject(await compileSample("crowd"));
  await page.evaluate("vm.renderer.resize(160, 120)");
  await stage.greenFlag();
  await stage.step(3);
  await stage.stop();
  const characters = stage.engine(
    ({ scene }) => scene.actorList.filter((actor) => actor.skeleton?.animator.clip).length,
  );
  expect(await characters).toBe(500);
  const { picture, draws } = await counted(() => studio.shoot());
  expect(draws.length).toBeLessThan(30);
  expect(changedPixels(picture, await studio.shoot(effect("shadows", "off")), 20)).toBeGreaterThan(
    1000,
  );
  expect(await stage.run("lastError")).toBe("");
});
