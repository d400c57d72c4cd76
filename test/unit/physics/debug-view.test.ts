import { expect, test } from "vitest";
import { emptyBox, includePoints } from "../../../src/core/box.ts";
import { DebugView } from "../../../src/physics/debug-view.ts";
import { Yard } from "./yard.ts";

function linesOf(yard: Yard, view = new DebugView(yard.physics)) {
  const numbers = [];
  const colors = new Set();
  const addLine = (from, to, color) => (numbers.push(...from, ...to), colors.add(color));
  view.draw({ addLine }, yard.scene.actorList);
  const box = [...includePoints(emptyBox(), numbers)];
  return { count: numbers.length / 6, colors: [...colors], box };
}

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 1));

test.each([
  ["solid", 0x00e5ff],
  ["sensor", 0xff40ff],
  ["dynamic", 0xff7a00],
])("a %s box is its twelve edges", (kind, color) => {
  const yard = new Yard();
  yard.physics.gravity = 0;
  yard.box("box", kind, [2, 4, 6], [10, 1, 0]);
  yard.run(0.1);
  expect(linesOf(yard)).toEqual({ count: 12, colors: [color], box: near(9, 1, -3, 11, 5, 3) });
});

test("a capsule, a ball and a hull are where their bodies are", () => {
  const makers = [
    (yard) => yard.walker([5, 2, 0]),
    (yard) => yard.shape("sphere", "ball", "dynamic", [2, 2, 2], [5, 2, 0]),
    (yard) => yard.shape("cylinder", "drum", "dynamic", [2, 4, 2], [5, 2, 0]),
  ];
  const boxes = makers.map((make) => {
    const yard = new Yard();
    yard.physics.gravity = 0;
    make(yard);
    yard.run(0.1);
    return linesOf(yard).box;
  });
  expect(boxes).toEqual([
    near(4.7, 2, -0.3, 5.3, 3.8, 0.3),
    near(4, 2, -1, 6, 4, 1),
    near(4, 2, -1, 6, 6, 1),
  ]);
});

test("it follows a body that is resized, and shows none that takes no part", () => {
  const yard = new Yard();
  const view = new DebugView(yard.physics);
  const goal = yard.box("goal", "sensor", [2, 2, 2], [0, 0, 0]);
  yard.run(0.1);
  expect(linesOf(yard, view).box).toEqual(near(-1, 0, -1, 1, 2, 1));
  goal.scale.fill(3);
  goal.moved();
  yard.run(0.1);
  expect(linesOf(yard, view).box).toEqual(near(-3, 0, -3, 3, 6, 3));
  goal.shown = false;
  yard.run(0.1);
  expect(linesOf(yard, view).count).toBe(0);
});
