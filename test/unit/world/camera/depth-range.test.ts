import { expect, test } from "vitest";
import { buildModel } from "../../../../src/model/build-model.ts";
import { draftNode, draftOf } from "../../../../src/model/draft.ts";
import { shapeModel } from "../../../../src/model/shapes.ts";
import { Scene } from "../../../../src/world/scene.ts";

/** Cubes with these radii, in this order, and a camera that is `distance` from what it looks at. */
function sceneOf(radii: number[], distance: number) {
  const scene = new Scene();
  for (const radius of radii) {
    const size = (2 * radius) / Math.sqrt(3);
    const nodes = [draftNode({ mesh: 0, scale: [size, size, size] })];
    scene.addModel(`${radius}`, buildModel({ ...draftOf(shapeModel("box")), nodes }));
  }
  scene.camera.pointAt(0, 0, 0);
  scene.camera.moveTo(0, 0, distance);
  return scene;
}

function rangeOf(scene: Scene) {
  const { near, far } = scene.viewFor(1);
  return [near, far].map((value) => Number(value.toPrecision(4)));
}

test.each([
  ["a coin and a level", [0.1, 280], 6, [0.28, 280_000]],
  ["a hero in a level, looking far ahead", [1, 50], 200, [0.2, 200_000]],
  ["a close look at a gem in a level", [0.01, 280], 0.05, [0.0025, 280_000]],
  ["a scene in centimetres with one spark", [1, 100, 200], 600, [6, 600_000]],
  ["a landscape from the air", [1, 5000], 500, [5, 5e6]],
  ["shapes alone", [], 10, [0.15, 10_000]],
])("the depth range suits %s, in either order", (_, radii, distance, range) => {
  expect(rangeOf(sceneOf(radii, distance))).toEqual(range);
  expect(rangeOf(sceneOf([...radii].reverse(), distance))).toEqual(range);
});

test("the depth range follows loading and unloading, the projection and the lens", () => {
  const scene = sceneOf([1, 5000], 10);
  expect(rangeOf(scene)).toEqual([0.5, 5e6]);
  scene.camera.orthographic = true;
  expect(rangeOf(scene)).toEqual([0.5, 50_000]);
  const large = scene.models.get("5000")!;
  scene.removeModel(large);
  expect(rangeOf(scene)).toEqual([0.15, 10_000]);
  scene.addModel("again", large.model);
  expect(rangeOf(scene)).toEqual([0.5, 50_000]);
  scene.camera.range = { near: 3, far: 4 };
  expect(rangeOf(scene)).toEqual([3, 4]);
});
