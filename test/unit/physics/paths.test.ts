import { expect, test } from "vitest";
import { at, near, placeOf } from "./matchers.ts";
import { PathYard } from "./path-yard.ts";
import { atEachRate, put } from "./yard.ts";

const between = (least: number, most: number) => near((least + most) / 2, (most - least) / 2);
const gapOf = (a, b) => Math.hypot(a.position[0] - b.position[0], a.position[2] - b.position[2]);

function onFloor(fps: number, size = 30) {
  const yard = new PathYard(fps);
  yard.floor(size);
  return yard;
}

/** A wall across the whole floor at x 0, with a gap of some width around z 0. */
function withDoorway(fps: number, width: number, thickness = 0.4) {
  const yard = onFloor(fps, 16);
  for (const side of [-1, 1])
    yard.box(`wall${side}`, "solid", [thickness, 3, 8], [0, 0, side * (4 + width / 2)]);
  return yard;
}

atEachRate((fps) => {
  test("goes straight over open ground, at its speed", () => {
    const yard = onFloor(fps);
    const hero = yard.send(yard.walker([-4, 0, -3]), [4, 0, 3], 2);
    const [trip] = yard.walkAll(8);
    expect([trip.length, trip.seconds]).toEqual([near(10, 0.02), between(4.98, 5.25)]);
    expect([placeOf(hero), yard.news, yard.errors]).toEqual([at(4, 0, 3), ["hero arrived"], []]);
  });

  test("takes the short way round a wall, and turns only at its end", () => {
    const yard = onFloor(fps);
    yard.box("wall", "solid", [1, 3, 10], [0, 0, -2]);
    const hero = yard.send(yard.walker([-4.5, 0, 0]), [4.5, 0, 0]);
    const [trip] = yard.walkAll(8);
    // Twice a tangent of 4.99 and an arc of 0.21, and the wall's thickness.
    expect(trip.length).toEqual(between(11.25, 11.6));
    expect(trip.seconds).toEqual(between(11.25 / 3, 11.6 / 3 + 0.5));
    // Twice 40 degrees.
    expect(trip.turning).toEqual(between(76, 90));
    expect([placeOf(hero), yard.news]).toEqual([at(4.5, 0, 0), ["hero arrived"]]);
  });

  test("goes round by the stairs to a floor above its head", () => {
    const yard = onFloor(fps);
    yard.box("storey", "solid", [6, 0.4, 6], [0, 2, 0]);
    for (let step = 1; step <= 5; step++)
      yard.box(`step${step}`, "solid", [0.5, step * 0.4, 2], [5.75 - step / 2, 0, 0]);
    const hero = yard.send(yard.walker(), [0, 2.4, 0]);
    const [trip] = yard.walkAll(10);
    expect([placeOf(hero), yard.news]).toEqual([at(0, 2.4, 0), ["hero arrived"]]);
    // To the first step, which it takes from the side, and back.
    expect(trip.length).toEqual(between(11, 13));
  });

  test("waits at a shut door, and goes on when it slides open", () => {
    const yard = withDoorway(fps, 2);
    const door = yard.box("door", "solid", [0.2, 3, 2], [0, 0, 0]);
    const hero = yard.send(yard.walker([-4, 0, 0]), [4, 0, 0]);
    yard.run(4);
    expect([yard.status(hero), placeOf(hero)]).toEqual([
      "noWay",
      [near(-0.5, 0.15), near(0, 0.01), near(0, 0.3)],
    ]);
    yard.run(1, (time) => put(door, 0, (time - 4) * 3, 0));
    yard.run(3);
    expect([placeOf(hero), yard.news]).toEqual([at(4, 0, 0), ["hero noWay", "hero arrived"]]);
  });

  test("catches a target that walks away, and touches it", () => {
    const yard = onFloor(fps);
    const prey = yard.walker([0, 0, 0], "prey");
    const hero = yard.walker([-8.6, 0, 0]);
    yard.walk(prey, 1);
    let caughtAt = 0;
    yard.run(5, (time) => {
      yard.body(hero).walkTo(prey, 3);
      if (yard.news.length === 0) caughtAt = time;
    });
    // A gap of 8 closes at 2 a second.
    expect(caughtAt).toEqual(between(3.95, 4.5));
    expect(yard.touches).toContain("hero + prey");
  });

  test("two that meet head-on pass without touching", () => {
    const yard = onFloor(fps);
    yard.send(yard.walker([-5, 0, 0], "a"), [5, 0, 0]);
    yard.send(yard.walker([5, 0, 0], "b"), [-5, 0, 0]);
    for (const trip of yard.walkAll(6)) {
      expect([trip.length, trip.seconds]).toEqual([between(10, 10.3), between(3.3, 4)]);
      expect(trip.turning).toBeLessThan(70);
    }
    expect(yard.touches).not.toContain("a + b");
  });

  test("in a passage for one, one of two backs out", () => {
    const yard = withDoorway(fps, 1, 4);
    yard.send(yard.walker([-5, 0, 0], "a"), [6, 0, 0]);
    yard.send(yard.walker([5, 0, 0], "b"), [-5, 0, 0]);
    yard.walkAll(10);
    expect(yard.news).toEqual(["b arrived", "a arrived"]);
  });
});

