import fc from "fast-check";
import { vec3 } from "gl-matrix";
import { expect, test } from "vitest";
import { openSource } from "../../../../src/assets/io/source.ts";
import { readModel } from "../../../../src/formats/read-model.ts";
import { groupSubmeshes, mergeSubmeshes } from "../../../../src/model/merged-mesh.ts";
import { groundModel, shapeModel } from "../../../../src/model/shapes.ts";
import { DepthSort } from "../../../../src/render/webgl/passes/depth-sort.ts";
import { ShadowVolume } from "../../../../src/render/webgl/passes/shadow-volume.ts";
import { morphTableOf } from "../../../../src/render/webgl/resources/morph-table.ts";
import { towardsSun } from "../../../../src/world/environment/environment.ts";
import { Scene } from "../../../../src/world/scene.ts";
import { dataUrl, traitModel } from "../../../support/trait-models.ts";

/** Each triangle's first corner and normal, and its area as a vector. */
function trianglesOf({ meshes }) {
  const { positions, normals, indices } = meshes[0].primitives[0];
  const at = (stream, corner) => stream.subarray(indices[corner] * 3, indices[corner] * 3 + 3);
  return Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const [a, b, c] = [0, 1, 2].map((corner) => at(positions, triangle * 3 + corner));
    const area = vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a));
    return { corner: a, normal: at(normals, triangle * 3), area: vec3.scale(area, area, 0.5) };
  });
}

test.each([
  ["box", 1],
  ["sphere", Math.PI / 6],
  ["cylinder", Math.PI / 4],
])("a %s is closed, faces outwards and has its volume", (shape, volume) => {
  const triangles = trianglesOf(shapeModel(shape));
  const sum = (term) => triangles.reduce((total, triangle) => total + term(triangle), 0);
  expect(sum(({ corner, area }) => vec3.dot(corner, area) / 3) / volume).toBeCloseTo(0.99, 1.5);
  for (const axis of [0, 1, 2]) expect(sum(({ area }) => area[axis])).toBeCloseTo(0, 6);
  for (const { normal, area } of triangles)
    expect(vec3.dot(normal, area) + 0).toBeGreaterThanOrEqual(0);
});

test("the ground faces up and has no holes", () => {
  const area = trianglesOf(groundModel()).reduce((sum, triangle) => sum + triangle.area[1], 0);
  expect(area).toBeCloseTo(2 * Math.SQRT2, 5);
});

test("depths sort from far to near, and ties keep their order", () => {
  const sorter = new DepthSort();
  const depth = fc.oneof(
    fc.constantFrom(-1, 2),
    fc.float({ noNaN: true }).map((z) => z + 0),
  );
  fc.assert(
    fc.property(fc.array(depth, { maxLength: 300, size: "max" }), (depths) => {
      depths.forEach((z, index) => sorter.set(index, Float64Array.of(0, 0, z)));
      sorter.sort(depths.length);
      const expected = [...depths.keys()].sort((a, b) => depths[a] - depths[b] || 0);
      expect(depths.map((_, rank) => sorter.indexAt(rank))).toEqual(expected);
    }),
  );
});

test("a point keeps its place within a shadow texel, wherever the camera goes", () => {
  const coordinate = fc.double({ min: -500, max: 500, noNaN: true });
  const place = fc.tuple(coordinate, coordinate, coordinate);
  const mapSize = fc.constantFrom(2048, 768);
  fc.assert(
    fc.property(
      place,
      place,
      fc.integer({ min: -90, max: 90 }),
      mapSize,
      (from, to, height, size) => {
        const scene = new Scene();
        Object.assign(scene.environment, {
          shadowDistance: 30,
          sunDirection: towardsSun(30, height),
        });
        scene.camera.moveTo(...from);
        scene.camera.pointAt(...to);
        const view = scene.viewFor(4 / 3);
        const volume = new ShadowVolume();
        volume.fit(scene, view, size);
        const origin = vec3.transformMat4([], vec3.negate([], view.position), volume.toShadow);
        for (const texels of origin.slice(0, 2).map((at) => (at * size) / 2)) {
          expect(texels - Math.round(texels)).toBeCloseTo(0, 4);
        }
      },
    ),
  );
});

test("the morph table holds only the vertices that move, and stops once it is too large", async () => {
  const model = await readModel(await openSource(dataUrl(await traitModel("morphs")), { fetch }));
  const merged = mergeSubmeshes(model, groupSubmeshes(model)[0]);
  expect([...morphTableOf(model, merged, Infinity).spans]).toEqual([0, 0, 0, 2, 2, 6, 6, 8]);
  expect(morphTableOf(model, merged, 7).deltas.used).toBe(8);
});
