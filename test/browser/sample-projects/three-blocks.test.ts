import { afterAll, describe, expect, it } from "vitest";
import { buildModelFile } from "../../../sample-projects/models/index.ts";
import {
  contactSheet,
  isWhole,
  outlineDifference,
  outlineOf,
  savePicture,
} from "../../../tools/harness/pixels.ts";
import { SIMPLE3D_ID } from "../../../tools/harness/simple3d.ts";
import { openStage } from "../../../tools/harness/stage.ts";
import { compileScripts } from "../../../tools/sb3/compile.ts";
import { dataUrl } from "../../../tools/sb3/source.ts";
import { describeWithSimple3D } from "../../support/skips.ts";

const SCRIPT = `
when green flag clicked
load model from (file) as [hero]
play animation [Run] on [hero]
forever
  draw [hero]
end`;

/** Never runs, but makes the project one that contains Simple3D. */
const LOOSE_SIMPLE3D_BLOCK = "new mesh [mine]";

const HEIGHT = 120;
const FRAMES = 3;
const BACKGROUND = [255, 0, 255];
const variables = { file: dataUrl(await buildModelFile("hero")) };
const tiles = [];

afterAll(async () => {
  if (tiles.length > 0) await savePicture("samples/three-blocks", await contactSheet(tiles, 6));
});

async function expectWholeAndMoving(compiled: boolean, simple3D: boolean) {
  const size = { width: 160, height: HEIGHT };
  const settings = { ...size, compiled, steppedClock: true, gallery: simple3D };
  const stage = await openStage({ ...settings, extensions: [], background: [1, 0, 1] });
  const scripts = simple3D ? [SCRIPT, LOOSE_SIMPLE3D_BLOCK] : SCRIPT;
  const more = { variables, extensions: ["rig3d", "simple3d"] };
  await stage.loadProject(await compileScripts(scripts, more, { embed: true }));
  await stage.greenFlag();

  const outlines = [];
  for (let frame = 0; frame < FRAMES; frame++) {
    await stage.step(4);
    const picture = await stage.pixels();
    const label = `${simple3D ? "Simple3D" : "built-in"}, ${compiled ? "compiled" : "interpreted"}`;
    tiles.push({ label, picture });
    outlines.push(outlineOf(picture, BACKGROUND));
  }
  for (const [frame, outline] of outlines.entries()) {
    expect(isWhole(outline)).toBe(true);
    expect(outline.box.bottom - outline.box.top).toBeGreaterThan(HEIGHT / 2);
    if (frame > 0) expect(outlineDifference(outline, outlines[frame - 1])).toBeGreaterThan(0.05);
  }
  expect(await stage.page.evaluate("!!vm.runtime.threads[0].isCompiled")).toBe(compiled);
  if (simple3D) expect(await stage.run(`${SIMPLE3D_ID}_allMeshes`)).toMatch(/\w/);
  else expect(stage.outsideRequests).toEqual([]);
  expect(await stage.run("lastError")).toBe("");
  expect(stage.errors).toEqual([]);
  await stage.close();
}

describe("Load, Play Animation and Draw", () => {
  it.each([true, false])("show the model whole and moving, compiled: %s", (compiled) =>
    expectWholeAndMoving(compiled, false),
  );
});

describeWithSimple3D("Load, Play Animation and Draw, in a project with Simple3D", () => {
  it.each([true, false])("show the model whole and moving, compiled: %s", (compiled) =>
    expectWholeAndMoving(compiled, true),
  );
});
