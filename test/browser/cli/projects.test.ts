import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { buildModelFile } from "../../../sample-projects/models/index.ts";
import { DIST } from "../../../tools/build/paths.ts";
import { changedPixels, outlineOf, pixelAt } from "../../../tools/harness/pixels.ts";
import { openStage, type Stage } from "../../../tools/harness/stage.ts";
import { projectJson, puppet, splitPuppet } from "../../unit/cli/fixtures.ts";
import { patchOf, Workspace } from "../../unit/cli/workspace.ts";

/** With no extension loaded, so that the project must bring its own. */
const bareStage = () => openStage({ width: 160, height: 120, extensions: [], steppedClock: true });

async function start(stage: Stage, sb3: Uint8Array): Promise<void> {
  await stage.loadProject(sb3);
  await stage.page.context().setOffline(true);
  await stage.greenFlag();
  await stage.step(3);
  expect(await stage.run("lastError")).toBe("");
  await stage.page.context().setOffline(false);
}

const infoOf = (stage: Stage, PROPERTY: string, NAME: string) =>
  stage.run("modelInfo", { PROPERTY, NAME });

test("a new project plays its patched model offline", async () => {
  const patch = patchOf({ op: "remove", clip: "Idle" }, { op: "transform", height: 5 });
  const space = new Workspace(
    { "英雄.glb": await buildModelFile("hero"), "英雄.glb.patch.json": patch },
    DIST,
  );
  await space.succeeds("new", "@英雄.glb", "-o", "@game.sb3");
  const stage = await bareStage();
  await start(stage, space.read("game.sb3"));
  const first = await stage.save("cli-new");
  await stage.step(8);
  expect(outlineOf(first).area).toBeGreaterThan(500);
  expect(changedPixels(first, await stage.pixels(), 8)).toBeGreaterThan(50);
  expect(await infoOf(stage, "height", "英雄")).toBeCloseTo(5);
  expect([stage.errors, stage.outsideRequests]).toEqual([[], []]);
});

test("a model added to a project without Rig3D loads, and survives TurboWarp's own save", async () => {
  const stage = await bareStage();
  const { gltf, binary, image } = splitPuppet("a.bin", "maps/a.png");
  const files = { "a.gltf": gltf, "a.bin": binary, "maps/a.png": image };
  const space = new Workspace({ ...files, "game.sb3": await stage.saveProject() }, DIST);
  await space.succeeds("add", "@game.sb3", "@a.gltf");
  await start(stage, space.read("game.sb3"));
  expect(await infoOf(stage, "animations", "a")).toBe('["Slide","Idle"]');
  expect(await infoOf(stage, "warnings", "a")).toBe("[]");
  expect(projectJson(await stage.saveProject()).extensionStorage).toEqual(
    projectJson(space.read("game.sb3")).extensionStorage,
  );
  expect(stage.errors).toEqual([]);
});

test("saving a served model, or a patch for it, reloads it in the running project", async () => {
  const space = new Workspace({ "猫 1.glb": puppet() }, DIST);
  const { url } = await space.serve("@.");
  const stage = await bareStage();
  await stage.loadExtension(`${url}rig3d.js`);
  const listening = stage.page.waitForResponse(`${url}changes`);
  await stage.run("loadModel", { SOURCE: `${url}models/猫 1.glb`, NAME: "cat" });
  await stage.run("playAnimation", { CLIP: "Idle", NAME: "cat" });
  await listening;
  const width = () => expect.poll(() => infoOf(stage, "width", "cat"), { timeout: 60_000 });
  await width().toBe(2);

  space.write("saving", puppet(3));
  renameSync(space.path("saving"), space.path("猫 1.glb"));
  await width().toBe(6);
  space.write("猫 1.glb.patch.json", patchOf({ op: "transform", scale: 10 }));
  await width().toBe(60);
  expect(await stage.run("isPlayingAnimation", { CLIP: "Idle", NAME: "cat" })).toBe(true);
  expect([await stage.run("lastError"), stage.errors]).toEqual(["", []]);
  await stage.close();
});

