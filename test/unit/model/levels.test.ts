import { expect, test } from "vitest";
import { readModel } from "../../../src/formats/read-model.ts";
import { drawCost } from "../../../src/model/detail/draw-cost.ts";
import { areaOf, facesOf } from "../../../src/model/detail/faces.ts";
import { levelJobsOf } from "../../../src/model/detail/level-job.ts";
import { combineLevels } from "../../../src/model/detail/levels.ts";
import { measureModel } from "../../../src/model/detail/model-scale.ts";
import { buildLevels } from "../../../src/model/detail/simplify.ts";
import { withNormals } from "../../../src/model/flat-shading.ts";
import { denseBall, glbOf, onSphere, sheet } from "../../support/dense-models.ts";
import { GltfBuilder } from "../../support/gltf-builder.ts";

const FIRST_JOINT = { JOINTS_0: [0, 0, 0, 0], WEIGHTS_0: [1, 0, 0, 0] };
const flat = (u, v) => ({ POSITION: [u, v, 0], NORMAL: [0, 0, 1], ...FIRST_JOINT });

/** The model's errors, and for each primitive its vertices and its indices at each level. */
async function levelsOf(bytes) {
  const model = await readModel({ bytes });
  const jobs = levelJobsOf(model);
  const built = await buildLevels(jobs);
  const { errors, indices } = combineLevels(
    model,
    (primitive) => built[jobs.findIndex((job) => job.primitive === primitive)],
  );
  const parts = [...indices].map(([primitive, chain]) => ({
    ...withNormals(primitive),
    chain,
    coarsest: chain.at(-1),
  }));
  return { errors, parts };
}

const pointAt = (stream, vertex, width = 3) => [
  ...stream.subarray(vertex * width, (vertex + 1) * width),
];
const trianglesOf = (indices) =>
  Array.from({ length: indices.length / 3 }, (_, at) => pointAt(indices, at));

/** The edges, by their ends' places, that have no triangle on their other side. */
function openEdges(parts): string[] {
  const edges = parts.flatMap(({ positions, coarsest }) =>
    trianglesOf(coarsest).flatMap((triangle) => {
      const points = triangle.map((vertex) => pointAt(positions, vertex).join());
      return points.map((point, at) => [point, points[(at + 1) % 3]]);
    }),
  );
  const all = new Set(edges.map((edge) => edge.join(" ")));
  return edges.filter(([a, b]) => !all.has(`${b} ${a}`)).map((edge) => edge.join(" "));
}

test("each level of a ball is cheaper, and strays about as far as it says", async () => {
  const { errors, parts } = await levelsOf(denseBall());
  const [{ positions, chain, coarsest }] = parts;
  expect(errors[0]).toBe(0);
  expect(coarsest.length).toBeLessThan(chain[0].length / 5);
  for (let level = 1; level < errors.length; level++) {
    expect(errors[level]).toBeGreaterThan(errors[level - 1]);
    expect(drawCost(chain[level])).toBeLessThan(drawCost(chain[level - 1]));
    const depths = trianglesOf(chain[level]).map((triangle) => {
      const [a, b, c] = triangle.map((vertex) => pointAt(positions, vertex));
      return 1 - Math.hypot(...a.map((value, axis) => (value + b[axis] + c[axis]) / 3));
    });
    // The ball's own faces lie 0.004 deep.
    expect(Math.max(...depths)).toBeLessThan(0.004 + 2 * errors[level]);
  }
  expect(openEdges(parts)).toEqual([]);
});

test("two materials on one surface still meet", async () => {
  const half = (from) => sheet(24, (u, v) => ({ ...onSphere(from + u / 2, v), ...FIRST_JOINT }));
  const uneven = sheet(24, (u, v) => ({ ...onSphere(0.5 + u ** 2 / 2, v), ...FIRST_JOINT }));
  const { parts } = await levelsOf(glbOf([half(0), uneven]));
  for (const { coarsest, indices } of parts)
    expect(coarsest.length).toBeLessThan(indices.length / 2);
  expect(openEdges(parts)).toEqual([]);
});

test("no triangle mixes two colours of a palette", async () => {
  const cell = (from, TEXCOORD_0) =>
    sheet(20, (u, v) => ({ ...onSphere(u, from + v / 2), TEXCOORD_0 }));
  const [south, north] = [cell(0, [0.1, 0.1]), cell(0.5, [0.11, 0.1])];
  const attributes = Object.fromEntries(
    Object.entries(south.attributes).map(([name, own]) => [
      name,
      own.concat(north.attributes[name]),
    ]),
  );
  const indices = south.indices.concat(north.indices.map((index) => index + 21 * 21));
  const [{ uvs, coarsest }] = (await levelsOf(glbOf({ attributes, indices }))).parts;
  expect(coarsest.length).toBeLessThan(indices.length / 3);
  for (const triangle of trianglesOf(coarsest))
    expect(new Set(triangle.map((vertex) => uvs[0][vertex * 2])).size).toBe(1);
});

