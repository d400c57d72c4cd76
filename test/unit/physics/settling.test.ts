import { mat4 } from "gl-matrix";
import { describe, expect, test, vi } from "vitest";
import { MatrixOverrides } from "../../../src/animation/modifiers/matrix-overrides.ts";
import { SHAPE_NODE } from "../../../src/model/shapes.ts";
import { Solid } from "../../../src/physics/bodies/solid.ts";
import { setAngles } from "../../../src/world/actor/transform.ts";
import { at, near, placeOf } from "./matchers.ts";
import { atEachRate, put, Yard } from "./yard.ts";

atEachRate((fps) => {
  // As the shape block makes them, with the origin in the middle.
  test.for([
    ["character", -0.5, 0.5],
    ["character", -0.3, 0.7],
    ["dynamic", -0.5, 0.5],
    ["dynamic", 0, 1],
  ])("a %s box at y 0 rises out of a floor at y %f", ([kind, floorY, restsAt]) => {
    const yard = new Yard(fps);
    const { shapes } = yard.world;
    const box = yard.make(shapes.createActor("box", "box", [1, 1, 1]), kind);
    yard.make(put(shapes.createActor("floor", "box", [20, 1, 20]), 0, floorY, 0), "solid");
    yard.run(1);
    expect(placeOf(box)).toEqual(at(0, restsAt, 0, 0.025));
    put(box, 5, 0, 0);
    yard.run(1);
    expect([placeOf(box), yard.errors]).toEqual([at(5, restsAt, 0, 0.025), []]);
  });

  test("a character whose head is put into a ceiling stays under it", () => {
    const yard = new Yard(fps);
    yard.floor();
    yard.box("ceiling", "solid", [5, 0.1, 5], [0, 2, 0]);
    const hero = yard.walker([0, 0.35, 0]);
    yard.run(1);
    expect(placeOf(hero)).toEqual(at(0, 0, 0));
  });

  test("a character does not creep on a slope or a ledge", () => {
    const yard = new Yard(fps);
    yard.slope(45);
    yard.box("ledge", "solid", [2, 1, 2], [0, -1, 20]);
    const walkers = [yard.walker([0, 0.3, 0], "a"), yard.walker([1.15, 0.1, 20], "b")];
    yard.run(0.6);
    const landed = walkers.map((walker) => at(...placeOf(walker), 1e-3));
    yard.run(5);
    expect(walkers.map(placeOf)).toEqual(landed);
  });

  test("a character stays on the ground down stairs whose steps are higher than its radius", () => {
    const yard = new Yard(fps);
    for (let step = 0; step < 6; step++)
      yard.box(`step${step}`, "solid", [0.5, 0.4, 2], [step * 0.5, -0.4 * (step + 1), 0]);
    const hero = yard.walker();
    yard.run(0.2);
    yard.walk(hero, 1);
    yard.run(2.6, () => expect(yard.isGrounded(hero)).toBe(true));
    expect(hero.position[1]).toEqual(near(-2, 0.01));
  });
});

describe("a solid that has stood still", () => {
  /** A shelf 2 high, which is attached to a solid that is attached to a pivot. */
  function stillShelf() {
    const yard = new Yard();
    yard.floor();
    const pivot = yard.scene.createActor("pivot", null);
    const level = yard.make(yard.scene.createActor("level", null), "solid");
    const shelf = yard.box("shelf", "none", [4, 2, 1], [0, 0, 0]);
    yard.scene.attach(level, pivot, -1);
    yard.scene.attach(shelf, level, -1);
    yard.run(1.1);
    return { yard, pivot, level, shelf };
  }

  function landingHeight(yard: Yard): number {
    const hero = yard.walker([1.5, 5, 0]);
    yard.run(1.2);
    return hero.position[1];
  }

  test("is not looked at in a frame, and still holds", () => {
    const { yard } = stillShelf();
    const readActor = vi.spyOn(Solid.prototype, "readActor");
    expect([landingHeight(yard), readActor.mock.calls.length]).toEqual([near(2, 0.01), 0]);
    readActor.mockRestore();
  });

  test("is ground for a path that is first asked for later", () => {
    const { yard } = stillShelf();
    const hero = yard.walker([0, 0, -3]);
    const goal = put(yard.scene.createActor("goal", null), 0, 0, 3);
    yard.body(hero).walkTo(goal, 4);
    yard.run(6);
    expect([placeOf(hero), yard.errors]).toEqual([at(0, 0, 3, 0.5), []]);
  });

  test.for([
    ["its parent turns", 0, ({ pivot }) => setAngles(pivot, 0, 90, 0)],
    ["its parent is hidden", 0, ({ pivot }) => (pivot.shown = false)],
    ["a part moves", 3, ({ shelf }) => put(shelf, 0, 1, 0)],
    ["a part is hidden", 0, ({ shelf }) => (shelf.shown = false)],
    ["a part's mesh is hidden", 0, ({ shelf }) => shelf.showMeshInstances([0], false)],
    [
      "a part is posed",
      4,
      ({ shelf }) =>
        shelf.skeleton.modifier(MatrixOverrides).set(SHAPE_NODE, mat4.fromScaling([], [4, 8, 1])),
    ],
    ["a part is deleted", 0, ({ yard, shelf }) => yard.scene.deleteActor(shelf)],
    ["a part gets a body of its own", 0, ({ yard, shelf }) => yard.make(shelf, "sensor")],
    ["it is freed of physics", 0, ({ yard, level }) => yard.make(level, "none")],
    [
      "a part is added",
      3,
      ({ yard, level }) =>
        yard.scene.attach(yard.box("top", "none", [4, 3, 1], [0, 0, 0]), level, -1),
    ],
  ])("follows when %s", ([, height, change]) => {
    const things = stillShelf();
    change(things);
    expect(landingHeight(things.yard)).toEqual(near(height, 0.01));
  });
});

test("a sensor that starts empty takes in what is attached to it later", () => {
  const yard = new Yard();
  yard.floor();
  const zone = yard.make(yard.scene.createActor("zone", null), "sensor");
  yard.walker();
  yard.run(1.1);
  yard.scene.attach(yard.box("part", "none", [1, 1, 1], [0, 0, 0]), zone, -1);
  yard.run(0.1);
  expect(yard.touches).toEqual(["floor + hero", "hero + zone"]);
});
