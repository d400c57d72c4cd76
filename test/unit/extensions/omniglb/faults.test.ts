// The original OmniGLB's faults. The inverse and zero scale are in matrix.test.ts too, and finding
// lists (10) is in the browser tests.
import { describe, expect, it } from "vitest";
import {
  dataUrl,
  editGlb,
  glbToGltf,
  GltfBuilder,
  placement,
  rectangle,
  repeated,
  type Track,
  turnAboutZ,
} from "../../../support/gltf-builder.ts";
import { instancedSquares, pointerBoard } from "../../../support/pointer-models.ts";
import { traitModel } from "../../../support/trait-models.ts";
import {
  armBuilder,
  expectClose,
  I,
  moved,
  omniWith,
  play,
  skinnedCorners,
  TRIANGLE,
} from "../conf-engine/fixtures.ts";

const TIP = { MI: 0, BI: 0 };

async function heightsAt(
  times: number[],
  track: Pick<Track, "times" | "values" | "interpolation">,
) {
  const gltf = armBuilder();
  gltf.clip("Test", [
    { node: 0, path: "translation", ...track },
    { node: 4, path: "scale", times: [0, 4], values: repeated([1, 1, 1], 2) },
  ]);
  const omni = await omniWith(gltf);
  return times.map((time) => {
    play(omni, "Test", time);
    return omni.numbers("getNodeTransform", TIP)[1];
  });
}

async function streamOf(
  gltf: GltfBuilder,
  attributes: Record<string, number[] | number>,
  INFO = "position",
) {
  gltf.node({ mesh: gltf.mesh({ attributes }) });
  return (await omniWith(gltf)).numbers("getMeshInfo", { INFO });
}