test("saving a served particle file changes the running effect, and a mistake does not", async () => {
  const fileOf = (size) => JSON.stringify({ version: 1, layers: [{ size, color: "#ff0000" }] });
  const space = new Workspace({ "雪.particles.json": fileOf(0.2) }, DIST);
  const { url } = await space.serve("@.");
  const stage = await bareStage();
  await stage.loadExtension(`${url}rig3d.js`);
  const listening = stage.page.waitForResponse(`${url}changes`);
  const PARTICLES = `${url}models/雪.particles.json`;
  await stage.run("setClock", { MODE: "manual" });
  await stage.run("emitParticlesAt", { MODE: "start", PARTICLES, X: 0, Y: 0, Z: 0 });
  await stage.run("advanceTime", { SECONDS: 1 });
  await listening;
  const area = async () => {
    await stage.run("drawAll");
    await stage.step();
    return outlineOf(await stage.pixels()).area;
  };
  const small = await area();
  space.write("雪.particles.json", fileOf(0.8));
  await expect.poll(area, { timeout: 60_000 }).toBeGreaterThan(2 * small);
  const large = await area();
  space.write("雪.particles.json", fileOf(-1));
  await expect.poll(() => stage.run("lastError"), { timeout: 60_000 }).toContain("layers[0].size");
  expect(await area()).toBe(large);
  await stage.close();
});

test("saving a served shader reloads it, whether a block or a patch set it", async () => {
  const painting = (color: string) =>
    `shader_type spatial;\nrender_mode unshaded;\n#include "level.gdshaderinc"\nuniform float on;\nvoid fragment() { ALBEDO = ${color} * on * LEVEL; }`;
  const space = new Workspace(
    {
      "hero.glb": await buildModelFile("hero"),
      "hero.glb.patch.json": patchOf({ op: "shader", shader: "a.gdshader", values: { on: 1 } }),
      "a.gdshader": painting("vec3(1, 0, 0)"),
      "level.gdshaderinc": "#define LEVEL 1.",
    },
    DIST,
  );
  const { url } = await space.serve("@.");
  const stage = await bareStage();
  await stage.loadExtension(`${url}rig3d.js`);
  const listening = stage.page.waitForResponse(`${url}changes`);
  const box = { MATERIAL: "", SCOPE: "actor", NAME: "box" };
  await stage.runAll([
    ["loadModel", { SOURCE: `${url}models/hero.glb`, NAME: "hero" }],
    ["createShape", { SHAPE: "box", NAME: "box", WIDTH: 0.4, HEIGHT: 1, DEPTH: 0.4, COLOR: 0 }],
    ["setPosition", { NAME: "box", X: 0.8, Y: 1, Z: 0 }],
    ["setMaterialShader", { ...box, SHADER: `${url}models/a.gdshader` }],
    ["setShaderValue", { ...box, KEY: "on", VALUE: 1 }],
  ]);
  await listening;
  const colorsOf = async (NAME: string) => {
    await stage.run("draw", { NAME });
    await stage.step();
    const picture = await stage.pixels();
    const { left, right, top, bottom } = outlineOf(picture).box!;
    return pixelAt(picture, (left + right) >> 1, (top + bottom) >> 1).slice(0, 3);
  };
  const bothAre = (color: number[]) =>
    expect
      .poll(async () => [await colorsOf("hero"), await colorsOf("box")], { timeout: 60_000 })
      .toEqual([color, color]);
  const lastError = () => expect.poll(() => stage.run("lastError"), { timeout: 60_000 });
  await bothAre([255, 0, 0]);

  space.write("a.gdshader", painting("vec3(0, 1, 0)"));
  await bothAre([0, 255, 0]);
  space.write("a.gdshader", painting("vec3(0, 1)"));
  await lastError().toMatch(/line 5 of "a.gdshader"/);
  await bothAre([0, 255, 0]);
  space.write("a.gdshader", painting("vec3(0, 0, 1)"));
  await bothAre([0, 0, 255]);
  await lastError().toBe("");
  space.write("level.gdshaderinc", "#define LEVEL .5");
  await bothAre([0, 0, 188]);
  await stage.close();
});
