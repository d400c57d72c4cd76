import sharp from "sharp";
import { afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { changedPixels, outlineOf } from "../../../../tools/harness/pixels.ts";
import { compileProject } from "../../../../tools/sb3/compile.ts";
import { GltfBuilder, rectangle } from "../../../support/gltf-builder.ts";
import { unlit } from "../../../support/trait-materials.ts";
import { traitModel } from "../../../support/trait-models.ts";
import {
  BLUE,
  effect,
  expectColor,
  GREEN,
  lookAt,
  move,
  openLimitedStudio,
  RED,
  shape,
  SIZE,
  WHITE,
} from "./studio.ts";

const DRAW = ["draw", { NAME: "model" }];

let studio, stage, page;
beforeAll(async () => {
  studio = await openLimitedStudio();
  ({ stage } = studio);
  ({ page } = stage);
});
beforeEach(async () => {
  await studio.reset();
  await studio.load(await traitModel("png"));
});
afterEach(() => studio.expectQuiet());

const pictureSize = () =>
  page.evaluate("(({ width, height }) => [width, height])(spy.contexts.at(-1).canvas)");

describe("the picture", () => {
  test("shows without a step, and each draw keeps the actor as it was", async () => {
    await stage.runAll([move("model", -1, 1), DRAW, move("model", 1, -1), DRAW, move("model", 50)]);
    const picture = await stage.pixels();
    expectColor(picture, -1.5, 1.5, RED);
    expectColor(picture, 0.5, -0.5, RED);
    expectColor(picture, 1.5, 1.5, WHITE);
    await stage.step();
  });

  test("stays through steps, a stop and an unload, until the next step that draws", async () => {
    const drawn = await studio.after(DRAW);
    await stage.stop();
    expect(changedPixels(drawn, await studio.after(["unloadModel", { NAME: "model" }]))).toBe(0);
    expect(outlineOf(await studio.shoot()).area).toBe(0);
  });

  test.each([1, 100])(
    "adds up, with depth, when the project clears it: %i draws a step",
    async (draws) => {
      await studio.after(["beginFrame"], ...Array(draws).fill(DRAW));
      await studio.after(move("model", 1, 0, -0.1), DRAW);
      const picture = await studio.after(move("model", -1, 0, 0.1), DRAW);
      expectColor(picture, 0.5, 0.5, GREEN);
      expectColor(picture, 1.5, 0.5, GREEN);
      expectColor(picture, -0.5, 0.5, GREEN);
      expectColor(picture, -1.5, 0.5, RED);
      expect(outlineOf(await studio.after(["beginFrame"])).area).toBe(0);
    },
  );

  test("is painted again, sharp, when the stage grows, and follows high quality pen", async () => {
    await studio.after(DRAW);
    const resize = (width, height) => page.evaluate(`vm.renderer.resize(${width}, ${height})`);
    await resize(240, 240);
    expect(outlineOf(await stage.pixels()).box).toEqual({
      left: 60,
      top: 60,
      right: 179,
      bottom: 179,
    });
    await resize(1500, 1500);
    expect(await pictureSize()).toEqual([1440, 1440]);
    await page.evaluate("vm.renderer.setUseHighQualityRender(true); vm.renderer.draw()");
    expect(await pictureSize()).toEqual([1500, 1500]);
    await resize(3000, 30);
    expect(await pictureSize()).toEqual([2048, 20]);
    await page.evaluate("vm.renderer.setUseHighQualityRender(false)");
    await resize(SIZE, SIZE);
  });

  test("follows the stage's shape", async () => {
    await studio.after(DRAW);
    await page.evaluate(`vm.setStageSize(240, ${SIZE}); vm.renderer.resize(240, ${SIZE})`);
    expect(outlineOf(await studio.after(DRAW)).box).toEqual({
      left: 90,
      top: 30,
      right: 149,
      bottom: 89,
    });
    await page.evaluate(`vm.setStageSize(${SIZE}, ${SIZE}); vm.renderer.resize(${SIZE}, ${SIZE})`);
  });

  test("lies over the backdrop and under sprites, is not clicked, and goes with its project", async () => {
    const square = (fill, side) => ({
      name: fill,
      svg: `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}"><rect width="${side}" height="${side}" fill="${fill}"/></svg>`,
    });
    const sprites = [{ name: "Dot", x: -15, y: 15, costumes: [square("black", 8)] }];
    await stage.loadProject(
      await compileProject({
        width: SIZE,
        height: SIZE,
        stage: { costumes: [square("cyan", SIZE)] },
        sprites,
      }),
    );
    const drawables = () => page.evaluate("vm.renderer._drawList.length");
    await studio.load(await traitModel("png"));
    const picture = await studio.after(...lookAt(), DRAW);
    expectColor(picture, -0.5, 0.5, [0, 0, 0]);
    expectColor(picture, -0.5, -0.5, BLUE);
    expectColor(picture, 1.5, 1.5, [0, 255, 255]);
    expect(
      await page.evaluate("vm.runtime.getTargetByDrawableId(vm.renderer.pick(70, 70)).isStage"),
    ).toBe(true);
    const touches = (color) => page.evaluate(`stage.target().isTouchingColor([${color}])`);
    expect([await touches(RED), await touches(BLUE)]).toEqual([true, false]);
    expect(await drawables()).toBe(3);
    await stage.loadProject();
    await page.evaluate(`vm.setStageSize(${SIZE}, ${SIZE}); vm.renderer.resize(${SIZE}, ${SIZE})`);
    expect(await drawables()).toBe(2);
    expect(outlineOf(await stage.pixels()).area).toBe(0);
    expect(await page.evaluate("spy.contexts.every((gl) => gl.isContextLost())")).toBe(true);
  });
});

describe("faults", () => {
  test("after a lost context the picture stays, and drawing goes on by itself", async () => {
    const before = await studio.shoot(shape("sphere", "ball", [1, 1, 1]), effect("shadows"));
    await studio.loseContext();
    expect(changedPixels(before, await stage.pixels())).toBe(0);
    expectColor(await studio.shoot(move("model", 1)), 1.5, 0.5, GREEN);
    await studio.restoreContext();
    expect(changedPixels(before, await studio.shoot(move("model", 0)))).toBe(0);
    expect(await stage.run("lastError")).toBe("");
  });

  test("a context that is lost between a draw and the end of the step loses nothing", async () => {
    await stage.runAll([move("model", -1), DRAW]);
    await studio.loseContext();
    expectColor(await studio.after(), -1.5, 0.5, RED);
  });

  test("a texture above the device's limit is scaled down", async () => {
    const file = new GltfBuilder();
    const half = { create: { width: 2000, height: 8, channels: 3, background: "red" } };
    const png = await sharp(half).extend({ right: 2000, background: "blue" }).png().toBuffer();
    const index = file.add("textures", { source: file.image(png) });
    const material = unlit(file, [1, 1, 1, 1], { index });
    file.node({ mesh: file.mesh(rectangle([-1, -1, 1, 1], 0, { material })) });
    await studio.load(file.glb());
    const picture = await studio.after(DRAW);
    expectColor(picture, -0.5, 0, RED);
    expectColor(picture, 0.5, 0, BLUE);
  });

  test("without WebGL2, lastError says so and other blocks work", async () => {
    await page.evaluate("spy.refuse = true");
    await stage.engine(({ display }) => display.reset());
    await studio.load(await traitModel("lateFirstKey"));
    expect(await stage.run("lastError")).toBe("");
    expect(outlineOf(await studio.after(DRAW)).area).toBe(0);
    expect(await stage.run("lastError")).toMatch(/no WebGL2/);
    await stage.run(...move("model", 3));
    const matrix = await stage.run("nodeMatrix", { SPACE: "world", NODE: "Body", NAME: "model" });
    expect(JSON.parse(matrix)[12]).toBe(3);
    await page.evaluate("spy.refuse = false");
    await expect
      .poll(async () => outlineOf(await studio.after(move("model", 0), DRAW)).area, {
        timeout: 60_000,
      })
      .toBe(3600);
  });
});