describe("the original OmniGLB's faults", () => {
  it("1: a delta is right for a bone off the axes", async () => {
    const gltf = armBuilder();
    Object.assign(gltf.json.nodes[0], { translation: [3, 4, 5], rotation: [0.5, 0.5, 0.5, 0.5] });
    const omni = await omniWith(gltf, "getActiveAnimMatrix");
    play(omni, "Lift", 0, "nodeDeltas");
    expectClose(omni.run("getNodeInfo", { ...TIP, INFO: "current_matrix" }), placement(2, 2));
  });

  it("2: inverse bind matrices count, from the load on", async () => {
    const gltf = armBuilder();
    gltf.json.nodes[3].translation = [12, 0, 0];
    expectClose(skinnedCorners(await omniWith(gltf), 0), [12, 1, 0, 12, 0, 0, 13, 0, 0]);
  });

  it("3: STEP steps, and CUBICSPLINE curves", async () => {
    expect(
      await heightsAt([0.9, 1], {
        times: [0, 1],
        values: [0, 1, 0, 0, 2, 0],
        interpolation: "STEP",
      }),
    ).toEqual([1, 2]);
    const values = [9, 0, 4, 0, 1, 9].flatMap((y) => [0, y, 0]);
    expect(
      await heightsAt([0, 0.5, 1], { times: [0, 1], values, interpolation: "CUBICSPLINE" }),
    ).toEqual([0, 1, 1]);
  });

  it("4: outside its keys a channel holds, and negative times loop", async () => {
    expect(await heightsAt([0.5, 3, -2.5], { times: [1, 2], values: [0, 1, 0, 0, 2, 0] })).toEqual([
      1, 2, 1.5,
    ]);
    expect(await heightsAt([0, 3], { times: [1], values: [0, 7, 0] })).toEqual([7, 7]);
  });

  it("5: sparse accessors, and those without a buffer view", async () => {
    const gltf = new GltfBuilder();
    const values = { bufferView: gltf.view(Float32Array.of(7, 8, 9)) };
    const indices = { bufferView: gltf.view(Uint16Array.of(1)), componentType: 5123 };
    const POSITION = gltf.add("accessors", {
      type: "VEC3",
      componentType: 5126,
      count: 3,
      sparse: { count: 1, indices, values },
    });
    expect(await streamOf(gltf, { POSITION })).toEqual([0, 0, 0, 7, 8, 9, 0, 0, 0]);
  });

  it("5: strided, signed and normalised integers", async () => {
    const gltf = new GltfBuilder();
    const bufferView = gltf.view(Int16Array.of(-32767, 0, 0, 5, 0, 32767, 0, 5, 0, 0, -32767, 5), {
      byteStride: 8,
    });
    const POSITION = gltf.add("accessors", {
      bufferView,
      type: "VEC3",
      componentType: 5122,
      count: 3,
      normalized: true,
    });
    expect(await streamOf(gltf, { POSITION })).toEqual([-1, 0, 0, 0, 1, 0, 0, 0, -1]);
  });

  it("6: strips become triangles, and lines and other scenes are left out", async () => {
    const gltf = new GltfBuilder();
    const attributes = { POSITION: [...TRIANGLE, 1, 1, 0] };
    gltf.node({ name: "Other", mesh: gltf.mesh(rectangle([0, 0, 1, 1])) });
    gltf.node({
      name: "Shown",
      mesh: gltf.mesh([
        { attributes, mode: 1 },
        { attributes, mode: 5 },
      ]),
    });
    Object.assign(gltf.json, { scene: 1, scenes: [{ nodes: [0] }, { nodes: [1] }] });
    const { run, numbers } = await omniWith(gltf);
    expect([run("getMeshCount"), run("getMeshID")]).toEqual([1, "Shown_Mesh_1_Prim_1"]);
    expect(numbers("getMeshInfo", { INFO: "position" })).toHaveLength(18);
  });

  it("6: morph targets, at their default weights and animated", async () => {
    const gltf = new GltfBuilder();
    const targets = [{ POSITION: repeated([0, 0, 4], 3) }];
    gltf.node({
      mesh: gltf.mesh({ attributes: { POSITION: TRIANGLE }, targets }, { weights: [0.25] }),
    });
    gltf.clip("Grow", [{ node: 0, path: "weights", times: [0, 1], values: [0, 1] }]);
    const omni = await omniWith(gltf);
    const depths = () =>
      ["position", "morphed_position"].map((INFO) => omni.numbers("getMeshInfo", { INFO })[2]);
    expect(depths()).toEqual([1, 1]);
    play(omni, "Grow", 0.75);
    expect(depths()).toEqual([1, 3]);
    expect(omni.run("hasAnimationTrack", TIP)).toBe(false);
  });

  it("6: colours, and further UV and joint sets", async () => {
    const [POSITION, uvs] = [TRIANGLE, [0, 0, 1, 0, 0, 1]];
    const COLOR_0 = repeated([1, 0.216, 0, 0.2], 3);
    expect(await streamOf(new GltfBuilder(), { POSITION, COLOR_0 }, "color")).toEqual(
      repeated([255, 128, 0, 51], 3),
    );
    expect(
      await streamOf(
        new GltfBuilder(),
        { POSITION, TEXCOORD_0: repeated([0, 0], 3), TEXCOORD_1: uvs },
        "uv2",
      ),
    ).toEqual(uvs);
    const omni = await omniWith(await traitModel("manyInfluences"));
    const [x, y] = skinnedCorners(omni, 0);
    play(omni, "Pull", 0.5);
    expectClose(skinnedCorners(omni, 0).slice(0, 2), [x + 0.2, y]);
  });

  it("6: .gltf, compression and image data", async () => {
    expect((await omniWith(glbToGltf(armBuilder().glb()))).run("getMeshCount")).toBe(2);
    for (const name of ["draco", "meshopt"] as const) {
      expect(Math.max(...skinnedCorners(await omniWith(await traitModel(name)), 0))).toBeCloseTo(
        1,
        2,
      );
    }
    const png = await traitModel("png");
    const url = (await omniWith(png)).run("getMeshInfo", { INFO: "texture_data" }) as string;
    expect(url).toMatch(/^data:image\/png;base64,iVBOR/);
    expect(Buffer.from(png).includes(Buffer.from(url.split(",")[1], "base64"))).toBe(true);
  });

  it("7: decomposing keeps a mirroring, and quaternions are normalised", async () => {
    const { run } = await omniWith(armBuilder());
    for (const [X, Y, Z] of [
      [2, -3, 4],
      [0, 2, 3],
      [0, 0, 2],
      [-1, -1, -1],
    ]) {
      const M = run("multiply", {
        A: run("rotate", { AXIS: "X", ANGLE: 30 }),
        B: run("scale", { X, Y, Z }),
      });
      run("setNodeTransform", { ...TIP, TRS: run("decompose", { M }) });
      expectClose(run("getNodeInfo", { ...TIP, INFO: "local_matrix" }), JSON.parse(M as string));
    }
    run("setNodeTransform", { ...TIP, TRS: "[0,0,0,0,0,5,5,1,1,1]" });
    expectClose(run("getNodeTransform", TIP), [0, 0, 0, ...turnAboutZ(90), 1, 1, 1]);
  });

  it("8: in 1.2.2, every skin and rigid mesh follows its own nodes from the clip's first pose", async () => {
    const gltf = armBuilder();
    const skin = gltf.skin([4, 4, 4], repeated(placement(0, 0, 7), 3));
    gltf.node({ mesh: 1, skin });
    const omni = await omniWith(gltf, "getActiveAnimMatrix");
    play(omni, "Lift", 1, "nodeDeltas");
    expectClose(skinnedCorners(omni, 0).slice(0, 3), [5, 2, 0]);
    expectClose(skinnedCorners(omni, 2).slice(0, 3), [2, 1, 7]);
  });

  it("9: 1.3.2's angles are Rx × Ry × Rz, and come back as they were set", async () => {
    const { run } = await omniWith(armBuilder());
    run("setNodeTransform", { ...TIP, TYPE: "旋转", X: 20, Y: -50, Z: 110 });
    expectClose(run("getNodeTransform", { ...TIP, TYPE: "旋转" }), [20, -50, 110], 3);
    const turns = Object.entries({ X: 20, Y: -50, Z: 110 }).map(([AXIS, ANGLE]) =>
      run("rotate", { AXIS, ANGLE }),
    );
    const expected = [moved(0, 1), ...turns].reduce((A, B) => run("multiply", { A, B }));
    expectClose(run("getNodeTransform", { ...TIP, TYPE: "矩阵" }), JSON.parse(expected as string));
  });

  it("9: setNodePose without a model number sets model 0's local matrix for good", async () => {
    const { run } = await omniWith(armBuilder());
    run("setNodePose", { BI: 0, MAT: moved(0, 5) });
    run("updateHierarchy");
    run("updateHierarchy");
    expect(run("getNodeInfo", { ...TIP, INFO: "current_matrix" })).toBe(moved(2, 5));
  });

  it("11: combineListToMatrixString works", async () => {
    const { run, list } = await omniWith(armBuilder(), "combineListToMatrixString");
    list("list", JSON.parse(I).map(String));
    expect(run("combineListToMatrixString", { LIST: "list" })).toBe(I);
  });

  it.each([
    ["", "nothing to load"],
    ["hello", '"hello" is not a model. Give the data URL or the URL of a .glb file.'],
    [dataUrl(new TextEncoder().encode("Kaydara FBX Binary  ")), "FBX"],
    [dataUrl(armBuilder().glb().slice(0, 500)), "cut short"],
    [
      dataUrl(
        editGlb(armBuilder().glb(), (json) => (json.extensionsRequired = ["EXT_unheard_of"])),
      ),
      "EXT_unheard_of",
    ],
  ])("6 and 12: a failed load says why, and keeps the earlier model (%#)", async (STR, reason) => {
    const { run } = await omniWith(armBuilder());
    await run("parseScene", { STR, MID: "a" });
    expect(run("lastError")).toContain(reason);
    expect([run("getModelCount"), run("getMeshCount")]).toEqual([1, 2]);
    run("getMeshCount", { MI: 1 });
    expect(run("lastError")).toContain(reason);
  });

  it("still takes the base64 after the last comma", async () => {
    const base64 = Buffer.from(armBuilder().glb()).toString("base64");
    for (const before of ["", "arm,", "data:text/plain,a,"]) {
      expect((await omniWith(before + base64)).run("getMeshCount")).toBe(2);
    }
  });
});

describe("newer glTF extensions", () => {
  it("an instanced mesh is listed once, at its node", async () => {
    const omni = await omniWith(instancedSquares());
    play(omni, "Sink", 0.5);
    expect(skinnedCorners(omni, 0).length).toBe(6 * 3);
    expect(omni.numbers("getNodeTransform", TIP)[1]).toBe(0.5);
  });

  it("pointers move nodes, and those to anything else change nothing", async () => {
    const omni = await omniWith(await pointerBoard());
    const heights = ["Move", "Color", "Blink", "OneMorph"].map((clip) => {
      play(omni, clip, 0.5);
      return omni.numbers("getNodeTransform", TIP)[1];
    });
    expect(heights).toEqual([2, 1, 1, 1]);
  });
});
