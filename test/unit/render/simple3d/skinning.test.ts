import { expect, test } from "vitest";
import type { Actor } from "../../../../src/world/actor/actor.ts";
import { GltfBuilder, rectangle } from "../../../support/gltf-builder.ts";
import { FakeSimple3D } from "./fake-simple3d.ts";
import { drawnCorners, posedCorners, setUp } from "./set-up.ts";

function play(actor: Actor, time: number) {
  actor.skeleton!.animator.play(actor.resource!.model.clips[0]);
  actor.skeleton!.animator.setTime(time);
}

test.each([
  [4096, 128],
  [256, 56],
])("with %i uniform vectors, 600 joints are drawn %i at a time", async (vectors, limit) => {
  const { fake, actor, frame } = await setUp("manyJoints", new FakeSimple3D(vectors));
  play(actor, 0.5);
  const draws = frame();
  expect(draws).toHaveLength(Math.ceil(600 / limit));
  expect(Math.max(...draws.map(({ bones }) => bones))).toBe(limit);
  expect(new Set(draws.map(({ bones }) => bones)).size).toBeLessThanOrEqual(2);
  expect(drawnCorners(fake)).toEqual(posedCorners([actor]));
});

test("each vertex's weights sum to exactly 1 once they are cut to 16 bits", async () => {
  const [{ mesh }] = (await setUp("manyInfluences")).frame();
  expect(mesh.COUNT).toBe(4);
  for (let at = 0; at < mesh.weights.length; at += 4) {
    expect(mesh.weights.subarray(at, at + 4).reduce((a: number, b: number) => a + b)).toBe(65535);
  }
});

test("one actor is skinned in model space, and placed by the model transformation", async () => {
  const { actor, frame } = await setUp("armatureScale");
  actor.position[0] = 30;
  const [{ state, mesh }] = frame();
  expect(state.matrices.modelToWorld[12]).toBe(30);
  expect(Math.abs(mesh.palette[12])).toBeLessThan(1);
});

test.each([false, true])(
  "a crowd takes few calls and draws only real vertices (lists copied: %s)",
  async (copies) => {
    const { fake, crowd, frame } = await setUp("armatureScale", new FakeSimple3D(4096, copies));
    const actors = crowd(50);
    actors.forEach((actor, index) => {
      play(actor, index / 50);
      actor.scale.set([1, 1 + index / 8, 2]);
      actor.rotation.set([0, 0.6, 0, 0.8]);
      actor.moved();
    });
    expect(frame().length).toBeLessThanOrEqual(6);
    expect(drawnCorners(fake)).toEqual(posedCorners(actors));
  },
);

test("an actor that is drawn, changed and drawn again shows as it was at each block", async () => {
  const { fake, actor, scene, renderer } = await setUp("armatureScale");
  const expected: string[] = [];
  renderer.beginFrame(scene.viewFor(1), false);
  for (let copy = 0; copy < 12; copy++) {
    play(actor, copy / 12);
    actor.position[1] = copy;
    actor.tint[3] = copy % 3 ? 1 : 0.5;
    actor.moved();
    renderer.draw(actor, scene);
    expected.push(...posedCorners([actor]));
  }
  renderer.finishStep();
  expect(drawnCorners(fake)).toEqual(expected.sort());
});

test("a crowd of a few tints is drawn tint by tint, and one of many tints loses nobody", async () => {
  const { fake, crowd, frame } = await setUp("armatureScale");
  const actors = crowd(40);
  actors.forEach((actor, index) => (actor.tint[0] = index % 2));
  const draws = frame();
  expect(draws).toHaveLength(6);
  const plain = draws.filter(({ state }) => state.settings.setGlobalColor.RED > 0.99);
  expect(plain.flatMap(({ corners }) => corners)).toHaveLength(posedCorners(actors).length / 2);
  actors.forEach((actor, index) => (actor.tint[0] = index / 40));
  frame();
  expect(drawnCorners(fake)).toEqual(posedCorners(actors));
});

test("morphed vertices are uploaded only when the weights differ from those uploaded", async () => {
  const { fake, actor, crowd, frame } = await setUp("morphs");
  const uploadsInFrame = () => {
    fake.calls.length = 0;
    frame();
    return fake.count("setMeshInterleaved");
  };
  frame();
  expect(uploadsInFrame()).toBe(0);
  play(actor, 0.25);
  expect(uploadsInFrame()).toBe(1);
  expect(drawnCorners(fake)).toEqual(posedCorners([actor]));
  expect(uploadsInFrame()).toBe(0);

  const actors = crowd(12);
  play(actors[9], 0.75);
  frame();
  expect(drawnCorners(fake)).toEqual(posedCorners(actors));
});

test("hidden parts, invisible actors and actors out of view are not drawn", async () => {
  const { fake, actor, resource, frame } = await setUp("mirroredRigid");
  const whole = posedCorners([actor]);
  actor.chosenMeshes = resource.visibilityMask(
    actor.shownMeshes.map((_, meshInstance) => Number(meshInstance === 0)),
  );
  frame();
  expect(drawnCorners(fake)).toEqual(posedCorners([actor]));
  expect(drawnCorners(fake).length).toBeLessThan(whole.length);
  actor.tint[3] = 0;
  expect(frame()).toEqual([]);
  actor.tint[3] = 1;
  actor.position[0] = 1000;
  actor.moved();
  expect(frame()).toEqual([]);
});

test("points, lines and triangles each get a call of their own", async () => {
  const file = new GltfBuilder();
  file.node({ mesh: file.mesh([0, 1, 4].map((mode) => ({ ...rectangle([0, 0, 1, 1]), mode }))) });
  const draws = (await setUp(file.glb())).frame();
  expect(draws.map(({ mesh }) => mesh.PRIMITIVES)).toEqual(["points", "lines", undefined]);
});
