import { MeshoptEncoder } from "meshoptimizer/encoder";
import { describe, expect, test } from "vitest";
import { bytesOf, GltfBuilder, rectangle, repeated } from "../../../support/gltf-builder.ts";
import { read, readShape, rounded, TRIANGLE, warningsOf } from "../reading.ts";

describe("accessors", () => {
  test.for([
    [new Int8Array([-128, -127, 127, 0, 0, 0]), [-1, -1, 1]],
    [new Uint8Array([0, 51, 255, 0, 0, 0]), [0, 0.2, 1]],
    [new Int16Array([-32768, 0, 32767, 0, 0, 0]), [-1, 0, 1]],
    [new Uint16Array([0, 13107, 65535, 0, 0, 0]), [0, 0.2, 1]],
  ] as const)("normalised and plain whole numbers: %o", async ([stored, fractions]) => {
    const { uvs } = await readShape((file) => {
      const TEXCOORD_0 = file.accessor(stored, "VEC2", { normalized: true });
      return { attributes: { POSITION: TRIANGLE, TEXCOORD_0, TEXCOORD_1: stored } };
    });
    expect(rounded(uvs[0].subarray(0, 3))).toEqual(fractions);
    expect([...uvs[1]]).toEqual([...stored]);
  });

  test("interleaved, with no padding after the last element", async () => {
    const { positions, uvs } = await readShape((file) => {
      const stored = new Int16Array([1, 2, 3, 0, 7, 8, -4, 5, 6, 0, 9, 10, 0, 0, -300, 0, 11, 12]);
      const shared = {
        bufferView: file.view(stored, { byteStride: 12 }),
        componentType: 5122,
        count: 3,
      };
      const POSITION = file.add("accessors", { ...shared, type: "VEC3" });
      const TEXCOORD_0 = file.add("accessors", { ...shared, type: "VEC2", byteOffset: 8 });
      return { attributes: { POSITION, TEXCOORD_0 } };
    });
    expect([...positions]).toEqual([1, 2, 3, -4, 5, 6, 0, 0, -300]);
    expect([...uvs[0]]).toEqual([7, 8, 9, 10, 11, 12]);
  });

  test("floats at an odd address", async () => {
    const { positions } = await readShape((file) => {
      const bufferView = file.view(new Uint8Array([0, ...bytesOf(new Float32Array(TRIANGLE))]));
      const accessor = { bufferView, byteOffset: 1, componentType: 5126, count: 3, type: "VEC3" };
      return { attributes: { POSITION: file.add("accessors", accessor) } };
    });
    expect([...positions]).toEqual(TRIANGLE);
  });

  test("sparse, over data and over zeros", async () => {
    const { positions, targets } = await readShape((file) => {
      const sparse = {
        count: 1,
        indices: {
          bufferView: file.view(new Uint8Array([0, 2])),
          byteOffset: 1,
          componentType: 5121,
        },
        values: { bufferView: file.view(new Float32Array([7, 8, 9])) },
      };
      const zeros = file.add("accessors", { componentType: 5126, count: 3, type: "VEC3", sparse });
      const POSITION = file.accessor(TRIANGLE, "VEC3", { sparse });
      return { attributes: { POSITION }, targets: [{ POSITION: zeros }] };
    });
    expect([...positions]).toEqual([0, 0, 0, 1, 0, 0, 7, 8, 9]);
    expect([...targets[0].positions!]).toEqual([0, 0, 0, 0, 0, 0, 7, 8, 9]);
  });

  test("NaN and Infinity become 0", async () => {
    const POSITION = [NaN, Infinity, -Infinity, 1, 0, 0, 0, 1, 0];
    const { positions, warnings } = await readShape(() => ({ attributes: { POSITION } }));
    expect([...positions]).toEqual(TRIANGLE);
    expect(warnings).toEqual({ "numbers-not-finite": ["accessors[0]"] });
  });

  test("meshopt's filters", async () => {
    await MeshoptEncoder.ready;
    const { positions, normals } = await readShape((file) => {
      const filtered = (bytes: Uint8Array, byteStride: number, filter: string) => {
        const mode = "ATTRIBUTES";
        const view = file.view(MeshoptEncoder.encodeGltfBuffer(bytes, 3, byteStride, mode));
        const packed = { ...file.json.bufferViews.pop(), byteStride, count: 3, mode, filter };
        file.add("bufferViews", {
          buffer: 1,
          byteStride,
          extensions: { EXT_meshopt_compression: packed },
        });
        return { bufferView: view, count: 3, type: "VEC3" };
      };
      const exponents = MeshoptEncoder.encodeFilterExp(new Float32Array(TRIANGLE), 3, 12, 15);
      const octants = MeshoptEncoder.encodeFilterOct(
        new Float32Array(repeated([0, -1, 0, 0], 3)),
        3,
        4,
        8,
      );
      const POSITION = file.add("accessors", {
        ...filtered(exponents, 12, "EXPONENTIAL"),
        componentType: 5126,
      });
      const NORMAL = file.add("accessors", {
        ...filtered(octants, 4, "OCTAHEDRAL"),
        componentType: 5120,
        normalized: true,
      });
      file.json.buffers = [{}, { uri: "fallback-that-is-not-there.bin" }];
      return { attributes: { POSITION, NORMAL } };
    });
    expect([...positions]).toEqual(TRIANGLE);
    expect(rounded(normals)).toEqual(repeated([0, -1, 0], 3));
  });
});

