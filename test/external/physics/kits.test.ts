import { vec3 } from "gl-matrix";
import { beforeAll, describe, expect, test } from "vitest";
import { describeWithSharedModels } from "../../support/shared-models.ts";
import { at, near, placeOf } from "../../unit/physics/matchers.ts";
import { put } from "../../unit/physics/yard.ts";
import { FLOOR, HEROES, KitYard, loadKits } from "./kits.ts";

const BOT_STEPS = Number(process.env.RIG3D_BOT_STEPS ?? 4000);
const BOT_SEED = Number(process.env.RIG3D_FUZZ_SEED ?? 1);

/** Two rooms in a square of 20, with a doorway between them at the origin. */
function buildLevel(yard: KitYard) {
  yard.tiles(5);
  for (const along of [-8, -4, 0, 4, 8]) {
    for (const y of [0, 4, 8]) {
      for (const side of [-10, 10]) {
        yard.piece("wall", [along, y, side]);
        yard.piece("wall", [side, y, along], 90);
      }
      if (along === 0 && y === 0) yard.openDoorway([0, 0, 0]);
      else yard.piece("wall", [along, y, 0]);
    }
  }
  yard.piece("stairs", [-6, 0, -8], 90);
  yard.piece("floor_tile_large", [-8, 4, -8]);
  yard.piece("floor_tile_large", [-8, 4, -4]);
  yard.piece("pillar", [5, 0, -5]);
  yard.piece("barrel_large", [8.4, 0, -8.4]);
  yard.piece("barrel_large", [7, 0, -2.5], 0, "dynamic");
  yard.piece("torch_mounted", [4, 1.5, 0.5]);
  yard.piece("wall_corner", [6, 0, 6]);
  yard.piece("platform-large", [-7, 0, 7]);
  yard.piece("platform-medium", [-8, 1.2, 8], 30);
  yard.piece("platform-grass-large-round", [-6.5, 2.6, 3]);
  yard.piece("brick", [2, 0, 8]);
  for (const x of [-2, 0, 2]) yard.piece("brick", [x, 0.1, 3.5], 20 * x, "dynamic");
  yard.piece("coin", [0, 0.5, -3], 0, "sensor");
  return { lift: yard.piece("platform-medium", [-1, 0, 7.5]) };
}

