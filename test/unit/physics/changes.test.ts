// What blocks change in a body that is already running.
import { expect, test } from "vitest";
import { near } from "./matchers.ts";
import { GRAVITY, Yard } from "./yard.ts";

test("a dynamic body takes in what is attached to it later, and lets go of it again", () => {
  const yard = new Yard();
  yard.floor();
  const crate = yard.box("crate", "dynamic", [1, 1, 1], [0, 2, 0]);
  yard.run(0.1);
  const base = yard.box("base", "none", [1, 1, 1], [0, -1, 0]);
  yard.scene.attach(base, crate, -1);
  yard.run(2);
  expect(crate.position[1]).toEqual(near(1, 0.025));
  yard.scene.deleteActor(base);
  yard.run(2);
  expect(crate.position[1]).toEqual(near(0, 0.025));
});

test("a script that sets a character's gravity in each frame does not slow it", () => {
  const yard = new Yard(144);
  const hero = yard.walker();
  yard.walk(hero, 3);
  yard.run(1, () => {
    yard.body(hero).set("gravityScale", 1);
    yard.body(hero).set("gravityScale", 0.5);
  });
  expect([...hero.position]).toEqual([near(3, 0.01), near(-GRAVITY / 4, 0.01), near(0, 0.01)]);
});
