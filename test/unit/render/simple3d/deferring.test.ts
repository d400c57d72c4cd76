import { expect, test } from "vitest";
import { FakeSimple3D } from "./fake-simple3d.ts";
import { drawnCorners, posedCorners, setUp } from "./set-up.ts";

const RED = { OPERATION: "multiplier", RED: 1, GREEN: 0, BLUE: 0, ALPHA: 1 };

async function behind() {
  const pacer = { maySkip: true, shouldSkip: true, beginPainting: () => {} };
  const parts = await setUp("armatureScale", new FakeSimple3D(), pacer);
  const pose = (actor, time) => {
    actor.skeleton.animator.play(actor.resource.model.clips[0]);
    actor.skeleton.animator.setTime(time);
  };
  return { ...parts, pacer, pose };
}

test("only the last skipped picture is drawn, with each actor as it was at its draw", async () => {
  const { fake, pacer, renderer, frame, crowd, pose } = await behind();
  const actors = crowd(8);
  frame();
  actors.forEach((actor, index) => pose(actor, index / 10));
  const expected = posedCorners(actors);
  frame();
  for (const actor of actors) pose(actor, 0.9);
  expect(posedCorners(actors)).not.toEqual(expected);
  expect(fake.count("drawMesh")).toBe(0);
  pacer.shouldSkip = false;
  renderer.finishStep();
  expect(drawnCorners(fake)).toEqual(expected);
  expect(fake.count("drawMesh")).toBe(fake.draws.length + 1);
});

test("a deferred draw meets the project's state of its time, and leaves the present one", async () => {
  const { fake, pacer, renderer, frame } = await behind();
  fake.project("setGlobalColor", RED);
  frame();
  fake.project("setGlobalColor", { ...RED, GREEN: 1 });
  fake.project("matSelect", { TRANSFORM: "worldToView" });
  fake.project("matStartWithSavedIn", {}, Array(16).fill(2));
  fake.project("depth", { TEST: "everything", WRITE: false });
  const present = structuredClone(fake.state);
  expect(fake.draws).toEqual([]);
  pacer.shouldSkip = false;
  renderer.finishStep();
  expect(fake.draws[0].state).toMatchObject({
    settings: { setGlobalColor: RED },
    depth: { TEST: "closer" },
  });
  expect(fake.state).toEqual(present);
});

test("a block that could tell, or an unload, has the deferred draws made first", async () => {
  const { fake, renderer, frame, model } = await behind();
  frame();
  renderer.release(model);
  const { length } = fake.draws;
  expect(length).toBeGreaterThan(0);
  fake.draws = [];
  frame();
  fake.project("createMesh", { NAME: "own" });
  expect(fake.draws).toHaveLength(length);
});

test("a picture that is never cleared does not pile up without limit, and loses no draw", async () => {
  const { fake, renderer, scene, actor } = await behind();
  let steps = 0;
  for (; fake.draws.length === 0 && steps < 5000; steps++) {
    renderer.draw(actor, scene);
    renderer.finishStep();
  }
  expect(steps).toBeGreaterThan(100);
  expect(drawnCorners(fake)).toHaveLength(steps * posedCorners([actor]).length);
});
