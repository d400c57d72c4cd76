import fc from "fast-check";
import { mat4, quat } from "gl-matrix";
import { describe, expect, test } from "vitest";
import type { Model } from "../../../../src/model/model.ts";
import {
  GltfBuilder,
  type Json,
  placement,
  rectangle,
  repeated,
  type Track,
  turnAboutZ,
} from "../../../support/gltf-builder.ts";
import { read, rounded, TRIANGLE, warningsOf } from "../reading.ts";

function readNodes(nodes: Json[], more: Json = {}): Promise<Model> {
  const file = new GltfBuilder();
  Object.assign(file.json, { nodes }, more);
  return read(file);
}

describe("nodes", () => {
  test("a matrix comes back from its parts, mirrored or flat too", async () => {
    const angle = fc.integer({ min: -180, max: 180 });
    const size = fc.constantFrom(1, -1, 0, 0.01, 2.5, -3);
    const compose = (rotation, at, scale) =>
      mat4.fromRotationTranslationScale([], rotation, at, scale);
    const property = fc.asyncProperty(
      fc.tuple(angle, angle, angle),
      fc.tuple(size, size, size),
      async (angles, scale) => {
        const matrix = compose(quat.fromEuler([], ...angles), [1, 2, 3], scale);
        const model = await readNodes([{ matrix }]);
        const { rest } = model;
        const again = compose(rest.subarray(4, 8), rest.subarray(0, 3), rest.subarray(8, 11));
        again.forEach((value, at) => expect(value).toBeCloseTo(matrix[at], 4));
        expect(warningsOf(model)).toEqual({});
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test("bad transforms are repaired, with one warning for each kind", async () => {
    const model = await readNodes([
      { name: "Long", rotation: [0, 0, 3, 4] },
      { name: "Zero", rotation: [0, 0, 0, 0], translation: [null, 1, 2], scale: [1e39, 1, 1] },
      { name: "Skewed", matrix: [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] },
      { name: "Both", matrix: placement(0, 0), translation: [5, 0, 0] },
    ]);
    expect(rounded(model.rest.subarray(4, 8))).toEqual([0, 0, 0.6, 0.8]);
    expect([...model.rest.subarray(12, 23)]).toEqual([0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1]);
    expect(model.rest[36]).toBe(5);
    expect(warningsOf(model)).toEqual({
      "rotations-normalized": ["Long", "Zero"],
      "values-ignored": ["nodes[1].translation", "nodes[1].scale"],
      "matrix-sheared": ["Skewed"],
    });
  });

  test.for([
    [{ scene: 1, scenes: [{ nodes: [0] }, { nodes: [2] }] }, ["C", "B"]],
    [{ scene: undefined, scenes: [{ nodes: [0] }, { nodes: [2] }] }, ["A"]],
    [{ scene: undefined, scenes: undefined }, ["A", "C", "B"]],
  ] as const)("all are kept, and the default scene's are marked: %j", async ([scenes, shown]) => {
    const { nodes } = await readNodes(
      [{ name: "A" }, { name: "B" }, { name: "C", children: [1] }],
      scenes,
    );
    expect(nodes.count).toBe(3);
    expect(nodes.names.filter((_, node) => nodes.inScene[node])).toEqual(shown);
  });

  test("a node with two parents keeps the first", async () => {
    const model = await readNodes([{ children: [2] }, { children: [2] }, { name: "Shared" }]);
    expect([...model.nodes.parents]).toEqual([-1, 0, -1]);
    expect(warningsOf(model)).toEqual({ "second-parent": ["Shared"] });
  });

  test("a chain of 60,000 does not overflow the stack", async () => {
    const chain = Array.from({ length: 60_000 }, (_, at) => (at ? { children: [at - 1] } : {}));
    expect((await readNodes(chain)).nodes.parents[59_999]).toBe(59_998);
  });

  test("KHR_node_visibility hides the parts below a node", async () => {
    const file = new GltfBuilder();
    const mesh = file.mesh(rectangle([0, 0, 1, 1]));
    file.node({ mesh }, file.node({ extensions: { KHR_node_visibility: { visible: false } } }));
    file.node({ mesh });
    expect((await read(file)).meshInstances.map(({ hidden }) => hidden)).toEqual([true, false]);
  });
});

describe("skins", () => {
  const weighted = (JOINTS_0: number[], WEIGHTS_0: number[]) =>
    rectangle([0, 0, 1, 1], 0, { JOINTS_0: repeated(JOINTS_0), WEIGHTS_0: repeated(WEIGHTS_0) });

  test("several, with joints in any order and inverse binds or none", async () => {
    const file = new GltfBuilder();
    const tip = file.node({ name: "Tip" });
    const root = file.node({ name: "Root", children: [tip] });
    const mesh = file.mesh(weighted([1, 0, 0, 0], [0.25, 0.75, 0, 0]));
    file.node({ mesh, skin: file.skin([tip, root], [...placement(1, 2), ...placement(3, 4)]) });
    file.node({ mesh, skin: file.skin([root, tip]) });
    const { skins, nodes, meshInstances: parts, meshes } = await read(file);
    const names = skins.map(({ joints }) => Array.from(joints, (node) => nodes.names[node]));
    expect(names).toEqual([
      ["Tip", "Root"],
      ["Root", "Tip"],
    ]);
    expect([...skins[0].inverseBinds]).toEqual([...placement(1, 2), ...placement(3, 4)]);
    expect([...skins[1].inverseBinds]).toEqual(repeated(placement(0, 0), 2));
    expect(parts.map(({ skin }) => skin)).toEqual([0, 1]);
    expect([...meshes[0].primitives[0].weights!]).toEqual(repeated([0.25, 0.75, 0, 0]));
    expect(meshes[0].primitives[0].fileWeights).toBeUndefined();
  });

  test("an inverse bind that is blank or not affine is repaired", async () => {
    const file = new GltfBuilder();
    const blank = repeated([NaN], 16);
    file.skin([file.node(), file.node()], [...blank, ...placement(1, 2).with(15, 0)]);
    const model = await read(file);
    expect([...model.skins[0].inverseBinds]).toEqual([...placement(0, 0), ...placement(1, 2)]);
    expect(warningsOf(model)["values-ignored"]).toEqual(["skins[0].inverseBindMatrices"]);
  });

  test("an unused slot may name any joint, and a negative weight counts as 0", async () => {
    const file = new GltfBuilder();
    const mesh = file.mesh(weighted([0, 65535, 0, 255], [0.5, 0, -0.5, 0]));
    file.node({ mesh, skin: file.skin([file.node()]) });
    const { joints, weights } = (await read(file)).meshes[0].primitives[0];
    expect([...joints!, ...weights!]).toEqual([
      ...repeated([0, 0, 0, 0]),
      ...repeated([1, 0, 0, 0]),
    ]);
  });

  test("weights without a skin, and a skin without weights, make rigid parts", async () => {
    const file = new GltfBuilder();
    const skin = file.skin([file.node()]);
    file.node({ name: "NoSkin", mesh: file.mesh(weighted([3, 0, 0, 0], [1, 0, 0, 0])) });
    file.node({ name: "NoWeights", mesh: file.mesh(rectangle([0, 0, 1, 1])), skin });
    const model = await read(file);
    expect(model.meshInstances.map((part) => part.skin)).toEqual([-1, -1]);
    expect(warningsOf(model)).toEqual({
      "weights-without-skin": ["NoSkin"],
      "skin-without-weights": ["NoWeights"],
    });
  });
});

describe("clips", () => {
  /** Node 0 has no mesh. Node 1 has two morph targets. */
  async function readTracks(make: (file: GltfBuilder) => Track[]) {
    const file = new GltfBuilder();
    const attributes = { POSITION: TRIANGLE };
    file.node();
    file.node({ mesh: file.mesh({ attributes, targets: [attributes, attributes] }) });
    file.clip("Clip", make(file));
    const model = await read(file);
    return { ...model.clips[0], warnings: warningsOf(model) };
  }
  const move: Track = { node: 0, path: "translation", times: [0, 1], values: [0, 0, 0, 1, 2, 3] };

  test("keep their interpolation, and span all of their channels", async () => {
    const cubic = [9, 9, 9, 9, 0, 0, 0, 2, 0, 0, 0, 0];
    const { channels, start, end } = await readTracks(() => [
      { ...move, times: [2, 3] },
      { ...move, path: "scale", times: [0.5, 1], interpolation: "STEP" },
      { node: 0, path: "rotation", times: [4], values: cubic, interpolation: "CUBICSPLINE" },
    ]);
    expect(channels.map(({ interpolation }) => interpolation)).toEqual([
      "LINEAR",
      "STEP",
      "CUBICSPLINE",
    ]);
    expect([start, end]).toEqual([0.5, 4]);
    expect([...channels[2].values]).toEqual([9, 9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 0]);
  });

  test("quantised rotations become unit quaternions, without a warning", async () => {
    const { channels, warnings } = await readTracks((file) => {
      const values = file.accessor(new Int8Array([0, 0, 90, 90]), "VEC4", { normalized: true });
      return [{ node: 0, path: "rotation", times: [0], values }];
    });
    expect(rounded(channels[0].values)).toEqual(rounded(turnAboutZ(90)));
    expect(warnings).toEqual({});
  });

  test("repairing times leaves another use of their accessor alone", async () => {
    const { channels, warnings } = await readTracks((file) => {
      const shared = file.accessor([0, 2, 1, 3], "SCALAR");
      return [
        { ...move, times: shared, values: repeated([0, 0, 0]) },
        { node: 1, path: "weights", times: [0, 1], values: shared },
      ];
    });
    expect([...channels[0].times, ...channels[1].values]).toEqual([0, 2, 2, 3, 0, 2, 1, 3]);
    expect(warnings).toEqual({ "keys-out-of-order": ["Clip"] });
  });

  test.for([
    [
      [1, 2],
      [1, 0, 2, 0],
    ],
    [
      [1, 2, 3, 4, 5, 6],
      [1, 2, 4, 5],
    ],
    [
      [1, 2, 3],
      [1, 2],
    ],
  ])("weights %j are fitted to two morphs", async ([values, fitted]) => {
    const { channels, warnings } = await readTracks(() => [
      { node: 1, path: "weights", times: [0, 1], values },
    ]);
    expect([...channels[0].values]).toEqual(fitted);
    expect(warnings).toEqual({ "keys-mismatched": ["Clip"] });
  });

  test("channels that are repeated, empty or move nothing are dropped", async () => {
    const { channels, warnings } = await readTracks(() => [
      move,
      { ...move, times: [5, 6] },
      { ...move, path: "scale", times: [], values: [] },
      { ...move, node: undefined! },
      { node: 0, path: "weights", times: [0], values: [1] },
    ]);
    expect(channels.map(({ times }) => [...times])).toEqual([[5, 6]]);
    expect(warnings).toEqual({ "channels-dropped": ["Clip"] });
  });
});
