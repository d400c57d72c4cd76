// What blocks change in a body that is already running.
import { expect, test } from "vitest";
import { at, near, placeOf } from "./matchers.ts";
import { atEachRate, GRAVITY, Yard } from "./yard.ts";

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

atEachRate((fps) => {
  test("bodies that grow in each frame keep their speed and their course", () => {
    const yard = new Yard(fps);
    yard.floor();
    const hero = yard.walker();
    const crate = yard.box("crate", "dynamic", [1, 1, 1], [0, 5, 0], { gravityScale: 0 });
    yard.walk(hero, 3);
    yard.body(crate).setVelocity(0, 3);
    yard.run(1, (time) => {
      for (const actor of [hero, crate]) {
        actor.scale.fill(1 + time / 2);
        actor.moved();
      }
    });
    expect([placeOf(hero), placeOf(crate)]).toEqual([at(3, 0, 0, 0.02), at(3, 5, 0, 0.02)]);
  });
});

test("a character that is made anew in the air does not bump into its earlier capsule", () => {
  const yard = new Yard();
  const hero = yard.walker();
  yard.walk(hero, 3);
  yard.run(1, (time) => yard.body(hero).set("mass", 1 + time));
  expect(placeOf(hero)).toEqual(at(3, -GRAVITY / 2, 0, 0.02));
});