test("a flat-shaded ball with no indices is simplified, and its normals follow its faces", async () => {
  const { attributes, indices } = sheet(24, onSphere);
  const POSITION = indices.flatMap((index) => attributes.POSITION.slice(index * 3, index * 3 + 3));
  const { parts } = await levelsOf(glbOf({ attributes: { POSITION } }));
  const [{ positions, normals, coarsest }] = parts;
  expect(new Set(coarsest).size).toBeLessThan(indices.length / 10);
  const faces = facesOf(positions, coarsest);
  coarsest.forEach((vertex, corner) => {
    const face = pointAt(faces, Math.floor(corner / 3), 4);
    const dot = pointAt(normals, vertex).reduce((sum, value, axis) => sum + value * face[axis], 0);
    if (face[3] > 0) expect(dot).toBeGreaterThan(0.6);
  });
  expect(openEdges(parts)).toEqual([]);
});

test("a flat sheet keeps the vertices that a morph or a joint moves", async () => {
  const keeps = async (shape, point) => {
    const [{ positions, coarsest }] = (await levelsOf(glbOf(shape))).parts;
    expect(coarsest.length).toBeLessThan(shape.indices.length / 4);
    return coarsest.some((vertex) => pointAt(positions, vertex).join() === point.join());
  };
  const isMiddle = (u, v) => u === 0.5 && v === 0.5;
  const spike = sheet(8, (u, v) => ({ POSITION: [0, 0, Number(isMiddle(u, v))] })).attributes;
  const pulled = (u, v) => ({ ...flat(u, v), JOINTS_0: [Number(isMiddle(u, v)), 0, 0, 0] });
  expect(await keeps(sheet(8, flat), [0.5, 0.5, 0])).toBe(false);
  expect(await keeps({ ...sheet(8, flat), targets: [spike] }, [0.5, 0.5, 0])).toBe(true);
  expect(await keeps(sheet(8, pulled), [0.5, 0.5, 0])).toBe(true);
});

test("a tile keeps its open edges, and a closed piece the vertices on its box", async () => {
  const hills = (u, v) => ({ POSITION: [u, v, 0.002 * Math.sin(40 * u + 30 * v)] });
  const { parts } = await levelsOf(glbOf(sheet(16, hills)));
  expect(parts[0].coarsest.length).toBeLessThan(parts[0].indices.length / 4);
  expect(openEdges(parts)).toHaveLength(4 * 16);

  // A drum, whose rims have 40 vertices each.
  const drum = sheet(40, (u, v) => {
    const [x, , z] = onSphere(u, 0.5).POSITION.map((value) => value * Number(v > 0 && v < 1));
    return { POSITION: [x, Math.min(Math.max(v, 0.025), 0.975), z] };
  });
  const [{ positions, coarsest }] = (await levelsOf(glbOf(drum))).parts;
  const places = new Set(Array.from(coarsest, (vertex) => pointAt(positions, vertex).join()));
  expect(places.size).toBeLessThan(positions.length / 3 / 5);
  expect([...places].filter((place) => /,0\.(02|97)\d*,/.test(place)).length).toBeGreaterThan(79);
});

test("a cloud of tiny leaves does not vanish", async () => {
  const leaves = Array.from({ length: 4000 }, (_, leaf) => {
    const [x, y, z] = onSphere((leaf * 0.618) % 1, leaf / 4000).POSITION;
    return [x, y, z, x + 0.02, y, z, x, y + 0.02, z];
  });
  const [{ positions, chain }] = (
    await levelsOf(glbOf({ attributes: { POSITION: leaves.flat() } }))
  ).parts;
  const areas = chain.map((indices) => areaOf(facesOf(positions, indices)));
  expect(Math.min(...areas)).toBeGreaterThan(0.89 * areas[0]);
});

test("full detail is welded and ordered for the cache, unless it blends", async () => {
  const { attributes, indices } = sheet(24, onSphere);
  const triangles = trianglesOf(Uint32Array.from(indices));
  const shuffled = triangles.flatMap((_, at) => triangles[(at * 331) % triangles.length]);
  const POSITION = shuffled.flatMap((index) => attributes.POSITION.slice(index * 3, index * 3 + 3));
  const soup = { attributes: { POSITION, NORMAL: POSITION } };
  const placesOf = ({ positions }, list) =>
    trianglesOf(list).map((triangle) =>
      triangle.map((vertex) => pointAt(positions, vertex)).join(),
    );

  const [opaque] = (await levelsOf(glbOf(soup))).parts;
  expect(placesOf(opaque, opaque.chain[0]).sort()).toEqual(placesOf(opaque, opaque.indices).sort());
  expect(drawCost(opaque.chain[0])).toBeLessThan(drawCost(opaque.indices) / 2.5);
  const [blended] = (await levelsOf(glbOf(soup, { alphaMode: "BLEND" }))).parts;
  expect(placesOf(blended, blended.chain[0])).toEqual(placesOf(blended, blended.indices));
});

test("errors count the scale of nodes, and the most that a clip adds", async () => {
  const file = new GltfBuilder();
  const parent = file.node({ scale: [0.01, 0.01, 0.01] });
  const node = file.node({ mesh: file.mesh(sheet(8, onSphere)) }, parent);
  file.clip("Grow", [{ node, path: "scale", times: [0, 1], values: [1, 1, 1, 1, 3, 1] }]);
  const { size, primitives } = measureModel(await readModel({ bytes: file.glb() }));
  expect(size).toBeCloseTo(0.02);
  expect([...primitives.values()][0].scale).toBeCloseTo(0.03);
});