test("ten from each side all get through one doorway", () => {
  const yard = withDoorway(30, 1.2);
  for (let index = 0; index < 20; index++) {
    const [x, z] = [(index % 2 ? 1 : -1) * (3 + (index % 4 > 1 ? 1.5 : 0)), (index >> 2) * 1.5 - 3];
    yard.send(yard.walker([x, 0, z], `walker${index}`), [-x * 1.4, 0, z]);
  }
  const trips = yard.walkAll(40);
  expect(Math.max(...trips.map(({ seconds }) => seconds))).toBeLessThan(30);
  expect(yard.news.filter((line) => line.endsWith("noWay"))).toEqual([]);
});

test("a crowd gathers round one target, and then stands still", () => {
  const yard = onFloor(30);
  const target = yard.walker([0, 0, 0], "target");
  const crowd = Array.from({ length: 20 }, (_, index) =>
    yard.walker([4 + (index % 5), 0, Math.floor(index / 5) - 2], `walker${index}`),
  );
  for (const each of crowd) yard.body(each).walkTo(target, 3);
  yard.walkAll(12);
  expect(crowd.map((each) => yard.status(each))).toEqual(crowd.map(() => "arrived"));
  // Packed as tightly as they can be, 21 circles of 0.3 have their middles within 1.3.
  expect(Math.max(...crowd.map((each) => gapOf(each, target)))).toEqual(between(1.3, 2.8));
  yard.run(0.2);
  const places = crowd.map(placeOf);
  yard.run(2);
  expect(crowd.map(placeOf)).toEqual(places.map((place) => at(...place, 0.005)));
});

test("one that has arrived in a doorway lets another through, and goes back", () => {
  const yard = withDoorway(30, 1.1);
  const guard = yard.send(yard.walker([1, 0, 0], "guard"), [0, 0, 0]);
  const hero = yard.send(yard.walker([-5, 0, 0]), [5, 0, 0]);
  yard.run(9);
  expect([placeOf(hero), placeOf(guard)]).toEqual([at(5, 0, 0), at(0, 0, 0, 0.6)]);
});

test("the way is the same at every frame rate, and in one long advance", () => {
  const places = [5, 144, 0.5].map((fps) => {
    const yard = withDoorway(fps, 2);
    yard.world.clock = "manual";
    const a = yard.send(yard.walker([-4, 0, 3], "a"), [4, 0, 3]);
    const b = yard.send(yard.walker([4, 0, 2], "b"), [-4, 0, 2]);
    for (let frame = 0; frame < 2 * fps; frame++) yard.world.advance(1 / fps);
    return [a, b].map(placeOf);
  });
  expect(places[0][0][0]).toBeGreaterThan(-1);
  for (const each of places) expect(each).toEqual(places[0].map((place) => at(...place, 1e-4)));
});

