import { beforeAll, describe, expect, it } from "vitest";
import { filmStrip, pixelAt, savePicture } from "../../../../tools/harness/pixels.ts";
import { openStage, type Stage } from "../../../../tools/harness/stage.ts";
import { describeWithSimple3D } from "../../../support/skips.ts";
import type * as PageModule from "./page-module.ts";

describe("the test stage", () => {
  let stage: Stage;
  let module: Awaited<ReturnType<typeof stage.module<typeof PageModule>>>;
  beforeAll(async () => {
    const options = { extensions: [], width: 80, height: 60, steppedClock: true };
    stage = await openStage({ ...options, background: [0, 1, 0], locale: "zh-cn" });
    module = await stage.module(new URL("page-module.ts", import.meta.url));
  });

  it("runs blocks, and refuses an unknown opcode", async () => {
    expect(await stage.run("operator_add", { NUM1: 2, NUM2: "3" })).toBe(5);
    await expect(stage.run("nothing")).rejects.toThrow('"nothing"');
  });

  it("has the size, background and locale asked for", async () => {
    const picture = await stage.pixels();
    expect([picture.width, picture.height]).toEqual([80, 60]);
    expect(pixelAt(picture, 40, 30)).toEqual([0, 255, 0, 255]);
    expect(await stage.page.evaluate("vm.getLocale()")).toBe("zh-cn");
  });

  it("calls a bundled module", async () => {
    expect(await module.doubled(new Float32Array([1, 2]))).toEqual(new Float32Array([2, 4]));
  });

  it("moves a stepped clock by one frame each step", async () => {
    const before = await module.now();
    await stage.step(15);
    expect((await module.now()) - before).toBeCloseTo(500, 3);
  });

  it("collects the page's errors", async () => {
    expect(stage.errors).toEqual([]);
    await stage.page.evaluate("console.error('broken')");
    expect(stage.errors).toEqual(["broken"]);
  });

  it("fails, instead of hanging, on an extension that throws", async () => {
    const url = stage.serve("throw new Error('Too early.')", "broken.js");
    await expect(stage.loadExtension(url)).rejects.toThrow("Too early.");
  });
});

describeWithSimple3D("the test stage with Simple3D", () => {
  it("shows what Simple3D draws", async () => {
    const stage = await openStage({ extensions: [], simple3D: true, width: 80, height: 60 });
    const before = await stage.pixels();
    await stage.runAll([
      ["xeltallivSimple3D_clearColor", { RED: 1, GREEN: 0, BLUE: 0, ALPHA: 1 }],
      ["xeltallivSimple3D_clear", { LAYERS: "color" }],
    ]);
    const after = await stage.pixels();
    const tiles = [
      { label: "before", picture: before },
      { label: "after <clear>", picture: after },
    ];
    await savePicture("harness/simple3d", await filmStrip(tiles));
    expect(pixelAt(before, 40, 30)).toEqual([255, 255, 255, 255]);
    expect(pixelAt(after, 40, 30)).toEqual([255, 0, 0, 255]);
    expect(stage.errors).toEqual([]);
  });
});
