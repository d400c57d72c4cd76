import { expect, test } from "vitest";
import { humanoidOf } from "../../../../src/animation/humanoid/humanoid.ts";
import { drawAroundCamera } from "../../../../src/render/draw-around-camera.ts";
import { setAngles, worldHeading, worldPosition } from "../../../../src/world/actor/transform.ts";
import { worldBounds } from "../../../../src/world/queries/bounds.ts";
import { gap, hero } from "../../animation/skeletons.ts";
import { studio } from "./studio.ts";

const HEAD = humanoidOf(hero).get("head");

function looking() {
  const set = studio();
  const pointer = { dragX: 0, dragY: 0, poll() {}, dispose: () => (pointer.disposed = true) };
  setAngles(set.actor, 0, 90, 0);
  set.controller.lookThroughEyes(set.actor);
  set.world.orbit.startLooking(() => pointer);
  return { ...set, pointer, camera: set.scene.camera };
}

test("the camera is in the head, and looks the way that the actor faced", () => {
  const { actor, place, eye, camera } = looking();
  place(actor, 3, 10, 4);
  const [x, y, z] = eye();
  expect(gap([x, z, camera.heading, camera.tilt], [3, 4, 90, 0])).toBeLessThan(1e-4);
  expect(y).toBeGreaterThan(worldPosition([0, 0, 0], actor, HEAD)[1]);
  expect(y).toBeLessThan(worldBounds(actor)[4]);
});

test("a drag turns the look and the body, and the eyes stay where they are", () => {
  const { actor, controller, pointer, camera, eye, play } = looking();
  const before = eye();
  Object.assign(pointer, { dragX: 30, dragY: 20 });
  play(2, 1, () => controller.lookThroughEyes(actor));
  expect(gap([camera.heading, camera.tilt], [60, -20])).toBeLessThan(1e-4);
  expect(gap(actor.angles, [0, 60, 0])).toBeLessThan(1e-3);
  expect(gap(eye(), before)).toBeLessThan(1e-5);
});

test("a body that turns to walk sideways does not turn the look", () => {
  const { actor, camera, play } = looking();
  play(1, 30, () => setAngles(actor, 0, camera.heading - 90, 0));
  expect(gap([camera.heading, worldHeading(actor)], [90, 90])).toBeLessThan(1e-3);
});

test("looking down takes the eyes past the chest, but not through a wall", () => {
  const { controller, box, eye, radius } = looking();
  controller.set("tilt", 30);
  expect(eye()[0]).toBeCloseTo(0.15 * radius, 1);
  controller.set("tilt", 85);
  box("wall", [1, 9, 9], [0.75, 0, 0]);
  expect(eye()[0]).toBeCloseTo(0.25 - 0.16 * radius, 4);
});

test("a model with no head has its eyes at nine tenths of its height", () => {
  const { controller, box, eye } = looking();
  controller.lookThroughEyes(box("box", [1, 2, 1], [5, 1, 0]));
  expect(gap(eye(), [5, 1.8, 0])).toBeLessThan(1e-4);
});

test.each(
  Object.entries({
    following: ({ controller, actor }) => controller.follow(actor, false, 0),
    stopping: ({ controller }) => controller.stopFollowing(),
    "moving the camera": ({ controller }) => controller.moveTo(0, 2, 5),
    "the green flag": ({ world }) => world.restart(),
  }),
)("%s ends it, and lets the mouse go", (_, end) => {
  const set = looking();
  end(set);
  set.play(1, 1);
  expect([set.pointer.disposed, set.camera.viewpoint]).toEqual([true, null]);
  if (set.scene.follow) expect(set.camera.distance).toBeCloseTo(6);
});

test("the head and a hat cast only shadows, while the body and a sword are drawn", () => {
  const { scene, actor, box, eye } = looking();
  const [hat, sword] = ["hat", "sword"].map((name) => box(name, [1, 1, 1], [0, 0, 0]));
  scene.attach(hat, actor, HEAD);
  scene.attach(sword, actor, humanoidOf(hero).get("rightHand"));
  const [, eyeLevel] = eye();
  const top = () => actor.skeleton.bounds(new Float64Array(6))[4];
  const [calls, whole] = [[], top()];
  const note = (kind) => (drawn) =>
    calls.push(`${kind} ${drawn.name}${top() < whole ? " without its head" : ""}`);
  const renderer = { draw: note("draw"), drawShadow: note("shadow") };
  for (const each of [actor, hat, sword]) drawAroundCamera(renderer, each, scene);
  expect(calls).toEqual(["shadow hero", "draw hero without its head", "shadow hat", "draw sword"]);
  expect(whole).toBeGreaterThan(eyeLevel);
});