describe("primitives", () => {
  const FIVE = repeated([0, 0, 0], 5);

  test.for([
    [0, "points", [4, 3, 2, 1, 0]],
    [1, "lines", [4, 3, 2, 1]],
    [2, "lines", [4, 3, 3, 2, 2, 1, 1, 0, 0, 4]],
    [3, "lines", [4, 3, 3, 2, 2, 1, 1, 0]],
    [4, "triangles", [4, 3, 2]],
    [5, "triangles", [4, 3, 2, 3, 1, 2, 2, 1, 0]],
    [6, "triangles", [3, 2, 4, 2, 1, 4, 1, 0, 4]],
  ] as const)("mode %i becomes %s", async ([mode, name, expected]) => {
    const indices = new Uint8Array([4, 3, 2, 1, 0]);
    const read = await readShape(() => ({ attributes: { POSITION: FIVE }, indices, mode }));
    expect([read.mode, ...read.indices]).toEqual([name, ...expected]);
    expect(read.warnings).toEqual(mode === 1 || mode === 4 ? { "leftover-data": ["Body"] } : {});
  });

  test("without indices, vertices are drawn in order", async () => {
    const { indices, normals } = await readShape(() => ({ attributes: { POSITION: TRIANGLE } }));
    expect([...indices]).toEqual([0, 1, 2]);
    expect(normals).toBeUndefined();
  });

  test.for([true, false])(
    "RGB colours in bytes (normalized: %s) get an alpha",
    async (normalized) => {
      const { colors } = await readShape((file) => {
        const COLOR_0 = file.accessor(new Uint8Array(repeated([255, 51, 0], 3)), "VEC3", {
          normalized,
        });
        return { attributes: { POSITION: TRIANGLE, COLOR_0 } };
      });
      expect(rounded(colors)).toEqual(repeated([1, 0.2, 0, 1], 3));
    },
  );

  test("an attribute that is too long is cut", async () => {
    const attributes = { POSITION: TRIANGLE, NORMAL: repeated([0, 0, 1], 4) };
    const { normals, warnings } = await readShape(() => ({ attributes }));
    expect(normals).toHaveLength(9);
    expect(warnings).toEqual({ "leftover-data": ["Body"] });
  });

  test("those with nothing to draw are left out", async () => {
    const file = new GltfBuilder();
    const shapes = [{ attributes: {} }, { attributes: { POSITION: [] } }, rectangle([0, 0, 1, 1])];
    file.node({ mesh: file.mesh(shapes, { name: "Body" }) });
    const model = await read(file);
    expect(model.meshes[0].primitives).toHaveLength(1);
    expect(warningsOf(model)).toEqual({ "primitive-empty": ["Body"] });
  });

  test("those that share a list of vertices keep only the run that they use", async () => {
    const file = new GltfBuilder();
    const POSITION = file.accessor(
      [0, 1, 2, 3, 4].flatMap((x) => [x, 0, 0]),
      "VEC3",
    );
    const TEXCOORD_0 = file.accessor(
      [0, 1, 2, 3, 4].flatMap((u) => [u, 0]),
      "VEC2",
    );
    const shape = { attributes: { POSITION, TEXCOORD_0 }, targets: [{ POSITION }] };
    file.node({
      mesh: file.mesh(
        [
          [0, 1, 2],
          [4, 2, 3],
        ].map((indices) => ({ ...shape, indices })),
      ),
    });
    const { indices, positions, uvs, targets } = (await read(file)).meshes[0].primitives[1];
    expect([...indices]).toEqual([2, 0, 1]);
    expect([...positions]).toEqual([2, 0, 0, 3, 0, 0, 4, 0, 0]);
    expect([...uvs[0]]).toEqual([2, 0, 3, 0, 4, 0]);
    expect(targets[0].positions).toEqual(positions);
  });

  test("morphs get names and weights from the node or the mesh, and missing ones are padded", async () => {
    const file = new GltfBuilder();
    const attributes = { POSITION: TRIANGLE, NORMAL: repeated([0, 0, 1], 3) };
    const target = { POSITION: TRIANGLE, NORMAL: repeated([0, 1, 0], 3) };
    const shapes = [
      { attributes, targets: [target, target] },
      { attributes, targets: [target] },
    ];
    const fields = { name: "Face", weights: [0.25, 0.5], extras: { targetNames: ["Smile"] } };
    const mesh = file.mesh(shapes, fields);
    file.node({ mesh });
    file.node({ mesh, weights: [1, 0.75] });
    const model = await read(file);
    const weights = model.meshInstances.map(({ firstWeight: at }) => [
      ...model.rest.subarray(at, at + 2),
    ]);
    expect(weights).toEqual([
      [0.25, 0.5],
      [1, 0.75],
    ]);
    expect(model.meshes[0].morphNames).toEqual(["Smile", ""]);
    expect([...model.meshes[0].primitives[1].targets[0].normals!]).toEqual(target.NORMAL);
    expect(model.meshes[0].primitives[1].targets[1]).toEqual({});
    expect(warningsOf(model)).toEqual({ "morphs-padded": ["Face"] });
  });
});