test.each([
  ["a gap that it fits", {}, "arrived"],
  ["a gap that is narrower than it", { radius: 0.6 }, "noWay"],
  ["a lintel that is lower than it", { height: 2.3 }, "noWay"],
  ["a sill that is higher than its step", { stepHeight: 0.2 }, "noWay"],
])("its own measures decide about %s", (_, settings, status) => {
  const yard = withDoorway(30, 1);
  yard.box("sill", "solid", [0.4, 0.4, 1], [0, 0, 0]);
  yard.box("lintel", "solid", [0.4, 1, 1], [0, 2.5, 0]);
  yard.send(yard.walker([-2, 0, 0], "hero", settings), [2, 0, 0]);
  yard.run(2.5);
  expect(yard.news).toEqual([`hero ${status}`]);
});

test.each([
  [40, "arrived"],
  [20, "noWay"],
])("with a limit of %i degrees on a slope of 30", (slopeLimit, status) => {
  const yard = onFloor(30, 12);
  yard.slope(30);
  yard.send(yard.walker([-3, 0, 0], "hero", { slopeLimit }), [4, 4 * Math.tan(Math.PI / 6), 0]);
  yard.run(5);
  expect(yard.news).toEqual([`hero ${status}`]);
});

test.each([0.05, 50])(
  "a world of %f times the size, far above the origin, is walked alike",
  (size) => {
    const yard = new PathYard(30);
    const scaled = (values: number[]) => values.map((value) => value * size);
    yard.physics.gravity *= size;
    yard.box("floor", "solid", scaled([30, 1, 30]), scaled([0, 499, 0]));
    yard.box("wall", "solid", scaled([1, 3, 10]), scaled([0, 500, -2]));
    const hero = yard.shape(
      "cylinder",
      "hero",
      "character",
      scaled([0.6, 1.8, 0.6]),
      scaled([-4.5, 500, 0]),
    );
    yard.send(hero, scaled([4.5, 500, 0]), 3 * size);
    expect(yard.walkAll(6)[0].length / size).toEqual(between(11.25, 11.6));
  },
);

test("arrives at a solid by touching it, and under a coin that floats", () => {
  const yard = onFloor(30);
  const hero = yard.walker([-6, 0, 0]);
  yard.body(hero).walkTo(yard.box("house", "solid", [4, 4, 4], [0, 0, 0]), 3);
  yard.run(4);
  expect([yard.status(hero), placeOf(hero)]).toEqual(["arrived", at(-2.3, 0, 0, 0.1)]);
  yard.send(hero, [-5, 1.5, 0]);
  yard.run(2);
  expect([yard.status(hero), placeOf(hero)]).toEqual(["arrived", at(-5, 0, 0)]);
  yard.send(hero, [-7, 4, 0]);
  yard.run(2);
  expect([yard.status(hero), placeOf(hero)]).toEqual(["noWay", at(-7, 0, 0)]);
});

test("stops at the edge for a target beyond it, and gets round a crate that it cannot push", () => {
  const yard = onFloor(30, 12);
  yard.box("crate", "dynamic", [1, 1, 1], [0, 0, 0], { mass: 10_000 });
  const hero = yard.send(yard.walker([-3, 0, 0]), [20, 0, 0]);
  yard.run(8);
  expect([yard.news, placeOf(hero)]).toEqual([["hero noWay"], at(5.6, 0, 0, 0.15)]);
});

test("takes another way when a wall is added, and the short one again when it is hidden", () => {
  const yard = onFloor(30);
  const hero = yard.send(yard.walker([-8, 0, 0]), [8, 0, 0]);
  yard.run(0.5);
  const wall = yard.box("wall", "solid", [1, 3, 20], [0, 0, -2]);
  yard.run(1.5);
  expect(hero.position[2]).toBeGreaterThan(2);
  wall.shown = false;
  yard.run(0.3);
  const straight = Math.hypot(8 - hero.position[0], hero.position[2]);
  expect(yard.walkAll(6)[0].length).toEqual(near(straight, 0.05));
});

