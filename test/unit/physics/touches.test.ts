import { expect, test } from "vitest";
import { put, Yard } from "./yard.ts";

const touchedBy = (yard, actor) =>
  Array.from(yard.physics.touches.touchedBy(yard.body(actor)), (body) => body.actor.name).sort();

test("a deleted coin is no longer touched, even before the next step", () => {
  const yard = new Yard();
  yard.floor();
  const [hero, coin] = [yard.walker(), yard.box("coin", "sensor", [1, 1, 1], [0, 0, 0])];
  yard.run(0.1);
  expect(touchedBy(yard, hero)).toEqual(["coin", "floor"]);
  yard.scene.deleteActor(coin);
  expect(touchedBy(yard, hero)).toEqual(["floor"]);
  yard.run(0.1);
  expect(yard.touches.at(-1)).toBe("coin - hero");
});

test.for(["solid", "sensor"])("a crate that is made a %s stops touching the floor", (kind) => {
  const yard = new Yard();
  yard.floor();
  const crate = yard.box("crate", "dynamic", [1, 1, 1], [0, 0, 0]);
  yard.run(2);
  put(yard.make(crate, kind), 0, 50, 0);
  yard.run(0.2);
  expect([yard.touches, touchedBy(yard, crate)]).toEqual([["crate + floor", "crate - floor"], []]);
});
