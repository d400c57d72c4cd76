import { expect, test } from "vitest";
import { characterSize } from "../../../src/physics/bodies/character-capsule.ts";
import { anglesOf, setAngles } from "../../../src/world/actor/transform.ts";
import { hero as heroModel } from "../animation/skeletons.ts";
import { at, near, placeOf } from "./matchers.ts";
import { atEachRate, GRAVITY, put, Yard } from "./yard.ts";

const radians = (degrees: number) => (degrees * Math.PI) / 180;

atEachRate((fps) => {
  function onFloor(settings = {}) {
    const yard = new Yard(fps);
    const floor = yard.floor();
    return { yard, floor, hero: yard.walker([0, 0, 0], "hero", settings) };
  }

  test("falls by half g t squared, and lands with its soles on the floor", () => {
    const { yard, hero } = onFloor();
    put(hero, 0, 10, 0);
    yard.run(1);
    expect(placeOf(hero)).toEqual(at(0, 10 - GRAVITY / 2, 0, 0.001));
    expect([yard.isGrounded(hero), yard.velocity(hero)]).toEqual([false, at(0, -GRAVITY, 0)]);
    yard.run(1);
    expect([yard.isGrounded(hero), placeOf(hero)]).toEqual([true, at(0, 0, 0, 0.003)]);
    expect([yard.errors, yard.touches]).toEqual([[], ["floor + hero"]]);
  });

  test("walks at its speed, faces where it goes, and stops at once", () => {
    const { yard, hero } = onFloor();
    yard.walk(hero, 3, -3);
    yard.run(2);
    expect([placeOf(hero), anglesOf(hero)[1]]).toEqual([at(6, 0, -6), near(135, 1e-3)]);
    yard.walk(hero, 0);
    yard.run(1);
    expect(placeOf(hero)).toEqual(at(6, 0, -6));
  });

  test("slides along a wall, a radius away from it", () => {
    const { yard, hero } = onFloor();
    yard.box("wall", "solid", [1, 3, 50], [2.5, 0, 0]);
    yard.walk(hero, 2, 2);
    yard.run(3);
    expect(placeOf(hero)).toEqual(at(1.7, 0, 6, 0.02));
  });

  test("does not pass through a sheet at 150 a second", () => {
    const { yard, hero } = onFloor();
    yard.box("wall", "solid", [0.01, 3, 50], [20, 0, 0]);
    yard.walk(hero, 150);
    yard.run(1);
    expect(placeOf(hero)).toEqual(at(19.695, 0, 0, 0.02));
  });

  test.for([
    [0.4, {}, true],
    [0.6, {}, false],
    [0.6, { stepHeight: 0.7 }, true],
    [0.4, { stepHeight: 0.1 }, false],
  ])("a step of %f with %o is climbed: %s", ([height, settings, climbs]) => {
    const { yard, hero } = onFloor(settings);
    yard.box("step", "solid", [20, height, 4], [11, 0, 0]);
    yard.walk(hero, 2);
    yard.run(2);
    expect(placeOf(hero)).toEqual(
      climbs ? [near(3.85, 0.2), near(height, 0.01), near(0, 0.01)] : at(0.7, 0, 0, 0.02),
    );
  });

  test.for([
    [30, {}, true],
    [45, {}, true],
    [60, {}, false],
    [30, { slopeLimit: 20 }, false],
  ])("a slope of %i° with %o is climbed: %s", ([degrees, settings, climbs]) => {
    const { yard, hero } = onFloor(settings);
    yard.slope(degrees, [1, 0, 0]);
    yard.walk(hero, 2);
    yard.run(3);
    const [x, y] = hero.position;
    // A ball of radius r rests above a slope by r / cos - r.
    const resting = (x - 1) * Math.tan(radians(degrees)) + 0.3 / Math.cos(radians(degrees)) - 0.3;
    expect([x > 3, y]).toEqual([climbs, near(climbs ? resting : 0, 0.02)]);
    yard.walk(hero, 0);
    yard.run(2);
    expect(placeOf(hero)).toEqual(at(x, y, 0, 0.02));
  });

  test("keeps to a slope and to stairs on the way down", () => {
    const yard = new Yard(fps);
    yard.slope(40);
    for (let step = 0; step < 20; step++)
      yard.box(`step${step}`, "solid", [0.5, 0.3, 2], [-step * 0.5, -0.3 * (step + 1), 20]);
    const walkers = [yard.walker([0, 0.1, 0], "a"), yard.walker([0, 0, 20], "b")];
    yard.run(0.4);
    for (const walker of walkers) yard.walk(walker, -4);
    yard.run(2, () => expect(walkers.map((each) => yard.isGrounded(each))).toEqual([true, true]));
    expect(walkers.map(({ position }) => position[1] < -4)).toEqual([true, true]);
  });

  test("jumps as high as asked, and only from the ground", () => {
    const { yard, hero } = onFloor();
    yard.run(0.2);
    // This height takes 0.6 s to reach.
    const height = (GRAVITY * 0.6 ** 2) / 2;
    yard.body(hero).jumpHeight = height;
    yard.run(0.2);
    yard.body(hero).jumpHeight = height;
    yard.run(0.4);
    expect(hero.position[1]).toEqual(near(height, 0.005));
    yard.run(0.8);
    expect([yard.isGrounded(hero), placeOf(hero)]).toEqual([true, at(0, 0, 0)]);
  });

  test("a ceiling ends a jump", () => {
    const { yard, hero } = onFloor();
    yard.box("ceiling", "solid", [5, 1, 5], [0, 2.3, 0]);
    yard.body(hero).jumpHeight = 5;
    // 0.5 up at 9.9 a second takes 0.05 s, and the fall back takes 0.32 s.
    yard.run(0.45);
    expect([yard.isGrounded(hero), placeOf(hero)]).toEqual([true, at(0, 0, 0)]);
  });

  test.for([
    [0.1, true],
    [0.2, false],
  ])("a jump %f s before landing counts: %s", ([early, counts]) => {
    const { yard, hero } = onFloor();
    put(hero, 0, GRAVITY / 2, 0);
    yard.run(1 - early);
    yard.body(hero).jumpHeight = 2;
    yard.run(early + 0.5);
    expect(hero.position[1] > 1.5).toBe(counts);
  });

  test.for([
    [0.08, true],
    [0.2, false],
  ])("a jump %f s after losing the ground counts: %s", ([late, counts]) => {
    const { yard, floor, hero } = onFloor();
    yard.run(0.2);
    yard.scene.deleteActor(floor);
    yard.run(late);
    yard.body(hero).jumpHeight = 2;
    yard.run(0.5);
    expect(hero.position[1] > 1.5).toBe(counts);
  });

  test.for([
    [2, 0, 0],
    [0, 3, 0],
    [0, -3, 0],
    [1, 1, -2],
  ])("rides a lift that blocks move by %i, %i, %i a second", (velocity) => {
    const yard = new Yard(fps);
    const lift = yard.box("lift", "solid", [2, 1, 2], [0, -1, 0]);
    const hero = yard.walker();
    yard.run(0.2);
    const start = yard.time;
    yard.run(2, (time) => {
      const [x, y, z] = velocity.map((speed) => speed * (time - start));
      put(lift, x, y - 1, z);
      expect(yard.isGrounded(hero)).toBe(true);
    });
    yard.run(0.4);
    expect(placeOf(hero)).toEqual(at(...velocity.map((speed) => speed * 2), 0.02));
  });

  test("goes round with a turntable", () => {
    const { yard, floor, hero } = onFloor();
    put(hero, 0, 0, 2);
    yard.run(0.2);
    const start = yard.time;
    yard.run(2, (time) => setAngles(floor, 0, 45 * (time - start), 0));
    yard.run(0.2);
    expect(placeOf(hero)).toEqual(at(2, 0, 0, 0.04));
  });

  test("is pushed by a moving wall", () => {
    const { yard, hero } = onFloor();
    const wall = yard.box("wall", "solid", [1, 3, 5], [-1, 0, 0]);
    yard.run(0.2);
    const start = yard.time;
    yard.run(2, (time) => put(wall, -1 + 2 * (time - start), 0, 0));
    yard.run(0.2);
    expect(placeOf(hero)).toEqual(at(3.8, 0, 0, 0.04));
  });

  test.for([
    [1, true],
    [1000, false],
  ])("pushes a crate of mass %i: %s", ([mass, moves]) => {
    const { yard, hero } = onFloor();
    const crate = yard.box("crate", "dynamic", [1, 1, 1], [1.3, 0, 0], { mass });
    yard.walk(hero, 1);
    yard.run(3);
    // It meets the crate after 0.5, and then both go at most at its own speed.
    expect(crate.position[0]).toEqual(moves ? near(3.6, 0.25) : near(1.3, 0.01));
    expect(crate.position[0] - hero.position[0]).toEqual(near(0.8, 0.05));
  });

  test("keeps out of another character", () => {
    const { yard, hero } = onFloor();
    const other = yard.walker([3, 0, 0], "other");
    yard.walk(hero, 2);
    yard.walk(other, -2);
    yard.run(2);
    expect([placeOf(hero), placeOf(other)]).toEqual([at(1.2, 0, 0, 0.04), at(1.8, 0, 0, 0.04)]);
    expect(yard.touches).toContain("hero + other");
  });

  test("is driven by root motion, up to a wall", () => {
    const { yard } = onFloor();
    yard.scene.deleteActor(yard.scene.actors.get("hero"));
    yard.scene.addModel("hero", heroModel);
    const hero = yard.make(yard.scene.actors.get("hero"), "character", { radius: 0.3 });
    yard.box("wall", "solid", [5, 3, 1], [0, 0, 3.5]);
    const clip = heroModel.clips.find(({ name }) => name === "WalkForward");
    hero.skeleton.animator.rootMotion = "move";
    hero.skeleton.animator.play(clip);
    // The clip goes 0.96 in a cycle.
    yard.run(2 * (clip.end - clip.start));
    expect(hero.position[2]).toEqual(near(1.92, 0.03));
    yard.run(5);
    expect(hero.position[2]).toEqual(near(2.7, 0.02));
  });

  test("a push carries it until the ground has slowed it", () => {
    const { yard, hero } = onFloor({ mass: 2 });
    yard.body(hero).push([16, 0, 0]);
    yard.run(2);
    // 8 a second, which decays at a rate of 8.
    expect(placeOf(hero)).toEqual([near(1, 0.08), near(0, 0.01), near(0, 0.01)]);
  });

  test("small moves by blocks keep its fall, and a teleport ends it", () => {
    const yard = new Yard(fps);
    const hero = yard.walker();
    yard.run(1, () => put(hero, hero.position[0] + 1 / fps));
    expect(placeOf(hero)).toEqual(at(1, -GRAVITY / 2, 0));
    put(hero, 0, 20, 0);
    yard.run(1);
    expect(hero.position[1]).toEqual(near(20 - GRAVITY / 2, 0.01));
  });
});

test("the capsule fits the body and not the arms, grows with the actor, and can be set", () => {
  const yard = new Yard();
  const [trunk, arms] = [
    yard.box("trunk", "none", [0.5, 1.8, 0.3], [0, 0, 0]),
    yard.box("arms", "none", [1.8, 0.1, 0.1], [0, 1.4, 0]),
  ];
  const hips = yard.box("hips", "none", [0.5, 0.4, 0.3], [0, 0.6, 0]);
  const hero = yard.scene.createActor("hero", null);
  for (const part of [trunk, arms, hips]) yard.scene.attach(part, hero, -1);
  const sizeOf = () => characterSize(yard.body(hero));
  expect(sizeOf()).toMatchObject({ height: near(1.8, 1e-6), radius: near(0.25, 1e-6) });
  hero.scale.fill(2);
  hero.moved();
  expect(sizeOf()).toMatchObject({ radius: near(0.5, 1e-6), stepHeight: near(0.9, 1e-6) });
  yard.make(hero, "character", { radius: 0.1, height: 1 });
  expect(sizeOf()).toEqual({ bottom: near(0, 1e-6), height: 1, radius: 0.1, stepHeight: 0.25 });
});
