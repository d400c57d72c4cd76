import { expect, test } from "vitest";
import { Actor } from "../../../../src/world/actor/actor.ts";
import {
  CircleCollider,
  CircleColliders,
} from "../../../../src/world/components/circle-colliders.ts";

function solid(x, z, radius = 0.5, fixed = false) {
  const actor = new Actor("", null);
  actor.position.set([x, 3, z]);
  actor.setComponent(CircleCollider, new CircleCollider(radius, fixed));
  return actor;
}

function separate(actors, times = 1) {
  const solids = new CircleColliders();
  for (let time = 0; time < times; time++) solids.separate(actors);
  return actors.map(({ world }) => [12, 13, 14].map((at) => Number(world[at].toFixed(4)) + 0));
}

test("two pushable actors each give way by half, along the ground", () => {
  expect(separate([solid(0, 0), solid(0.3, 0.4)])).toEqual([
    [-0.15, 3, -0.2],
    [0.45, 3, 0.6],
  ]);
});

test("a fixed actor does not give way, and its radius grows with its size", () => {
  const rock = solid(0, 0, 0.5, true);
  rock.scale.fill(-3);
  expect(separate([rock, solid(0.1, 0, 0.5, true), solid(-1, 0)])).toEqual([
    [0, 3, 0],
    [0.1, 3, 0],
    [-2, 3, 0],
  ]);
});

test("an attached actor stays put, and blocks others at its place in the world", () => {
  const [cart, crate] = [new Actor("", null), solid(1, 0)];
  cart.position.set([10, 0, 0]);
  crate.setParent(cart);
  expect(separate([crate, solid(11.5, 0)])).toEqual([
    [11, 3, 0],
    [12, 3, 0],
  ]);
});

test("hidden actors, and those too large to measure, push nothing", () => {
  const [hidden, endless] = [solid(0.1, 0), solid(0.2, 0)];
  hidden.shown = false;
  endless.scale.fill(1e300);
  expect(separate([solid(0, 0), hidden, endless])[0]).toEqual([0, 3, 0]);
});

test("a crowd on one spot spreads out until nobody overlaps", () => {
  const places = separate(
    Array.from({ length: 30 }, () => solid(0, 0)),
    120,
  );
  const gaps = places.flatMap(([x, , z], at) =>
    places.slice(at + 1).map((other) => Math.hypot(other[0] - x, other[2] - z)),
  );
  expect(Math.min(...gaps)).toBeGreaterThan(0.99);
  // Nobody is flung away: the tightest packing is about 6 across.
  expect(Math.max(...gaps)).toBeLessThan(12);
});

test("thousands of actors take turns, and all get one", () => {
  const pairs = () =>
    Array.from({ length: 2000 }, (_, at) => solid(5 * (at >> 1) + (at % 2) / 2, 0));
  const parted = (places) => places.filter(([x], at) => at % 2 === 0 && x % 5 !== 0).length;
  expect(parted(separate(pairs()))).toBe(250);
  expect(parted(separate(pairs(), 4))).toBe(1000);
});
