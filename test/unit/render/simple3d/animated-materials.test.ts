import { expect, test } from "vitest";
import { instancedSquares, pointerBoard } from "../../../support/pointer-models.ts";
import { drawnCorners, posedCorners, setUp } from "./set-up.ts";

const file = await pointerBoard();
// A blended material would be drawn twice.
file.json.materials[0].alphaMode = "OPAQUE";
const board = file.glb();

function pose({ skeleton: { animator, rig } }, clip, time) {
  animator.play(rig.findClip(clip), "hold");
  animator.setTime(time);
}

/** The draw that has a corner at a place. */
const drawAt = (draws, x, y) =>
  draws.find(({ corners }) => corners.some(({ at }) => Math.hypot(at[0] - x, at[1] - y) < 1e-3));

test("every copy of an instanced mesh is drawn, in few calls", async () => {
  const { fake, frame, actor } = await setUp(instancedSquares(300).glb());
  expect(frame().length).toBe(3);
  expect(drawnCorners(fake)).toEqual(posedCorners([actor]));
});

test("each actor of a crowd has its own colour, glow and texture offset", async () => {
  const { frame, crowd, fake } = await setUp(board);
  const actors = crowd(9);
  actors.forEach((actor, at) => ((actor.position[0] = at * 5), actor.moved()));
  pose(actors[6], "Color", 1);
  pose(actors[7], "Glow", 1);
  pose(actors[8], "Scroll", 1);
  const draws = frame();
  const colorAt = (x, y) => drawAt(draws, x, y).corners[0].color.join();
  expect([28.5, 33.5].map((x) => colorAt(x, 1.5))).toEqual(["0,0,255,255", "255,0,0,255"]);
  const glows = draws.filter(({ mesh }) => mesh.BLENDING === "additive");
  expect([28.5, 33.5, 38.5].map((x) => colorAt(x, -1.5))).toEqual(Array(3).fill("0,0,0,255"));
  expect(glows.map(({ corners }) => corners[0].color.join())).toEqual(["0,255,0,255"]);
  expect(drawAt(glows, 33.5, -1.5)).toBeDefined();
  const firstU = (x) => drawAt(draws, x, 1.5).mesh["UV texture coordinates"][0];
  expect([1.5, 36.5, 41.5].map(firstU)).toEqual([0, 0, 0.5]);
  expect(drawnCorners(fake)).toEqual(posedCorners(actors));
});

test("playing makes no new meshes, and a still pose uploads nothing", async () => {
  const { fake, frame, actor } = await setUp(board);
  pose(actor, "Shoot", 0.75);
  expect(frame().length).toBe(4);
  const made = fake.count("createMesh");
  for (const clip of ["Color", "Scroll", "Glow", "Blink"]) {
    pose(actor, clip, 0.75);
    frame();
    expect(drawnCorners(fake)).toEqual(posedCorners([actor]));
  }
  const uploads = fake.count("setMeshInterleaved");
  expect(frame().length).toBe(2);
  expect([fake.count("createMesh"), fake.count("setMeshInterleaved")]).toEqual([made, uploads]);
});
