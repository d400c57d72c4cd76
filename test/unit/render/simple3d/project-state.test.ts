import { expect, test } from "vitest";
import type { FakeSimple3D } from "./fake-simple3d.ts";
import { drawnCorners, posedCorners, restyle, setUp } from "./set-up.ts";

const TRANSFORMS = ["modelToWorld", "worldToView", "viewToProjected", "import", "custom"];
const shifted = (x: number) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];

function setMatrix(fake: FakeSimple3D, TRANSFORM: string, matrix: number[]) {
  fake.project("matSelect", { TRANSFORM });
  fake.project("matStartWithSavedIn", {}, matrix);
}

test.each(TRANSFORMS)("everything is left as found while %s is selected", async (TRANSFORM) => {
  const { fake, actor, scene, frame } = await setUp("alphaModes");
  // Two are alike, so the selected one cannot be told by its numbers.
  TRANSFORMS.forEach((name, position) => setMatrix(fake, name, shifted((position % 3) / 7)));
  fake.project("matSelect", { TRANSFORM });
  fake.project("depth", { TEST: "closer or same", WRITE: true });
  fake.project("setGlobalColor", {
    OPERATION: "multiplier",
    RED: 0.5,
    GREEN: 0.5,
    BLUE: 1,
    ALPHA: 1,
  });
  fake.project("setFogColor", { RED: 0.1, GREEN: 0.2, BLUE: 0.3 });
  const before = structuredClone(fake.state);
  actor.tint[0] = 0.5;
  restyle(actor, () => ({ unlit: false, emissive: [1, 0, 0] }));
  scene.environment.on.fog = true;

  const { settings } = frame()[0].state;
  expect(settings.setGlobalColor.RED).toBeCloseTo((0.5 * 188) / 255, 2);
  expect(settings.setFogEnabled.STATE).toBe(true);
  expect(fake.state).toEqual(before);
});

test("only a frame that the project begins leaves its camera set", async () => {
  const { fake, scene, renderer } = await setUp("png");
  const view = scene.viewFor(1);
  const before = structuredClone(fake.state);
  renderer.beginFrame(view, true);
  const camera = { worldToView: [...view.view], viewToProjected: [...view.projection] };
  expect(fake.state).toEqual({ ...before, matrices: { ...before.matrices, ...camera } });
});

test("a project that aims for itself has each draw use, and cull by, its camera of the moment", async () => {
  const { fake, actor, scene, renderer, frame } = await setUp("png");
  frame();
  fake.project("clear");
  actor.position[0] = 5000;
  actor.moved();
  for (const x of [-5000, 0, -5000.5]) {
    setMatrix(fake, "worldToView", shifted(x));
    renderer.draw(actor, scene);
  }
  renderer.finishStep();
  expect(fake.draws.map(({ state }) => state.matrices.worldToView[12])).toEqual([-5000, -5000.5]);
});

test("a block of the project's finds every actor drawn", async () => {
  const { fake, scene, renderer, crowd } = await setUp("png");
  const actors = crowd(9);
  renderer.beginFrame(scene.viewFor(1), false);
  for (const actor of actors) renderer.draw(actor, scene);
  expect(drawnCorners(fake)).not.toEqual(posedCorners(actors));
  fake.project("meshInfo");
  expect(drawnCorners(fake)).toEqual(posedCorners(actors));
});

test("without a depth test, actors are drawn in the order of their blocks", async () => {
  const { fake, crowd, frame } = await setUp("png");
  fake.project("depth", { TEST: "everything", WRITE: false });
  const actors = crowd(8);
  actors[2].tint[3] = 0.5;
  const draws = frame();
  expect(draws.map(({ state }) => state.matrices.modelToWorld[12])).toEqual([
    0, 1, 2, 3, 4, 5, 6, 7,
  ]);
  expect(draws.some(({ state }) => state.depth.WRITE)).toBe(false);
});

test("a reset is noticed, and everything is uploaded again", async () => {
  const { fake, actor, frame } = await setUp("png");
  frame();
  fake.project("resetEverything");
  expect(frame()[0].mesh.TEXTURE).toBeDefined();
  expect(drawnCorners(fake)).toEqual(posedCorners([actor]));
});

test("releasing frees what was waiting too, and disposing leaves only the project's meshes", async () => {
  const { fake, model, scene, renderer, crowd, frame } = await setUp("alphaModes");
  fake.project("createMesh", { NAME: "mine" });
  frame([]);
  const idle = [...fake.meshes.keys()];
  for (const actor of crowd(9)) renderer.draw(actor, scene);
  renderer.releaseImage(model.images[0]);
  expect([...fake.meshes.values()].filter((mesh) => mesh.TEXTURE)).toEqual([]);
  expect(frame()[0].mesh.TEXTURE).toBeDefined();
  renderer.release(model);
  renderer.releaseImage(model.images[0]);
  expect([...fake.meshes.keys()]).toEqual(idle);
  frame();
  renderer.dispose();
  expect([[...fake.meshes.keys()], fake.draws]).toEqual([["mine"], []]);
});