test("a lift that never stops has its tiles built once a second, and the others not again", () => {
  const yard = withDoorway(30, 2);
  const lift = yard.box("lift", "solid", [1, 0.2, 1], [-3, 0, 0]);
  yard.box("door", "solid", [0.2, 3, 2], [0, 0, 0]);
  yard.send(yard.walker([-1, 0, 0]), [4, 0, 0]);
  const ride = (time: number) => put(lift, -3, 1 + Math.sin(time), 0);
  yard.run(3, ride);
  const before = yard.tilesBuilt;
  yard.run(5, ride);
  // With its margin it lies in one tile.
  expect([before > 15, yard.tilesBuilt - before]).toEqual([true, between(4, 6)]);
});

test("on a floor of 1,000, it builds only the tiles on its way", () => {
  const yard = onFloor(30, 1000);
  yard.box("wall", "solid", [1, 3, 10], [0, 0, 0]);
  const hero = yard.send(yard.walker([-450, 0, -200]), [450, 0, 200], 100);
  const [trip] = yard.walkAll(15);
  expect([trip.length, placeOf(hero)]).toEqual([between(984.8, 995), at(450, 0, 200)]);
  // The floor has 97,000 tiles, and a straight line crosses 406.
  expect(yard.tilesBuilt).toEqual(between(406, 2500));
});

test("on a floor of 1,000, it soon knows that a target is shut in", () => {
  const yard = onFloor(30, 1000);
  yard.box("cell", "solid", [4, 4, 4], [0, 0, 0]);
  yard.send(yard.walker([-10, 0, 0]), [0, 0, 0]);
  yard.run(1.5);
  expect([yard.news, yard.tilesBuilt]).toEqual([["hero noWay"], between(10, 150)]);
});

test("a script sees at once that a moved target is no longer reached", () => {
  const yard = onFloor(30);
  const hero = yard.send(yard.walker(), [1, 0, 0]);
  yard.run(1);
  expect(yard.status(hero)).toBe("arrived");
  put(yard.body(hero).destination.target, 1, 0, 3);
  expect(yard.status(hero)).toBe("onItsWay");
  yard.run(1.5);
  expect([placeOf(hero), yard.news]).toEqual([at(1, 0, 3), ["hero arrived", "hero arrived"]]);
});

test("a copy goes to the same target, a teleport starts afresh, and deleting the target ends it", () => {
  const yard = onFloor(30);
  const hero = yard.send(yard.walker(), [10, 0, 0]);
  yard.run(0.5);
  const twin = put(yard.scene.copyActor(hero, "twin"), 10, 0, 9);
  put(hero, 10, 0, -9);
  yard.run(1);
  expect([placeOf(hero), placeOf(twin)]).toEqual([at(10, 0, -6, 0.2), at(10, 0, 6, 0.2)]);
  yard.scene.deleteActor(yard.body(hero).destination.target);
  const place = placeOf(hero);
  yard.run(1);
  expect([placeOf(hero), yard.status(hero), yard.news]).toEqual([at(...place), undefined, []]);
});

test("there is no navigation before the first walker, or long after the last", () => {
  const yard = onFloor(5);
  const hero = yard.walker();
  yard.run(1);
  expect(yard.physics.navigation).toBeNull();
  yard.send(hero, [1, 0, 0]);
  yard.run(1);
  yard.scene.deleteActor(hero);
  expect(yard.physics.navigation).not.toBeNull();
  yard.run(61);
  expect(yard.physics.navigation).toBeNull();
});

test("500 rounds of walkers and floors leave nothing behind", () => {
  const yard = new PathYard(5);
  const round = () => {
    const floor = yard.floor(50);
    const hero = yard.send(yard.walker(), [0.3, 0, 0]);
    const { target } = yard.body(hero).destination;
    yard.run(0.4);
    for (const actor of [floor, hero, target]) yard.scene.deleteActor(actor);
    yard.run(0.2);
    const { meshes } = yard.physics.navigation.planner;
    const free = yard.physics.space.jolt.sGetFreeMemory();
    return [free, ...meshes.map(({ native }) => native.nodes.length + native.links.length)];
  };
  for (let count = 0; count < 10; count++) round();
  const early = round();
  for (let count = 0; count < 500; count++) round();
  expect([round(), yard.news.length, yard.errors]).toEqual([early, 512, []]);
});