describeWithSharedModels("real kits", () => {
  beforeAll(loadKits);

  describe.each(HEROES)("%s", (model) => {
    test.for([1, 3, 8])("climbs the stairs and comes down at %i a second", (speed) => {
      const yard = new KitYard(60);
      yard.tiles(4);
      yard.piece("stairs", [0, 0, 0]);
      yard.piece("floor_tile_large", [0, 4, -2]);
      const hero = yard.hero(model, [0, FLOOR, 6]);
      // The steps are 0.5 high, which is nearly half of Kenney's character.
      if (model === "Kenney-Character") yard.body(hero).set("stepHeight", 0.55);
      let airborne = 0;
      const walkUntil = (z: number, way: number) => {
        yard.walk(hero, 0, way * speed);
        for (let left = (60 * 16) / speed; left > 0 && (hero.position[2] - z) * way < 0; left--) {
          yard.run(1 / 60);
          airborne += Number(!yard.isGrounded(hero));
        }
        return placeOf(hero);
      };
      expect(walkUntil(-2, -1)).toEqual([near(0, 0.3), near(4 + FLOOR, 0.06), near(-2, 0.2)]);
      expect(walkUntil(6, 1)).toEqual([near(0, 0.3), near(FLOOR, 0.06), near(6, 0.2)]);
      expect([airborne, yard.errors]).toEqual([0, []]);
    });

    test.for([0, 0.3])("passes the open doorway %f off its middle, and not its door", (x) => {
      const yard = new KitYard(60);
      yard.tiles(4);
      yard.openDoorway([0, 0, 0]);
      yard.piece("wall_doorway", [0, 0, 4]);
      const hero = yard.hero(model, [x, FLOOR, -3]);
      yard.walk(hero, 0, 3);
      yard.run(4);
      expect(hero.position[2]).toEqual(near(3.2, 0.5));
    });

    test.for([0, 20, 45, 90])("crosses the seams of tiles evenly at heading %i", (heading) => {
      const yard = new KitYard(60);
      yard.tiles(6);
      const way = [Math.sin((heading * Math.PI) / 180), 0, Math.cos((heading * Math.PI) / 180)];
      const hero = yard.hero(model, [0.7 - 10 * way[0], FLOOR, 1.1 - 10 * way[2]]);
      yard.run(0.2);
      yard.walk(hero, 4 * way[0], 4 * way[2]);
      yard.run(1 / 60);
      const [heights, speeds, grounded] = [[], [], new Set()];
      yard.run(4.5, () => {
        heights.push(hero.position[1]);
        speeds.push(vec3.dot(yard.velocity(hero), way));
        grounded.add(yard.isGrounded(hero));
      });
      // The tiles are cobbled, so they are not quite flat.
      expect(Math.max(...heights) - Math.min(...heights)).toBeLessThan(0.015);
      expect([Math.min(...speeds), Math.max(...speeds)]).toEqual([near(4, 0.15), near(4, 0.01)]);
      expect([...grounded]).toEqual([true]);
      expect(yard.touches).toEqual([...new Set(yard.touches)]);
    });

    test("stands still on each part of the stairs, and on a platform's edge", () => {
      const yard = new KitYard(60);
      yard.piece("stairs", [0, 0, 0]);
      yard.piece("platform-medium", [10, 0, 0]);
      const hero = yard.hero(model, [0, 0, 0]);
      const places = [0.6, 1, 1.3, 1.7, 2.1, 2.6, 3.1].map((z) => [0, 5, z]);
      for (const place of [...places, [11.4, 1, 0], [11.55, 1, 0]]) {
        put(hero, 50, 0, 0);
        yard.run(1 / 60);
        put(hero, ...place);
        yard.run(1.5);
        const landed = placeOf(hero);
        yard.run(2);
        expect([yard.isGrounded(hero), placeOf(hero)]).toEqual([true, at(...landed, 1e-3)]);
      }
    });

    test(`a bot runs and jumps for ${BOT_STEPS} steps, and never leaves the level or sticks`, () => {
      const yard = new KitYard(60);
      const { lift } = buildLevel(yard);
      const hero = yard.hero(model, [0, FLOOR, -3]);
      yard.physics.gravity = 25;
      let seed = BOT_SEED;
      const random = () => (seed = (seed * 16807) % 0x7fffffff) / 0x7fffffff;
      const [anchor, before] = [placeOf(hero), placeOf(hero)];
      const visited = new Set();
      let [turnAt, anchoredAt, groundedAt, highest] = [0, 0, 0, 0];
      for (let step = 0; step < BOT_STEPS; step++) {
        if (step >= turnAt) {
          const [heading, speed] = [2 * Math.PI * random(), 2 + 8 * random()];
          yard.walk(hero, speed * Math.sin(heading), speed * Math.cos(heading));
          turnAt = step + 10 + 70 * random();
        }
        if (random() < 0.015) yard.body(hero).jumpHeight = 0.5 + 2 * random();
        put(lift, -1, 1.5 - 1.5 * Math.cos(step / 90), 7.5);
        yard.run(1 / 60);

        const [x, y, z] = hero.position;
        if (vec3.distance(anchor, hero.position) > 1) {
          vec3.copy(anchor, hero.position);
          anchoredAt = step;
        }
        if (yard.isGrounded(hero)) groundedAt = step;
        const fault =
          (!(Math.max(Math.abs(x), Math.abs(z)) < 9.8 && y > -0.2 && y < 10) && "left") ||
          (z * before[2] < 0 && (Math.abs(x) > 1 || y > 2.75) && "went through a wall") ||
          (vec3.distance(before, hero.position) > 1.2 && "leapt") ||
          (step - anchoredAt > 900 && "stuck") ||
          (step - groundedAt > 300 && "hung in the air");
        if (fault) expect.fail(`It ${fault} in step ${step}: from ${before} to ${[x, y, z]}`);
        vec3.copy(before, hero.position);
        visited.add(`${Math.floor(x / 2)} ${Math.floor(z / 2)}`);
        highest = Math.max(highest, y);
      }
      expect(yard.errors).toEqual([]);
      // Of 100 squares.
      expect(visited.size).toBeGreaterThan(BOT_STEPS >= 100_000 ? 90 : 20);
    }, 600_000);
  });
});
