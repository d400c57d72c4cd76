import { beforeAll, expect, test } from "vitest";
import { changedPixels, outlineDifference, outlineOf } from "../../../../tools/harness/pixels.ts";
import { denseBall, onSphere, sheet } from "../../../support/dense-models.ts";
import { GltfBuilder } from "../../../support/gltf-builder.ts";
import { effect, lookAt, move, openStudio } from "./studio.ts";

const BALL = 3200;
const CROWD = 8;

/** Counts workers, and the triangles drawn. */
function watch() {
  Object.assign(window, { workers: 0, triangles: 0 });
  window.Worker = new Proxy(Worker, {
    construct(Class, given) {
      window.workers++;
      return new Class(...given);
    },
  });
  const { prototype } = WebGL2RenderingContext;
  const { drawElementsInstanced } = prototype;
  prototype.drawElementsInstanced = function (mode, count, type, offset, instances) {
    window.triangles += (count * instances) / 3;
    drawElementsInstanced.call(this, mode, count, type, offset, instances);
  };
}

let studio;
beforeAll(async () => {
  studio = await openStudio({ initScript: watch });
});

const take = (name) => studio.stage.page.evaluate(`[${name}, window.${name} = 0][0]`);

async function shoot(QUALITY, ...calls) {
  await take("triangles");
  const picture = await studio.shoot(["setQuality", { QUALITY }], ...calls);
  return { picture, triangles: await take("triangles") };
}

/** Actors that are 15 pixels wide, drawn once, which has their levels built. */
async function gather(bytes) {
  await studio.reset();
  await studio.load(bytes);
  const others = Array.from({ length: CROWD - 1 }, (_, at) => [
    ["createActor", { NAME: `ball ${at}`, MODEL: "model" }],
    // Each lies differently among the pixels.
    move(`ball ${at}`, (at % 4) * 4.07 - 6, (at < 4 ? 4 : -4) + at * 0.04),
  ]);
  await shoot("auto", ...others.flat(), ...lookAt(0, 0, [0, 0, 40]));
}

/** The default quality draws far fewer triangles, and much the same picture. */
async function expectSavings(...calls) {
  const [full, auto] = [await shoot("full", ...calls), await shoot("auto")];
  expect(auto.triangles).toBeLessThan(full.triangles / 2);
  expect(outlineDifference(outlineOf(full.picture), outlineOf(auto.picture))).toBeLessThan(0.02);
  // Two of a pixel's four samples may pass from black to white. A hole or a turned face does more.
  expect(changedPixels(full.picture, auto.picture, 130)).toBe(0);
  studio.expectQuiet();
  return full.triangles;
}

test("a lone close actor starts no worker, however many triangles it has", async () => {
  const file = new GltfBuilder();
  file.node({ mesh: file.mesh(sheet(110, onSphere)) });
  await studio.reset();
  await studio.load(file.glb());
  await take("workers");
  await shoot("auto", ...lookAt(0, 0, [0, 0, 3]));
  expect(await take("workers")).toBe(0);
});

test("a crowd has its levels built once, and uses them in shadows and outlines too", async () => {
  await gather(denseBall());
  expect(await expectSavings()).toBe(CROWD * BALL);
  expect(await expectSavings(effect("outlines"), effect("shadows"))).toBe(3 * CROWD * BALL);
  expect(await take("workers")).toBe(1);
});

test("an actor that is large on the stage keeps its detail, and rays meet the real surface", async () => {
  await gather(denseBall());
  const hit = () =>
    studio.stage.runAll([
      ["castRay", { X: 0.31, Y: 0.17, Z: 5, DX: 0, DY: 0, DZ: -1 }],
      ["rayHit", { PROPERTY: "distance" }],
    ]);
  await shoot("auto");
  expect((await hit())[1]).toBeCloseTo(5 - Math.sqrt(1 - 0.31 ** 2 - 0.17 ** 2), 2);
  const small = await shoot("auto");
  const large = await shoot("auto", ["setSize", { NAME: "model", SIZE: 2000 }]);
  expect(large.triangles - small.triangles).toBeGreaterThan(BALL / 2);
});

test("mirrored and hidden meshes keep to their levels", async () => {
  const file = new GltfBuilder();
  const mesh = file.mesh(sheet(40, onSphere));
  file.node({ name: "Left", mesh, translation: [-0.8, 0, 0] });
  file.node({ name: "Right", mesh, translation: [0.8, 0, 0], scale: [-1, 1, 1] });
  await gather(file.glb());
  const hide = ["setMeshVisible", { VISIBILITY: "hide", MESH: "Left", NAME: "model" }];
  expect(await expectSavings(hide)).toBe((2 * CROWD - 1) * BALL);
});

test("a shader that moves vertices gets them all", async () => {
  await gather(denseBall());
  const SHADER = studio.stage.serve(
    "shader_type spatial;\nvoid vertex() { VERTEX += NORMAL * sin(VERTEX.y * 30.0) * 0.3; }",
    "ripple.gdshader",
  );
  const use = ["setMaterialShader", { MATERIAL: "", SCOPE: "model", NAME: "model", SHADER }];
  expect((await shoot("auto", use)).triangles).toBe(CROWD * BALL);
});

test("a second camera picks levels for its own picture", async () => {
  await gather(denseBall());
  const portrait = async (QUALITY, SIZE) => {
    await take("triangles");
    await studio.after(
      ["setQuality", { QUALITY }],
      ["showOnSprite", { NAME: "model", SHOT: "whole", WIDTH: SIZE, HEIGHT: SIZE }],
    );
    return take("triangles");
  };
  const large = await portrait("auto", 120);
  expect(await portrait("auto", 16)).toBeLessThan(large / 2);
  expect(await portrait("full", 16)).toBe(BALL);
  await studio.stage.run("showCostume");
});

test("a page that forbids workers builds the levels itself", async () => {
  await studio.stage.page.evaluate(() => {
    const policy = { httpEquiv: "Content-Security-Policy", content: "worker-src 'none'" };
    document.head.append(Object.assign(document.createElement("meta"), policy));
  });
  const file = new GltfBuilder();
  file.node({ mesh: file.mesh(sheet(41, onSphere)) });
  await gather(file.glb());
  expect(studio.stage.errors.splice(0).join()).toMatch(/worker-src/);
  await expectSavings();
});
