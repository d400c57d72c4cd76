import { expect, test } from "vitest";
import { compileSample } from "../../../sample-projects/samples.ts";
import { outlineOf, pixelAt } from "../../../tools/harness/pixels.ts";
import { SIMPLE3D_URL } from "../../../tools/harness/simple3d.ts";
import { openStage } from "../../../tools/harness/stage.ts";
import { compileScripts } from "../../../tools/sb3/compile.ts";
import { dataUrl } from "../../support/gltf-builder.ts";
import { describeWithSimple3D } from "../../support/skips.ts";
import { traitModel } from "../../support/trait-models.ts";
import { BACKGROUND, colorAt, RED, SIZE } from "./set-up.ts";

const SMALL = { width: SIZE, height: SIZE, background: [1, 0, 1] as [number, number, number] };

/** Six copies, so that some wait in a crowd; then the project's camera moves for a seventh. */
const OWN_CAMERA = `
when green flag clicked
load model from (file) as [m]
frame

define frame // run without screen refresh
clear Simple3D (color and depth v)
edit the [projection v] matrix
begin as orthographic from (-5) to (5)
then stretch by (0.25) (0.25) (1)
edit the [view v] matrix
begin as identity
set [x v] to (-3)
repeat (6)
  move [m] to x (x) y (2) z (0)
  draw [m]
  change [x v] by (1.2)
end
then shift by (-3) (-4) (0)
draw [m]`;

test("without the gallery, asking for Simple3D says so and changes nothing", async () => {
  const stage = await openStage({ ...SMALL, gallery: false });
  await stage.run("useRenderer", { RENDERER: "simple3d" });
  expect(await stage.run("lastError")).toMatch(/Simple3D could not be loaded.*built-in renderer/);
  await stage.run("loadModel", { SOURCE: dataUrl(await traitModel("png")), NAME: "m" });
  await stage.run("draw", { NAME: "m" });
  expect(await stage.run("lastError")).toBe("");
});

describeWithSimple3D("projects that use Simple3D", () => {
  test("Simple3D is loaded once on demand, and a project aims it, compiled, interpreted and translated", async () => {
    const stage = await openStage(SMALL);
    await stage.page.evaluate(() =>
      Promise.all(
        ["simple3d", "simple3d", "builtin"].map((RENDERER) =>
          stage.run("useRenderer", { RENDERER }),
        ),
      ),
    );
    expect(stage.outsideRequests).toEqual([SIMPLE3D_URL]);
    // The last choice wins, although the first two took longer.
    await stage.run("beginFrame");
    expect(await stage.run("xeltallivSimple3D_allMeshes")).toBe("");

    const variables = { file: dataUrl(await traitModel("png")) };
    const settings = { variables, extensions: ["rig3d", "simple3d"], width: SIZE, height: SIZE };
    const project = await compileScripts(OWN_CAMERA, settings);
    for (const [enabled, locale] of [
      [true, "en"],
      [false, "zh-cn"],
    ] as const) {
      await stage.loadProject(project);
      await stage.page.evaluate(
        async ([enabled, locale]) => {
          vm.setCompilerOptions({ enabled });
          await vm.setLocale(locale);
        },
        [enabled, locale],
      );
      await stage.greenFlag();
      await stage.step(3);
      const picture = await stage.pixels();
      expect(await stage.run("lastError")).toBe("");
      expect(outlineOf(picture, BACKGROUND).area).toBe(64 * 16 + 16 * 16);
      expect(colorAt(picture, -0.25, -0.75)).toEqual(RED);
    }
    expect(stage.errors).toEqual([]);
  });

  test("in the sample, the hero passes in front of the pyramid and behind it", async () => {
    const stage = await openStage({ steppedClock: true });
    await stage.loadProject(await compileSample("with-simple3d"));
    await stage.greenFlag();
    await stage.step(4);
    const middleAt = async (milliseconds: number, y: number) => {
      await stage.page.evaluate((milliseconds) => {
        const { ioDevices, currentMSecs, currentStepTime } = vm.runtime;
        ioDevices.clock._projectTimer.startTime = currentMSecs + currentStepTime - milliseconds;
      }, milliseconds);
      await stage.step();
      const picture = await stage.save(`with-simple3d-${milliseconds}`);
      return Array.from({ length: 20 }, (_, x) => pixelAt(picture, 233 + x, y)[0]);
    };
    const [inFront, behind] = [await middleAt(0, 240), await middleAt(1565, 185)];
    const isPyramid = (red: number) => [250, 214, 240, 190].includes(red);
    expect(inFront.filter(isPyramid).length).toBeLessThan(5);
    expect(behind.filter(isPyramid).length).toBeGreaterThan(17);
    expect([await stage.run("lastError"), stage.errors]).toEqual(["", []]);
  });
});
