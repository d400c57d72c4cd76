import { beforeAll, expect, test } from "vitest";
import { findMeshInstances } from "../../../src/world/mesh-visibility.ts";
import { describeWithSharedModels } from "../../support/shared-models.ts";
import { at, near, placeOf } from "../../unit/physics/matchers.ts";
import { put } from "../../unit/physics/yard.ts";
import { FLOOR, KitYard, loadKits } from "./kits.ts";

function sendKnight(yard: KitYard, from: number[], to: number[]) {
  const knight = yard.hero("KayKit-Knight", from);
  yard.body(knight).walkTo(put(yard.scene.createActor("goal", null), ...to), 3);
  return { knight, status: () => yard.body(knight).destination.statusOf(knight) };
}

describeWithSharedModels("paths through the dungeon kit", () => {
  beforeAll(loadKits);

  test.for([5, 30, 144])("through the doorway and up the stairs, at %i frames a second", (fps) => {
    const yard = new KitYard(fps);
    yard.tiles(5);
    for (const x of [-8, -4, 0, 4]) yard.piece("wall", [x, 0, 4]);
    yard.openDoorway([8, 0, 4]);
    yard.piece("stairs", [-4, 0, -6]);
    for (const x of [-4, 0]) yard.piece("floor_tile_large", [x, 4, -8]);
    const { knight, status } = sendKnight(yard, [-7, FLOOR, 8], [1, 4 + FLOOR, -8]);
    let seconds = 0;
    for (; status() === "onItsWay" && seconds < 20; seconds += 0.2) yard.run(0.2);
    expect([status(), placeOf(knight)]).toEqual(["arrived", at(1, 4 + FLOOR, -8, 0.05)]);
    // 14.8 to the doorway, 2.2 through it, 11.4 to the stairs, 5 over them and 4.3 to the goal are
    // 12.6 seconds. Climbing is slower, and it first waits for its way.
    expect([seconds, yard.errors]).toEqual([near(13.5, 1), []]);
  });

  // A cell is 0.2 across.
  test.for([0, 0.04, 0.08, 0.12, 0.16])("the arch fits it when moved by %f", (shift) => {
    const yard = new KitYard(30);
    yard.box("floor", "solid", [3.8, 1, 8], [shift, FLOOR - 1, 0]);
    yard.openDoorway([shift, 0, shift]);
    const { status } = sendKnight(yard, [-1, FLOOR, 3], [-1, FLOOR, -3]);
    yard.run(3);
    expect(status()).toBe("arrived");
  });

  test("the shut door leaves no way until its mesh is hidden", () => {
    const yard = new KitYard(30);
    yard.box("floor", "solid", [3.8, 1, 8], [0, FLOOR - 1, 0]);
    const doorway = yard.piece("wall_doorway", [0, 0, 0]);
    const { status } = sendKnight(yard, [0, FLOOR, 3], [0, FLOOR, -3]);
    yard.run(2);
    expect(status()).toBe("noWay");
    doorway.showMeshInstances(findMeshInstances(doorway.resource, "wall_doorway_door"), false);
    yard.run(2.5);
    expect(status()).toBe("arrived");
  });
});
