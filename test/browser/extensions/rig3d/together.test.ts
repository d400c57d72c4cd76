import { expect, test } from "vitest";
import { outlineOf } from "../../../../tools/harness/pixels.ts";
import { openStage } from "../../../../tools/harness/stage.ts";
import { compileScripts } from "../../../../tools/sb3/compile.ts";
import { flatArm } from "../../../support/flat-builder.ts";
import { dataUrl, traitModel } from "../../../support/trait-models.ts";

const SIZE = { width: 60, height: 45, steppedClock: true };

test("loaded twice, the extension has one scene, one clock and one picture", async () => {
  const stage = await openStage(SIZE);
  const layers = () => stage.page.evaluate(() => vm.renderer._drawList.length);
  await stage.run("loadModel", { SOURCE: dataUrl(await traitModel("lateFirstKey")), NAME: "m" });
  await stage.runAll([
    ["playAnimation", { CLIP: "Slide", NAME: "m" }],
    ["draw", { NAME: "m" }],
  ]);
  await stage.step();
  const before = await layers();
  await stage.loadExtension(`${stage.url("dist/rig3d.js")}?again`);
  await stage.runAll([
    ["setAnimationTime", { NAME: "m", TIME: 0.25 }],
    ["draw", { NAME: "m" }],
  ]);
  await stage.step(3);
  expect(await stage.run("animationInfo", { PROPERTY: "time", NAME: "m" })).toBeCloseTo(0.35, 3);
  expect([await layers(), await stage.run("actorCount"), stage.errors]).toEqual([before, 1, []]);
});

test("all four extensions load at once, and keep their models and errors apart", async () => {
  const stage = await openStage({
    ...SIZE,
    extensions: ["matrix", "omniglb", "rig3d", "flexgltf"],
  });
  const scripts = `when green flag clicked
omniGLB_parseScene STR: (glb) MID: [arm]

when green flag clicked
flexGLTF_parseScene STR: (flat)

when green flag clicked
load model from (glb) as [m]
forever
  draw [m]
end`;
  const variables = {
    glb: dataUrl(await traitModel("differentBones")),
    flat: JSON.stringify(flatArm()),
  };
  const extensions = ["rig3d", "omniglb", "flexgltf"];
  await stage.loadProject(await compileScripts(scripts, { variables, extensions }));
  await stage.greenFlag();
  await stage.step(3);
  expect(outlineOf(await stage.pixels()).area).toBeGreaterThan(100);

  const MATRIX = await stage.run("matrix_translate", { X: 1, Y: 2, Z: 3 });
  await stage.run("setNodeMatrix", { NODE: "Left", NAME: "m", MATRIX });
  expect(await stage.run("nodeMatrix", { SPACE: "local", NODE: "Left", NAME: "m" })).toBe(MATRIX);
  await stage.runAll([["omniGLB_clearAll"], ["draw", { NAME: "nobody" }]]);
  expect(
    await stage.runAll([
      ["omniGLB_getModelCount"],
      ["flexGLTF_getModelCount"],
      ["actorCount"],
      ["omniGLB_lastError"],
      ["flexGLTF_lastError"],
      ["lastError"],
    ]),
  ).toEqual([0, 1, 1, "", "", expect.stringContaining("nobody")]);
  expect(stage.errors).toEqual([]);
});
