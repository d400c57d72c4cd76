import { Euler, Quaternion } from "three";
import { describe, expect, it, vi } from "vitest";
import { GltfBuilder, turnAboutZ } from "../../../support/gltf-builder.ts";
import { openInNode } from "../../../support/node-extension.ts";
import {
  armBuilder,
  expectClose,
  I,
  moved,
  N,
  omniWith,
  play,
  TRIANGLE,
} from "../conf-engine/fixtures.ts";

const TIP = { MI: 0, BI: 0 };
const BODY = { MI: 0, MSI: 0 };
const SWORD = { MI: 0, MSI: 1 };

describe("OmniGLB's meshes", () => {
  it("come in node order, de-indexed, with handles by first use", async () => {
    const { run, numbers } = await omniWith(armBuilder());
    expect([BODY, SWORD].map((mesh) => run("getMeshID", mesh))).toEqual([
      "node_1_Mesh_1_Prim_0",
      "Sword_Blade",
    ]);
    expect(run("getMeshIndex", { MI: 0, MN: "Sword_Blade" })).toBe(1);
    const info = (INFO: string, mesh = BODY) => run("getMeshInfo", { ...mesh, INFO });
    expect(info("position")).toBe("[2,1,0,2,0,0,3,0,0]");
    expect(info("uv")).toBe("[0,0.25,0,0,1,0]");
    expect(info("normal")).toBe("[0,0,1,0,0,1,0,0,1]");
    expect(info("node_indices")).toBe("[0,0,0,0,1,0,0,0,0,1,0,0]");
    expect(info("node_weights")).toBe("[1,0,0,0,1,0,0,0,0.5,0.5,0,0]");
    expect([info("bone_indices"), info("bone_weights")]).toEqual([
      info("node_indices"),
      info("node_weights"),
    ]);
    expect(numbers("getSkinningMatrices", BODY)).toHaveLength(32);
    expect([info("uv", SWORD), info("other"), info("material_name"), info("texture_name")]).toEqual(
      ["[]", "[]", "None", "None"],
    );
    expect(info("node_indices", SWORD)).toBe("[0,0,0,0,0,0,0,0,0,0,0,0]");
    expect(info("node_weights", SWORD)).toBe("[1,0,0,0,1,0,0,0,1,0,0,0]");
  });

  it("place a rigid mesh whether or not the original stream is uploaded", async () => {
    const { run } = await omniWith(armBuilder());
    const stream = (TYPE: string) => run("getSkinningMatrices", { ...SWORD, TYPE });
    expect(["original", "初始", "默认"].map(stream)).toEqual([I, I, I]);
    expect(["current", "当前", "other"].map(stream)).toEqual(Array(3).fill(moved(5, 1)));
  });

  it("go into lists as the same numbers, without any text being made", async () => {
    const omni = await omniWith(armBuilder());
    const list = omni.list("out", ["old"]);
    play(omni, "Lift", 1.3);
    const [positions, current] = [
      omni.numbers("getMeshInfo", { ...BODY, INFO: "position" }),
      omni.numbers("getSkinningMatrices", BODY),
    ];
    const spies = [
      vi.spyOn(JSON, "stringify"),
      vi.spyOn(JSON, "parse"),
      vi.spyOn(Number.prototype, "toFixed"),
    ];
    omni.run("getMeshInfoToList", { ...BODY, INFO: "position", LIST: "out" });
    const first = list.value;
    omni.run("getSkinningMatricesToList", { ...BODY, TYPE: "current", LIST: "out" });
    const calls = spies.map((spy) => spy.mock.calls.length);
    vi.restoreAllMocks();
    expect([first, list.value, calls]).toEqual([positions, current, [0, 0, 0]]);

    omni.run("getMeshInfoToList", { ...SWORD, INFO: "name", LIST: "out" });
    omni.run("getMeshInfoToList", { MI: 0, MSI: 9, INFO: "position", LIST: "out" });
    expect(list.value).toEqual(["Sword_Blade"]);
    omni.run("flushModel", BODY);
    omni.run("getMeshInfoToList", { ...BODY, INFO: "position", LIST: "out" });
    expect(list.value).toEqual([]);
  });

  it("name materials and textures as the file does, even where an image is not in it", async () => {
    const gltf = new GltfBuilder();
    gltf.json.images = [
      { uri: "maps/skin.v2.png" },
      { name: "Bumps", uri: "b.png" },
      { uri: "data:," },
    ];
    gltf.json.textures = [
      { source: 0 },
      { source: 1, name: "Unused" },
      { source: 2 },
      { source: 0, name: "Coat" },
      {},
    ];
    const textured = (index: number) => ({ pbrMetallicRoughness: { baseColorTexture: { index } } });
    gltf.json.materials = [
      { name: "Skin", ...textured(0) },
      {
        normalTexture: { index: 1 },
        emissiveFactor: [1, 0.5, 0],
        pbrMetallicRoughness: { baseColorFactor: [0.1, 0.2, 0.3, 1], metallicFactor: 0.25 },
      },
      { pbrMetallicRoughness: { metallicRoughnessTexture: { index: 2 } } },
      textured(3),
      textured(4),
    ];
    gltf.node({
      mesh: gltf.mesh(
        [0, 1, 2, 3, 4].map((material) => ({ attributes: { POSITION: TRIANGLE }, material })),
      ),
    });
    const { run } = await omniWith(gltf);
    const rows = [0, 1, 2, 3, 4].map((MSI) => [
      ...["material_name", "texture_name"].map((INFO) => run("getMeshInfo", { MSI, INFO })),
      ...["albedo", "metallic", "roughness", "pbrTex", "normal", "emissive"].map((PROP) =>
        run("getMaterialInfo", { MSI, PROP }),
      ),
    ]);
    expect(rows).toEqual([
      ["Skin", "skin", "skin.v2.png", 1, 1, "None", "None", "[0,0,0]"],
      ["Mat_1", "Bumps", "[0.1,0.2,0.3,1]", 0.25, 1, "None", "Bumps", "[1,0.5,0]"],
      ["Mat_2", "Texture_2", "[1,1,1,1]", "Image_2", "Image_2", "Image_2", "None", "[0,0,0]"],
      ["Mat_3", "Coat", "skin.v2.png", 1, 1, "None", "None", "[0,0,0]"],
      ["Mat_4", "Texture_4", "Tex_4", 1, 1, "None", "None", "[0,0,0]"],
    ]);
  });
});

describe("OmniGLB's nodes", () => {
  it("are numbered as in the file, by floored numbers", async () => {
    const { run } = await omniWith(armBuilder());
    const all = (INFO: string) =>
      [0, 1, 2.9, 3, 4].map((BI) => run("getNodeInfo", { MI: 0.5, BI, INFO }));
    expect(run("getNodeCount")).toBe(5);
    expect(all("node_id")).toEqual(["Tip", "node_1", "Sword", "node_3", "Spare"]);
    expect(all("parent_index")).toEqual([3, -1, 0, -1, -1]);
    expect(["Sword", "node_3", "tip"].map((BN) => run("getNodeIndex", { BN }))).toEqual([2, 3, -1]);
    expect([2, 5, -1].map((BI) => run("getNodeID", { BI }))).toEqual(["Sword", "", ""]);
  });

  it("keep a transform, and show it in the world after an update", async () => {
    const { run } = await omniWith(armBuilder());
    const info = (INFO: string) => run("getNodeInfo", { ...TIP, INFO });
    run("setNodeTransform", { ...TIP, TRS: "[0,5,0, 0,0,0,1, 1,2,1, 99]" });
    run("setNodeTransform", { ...TIP, TRS: "[1,2,3]" });
    expect(run("getNodeTransform", TIP)).toBe("[0,5,0,0,0,0,1,1,2,1]");
    expect(info("current_matrix")).toBe(moved(2, 1));
    run("updateHierarchy");
    run("updateHierarchy");
    expect(info("current_TRS")).toBe("[2,5,0,0,0,0,1,1,2,1]");
    expect(info("original_TRS")).toBe("[2,1,0,0,0,0,1,1,1,1]");
    expect([info("original_matrix"), info("other")]).toEqual([moved(2, 1), ""]);
  });

  it("keep a local matrix, shear included, until a transform replaces it", async () => {
    const { run } = await omniWith(armBuilder());
    const MAT = "[1,0,0,0,0.5,1,0,0,0,0,1,0,0,7,0,1]";
    run("setNodeMatrix", { ...TIP, MAT });
    run("updateHierarchy");
    run("updateHierarchy");
    expect(run("getNodeInfo", { ...TIP, INFO: "local_matrix" })).toBe(MAT);
    expect(run("getNodeInfo", { ...TIP, INFO: "current_matrix" })).toBe(MAT.replace("0,7", "2,7"));
    run("setNodeTransform", { ...TIP, TRS: N });
    run("updateHierarchy");
    expect(run("getNodeInfo", { ...TIP, INFO: "current_matrix" })).toBe(moved(2, 0));
  });
});

describe("OmniGLB's clips", () => {
  it("are sampled without changing the pose, and loop at their last key", async () => {
    const { run } = await omniWith(armBuilder());
    expect([run("hasAnimationTrack", TIP), run("getAnimationDuration", { NAME: "" })]).toEqual([
      false,
      0,
    ]);
    run("setAnimationTime", { MI: 0, TIME: 3.5 });
    run("activateAnimation", { MI: 0, NAME: "Lift" });
    run("activateAnimation", { MI: 0, NAME: "lift" });
    expect(run("lastError")).toBe(
      'The model has no animation "lift". Did you mean "Lift"? It has: Lift.',
    );
    expect(["", "Lift", "Run"].map((NAME) => run("getAnimationDuration", { NAME }))).toEqual([
      2, 2, 0,
    ]);
    expect([0, 2].map((BI) => run("hasAnimationTrack", { BI }))).toEqual([true, false]);
    expectClose(run("getActiveAnimInfo", TIP), [0, 3, 0, ...turnAboutZ(45), 1, 1, 1]);
    expect(run("getActiveAnimInfo", { BI: 2 })).toBe("[3,0,0,0,0,0,1,1,1,1]");
    expect(run("getNodeTransform", TIP)).toBe("[0,1,0,0,0,0,1,1,1,1]");
    run("setAnimationTime", { MI: 0, TIME: 2 });
    expect(run("getActiveAnimInfo", TIP)).toBe("[0,2,0,0,0,0,1,1,1,1]");
  });

  it("go by the file's names, of which the last duplicate wins", async () => {
    const gltf = armBuilder();
    gltf.clip(undefined, [{ node: 0, path: "scale", times: [3], values: [1, 1, 1] }]);
    gltf.clip("Lift", [{ node: 0, path: "scale", times: [4], values: [1, 1, 1] }]);
    const { run } = await omniWith(gltf);
    expect(["Anim_1", "Lift"].map((NAME) => run("getAnimationDuration", { NAME }))).toEqual([3, 4]);
  });
});

describe("OmniGLB's TRS blocks", () => {
  const angles = (RX: number, RY: number, RZ: number) => ({
    PX: 1,
    PY: 2,
    PZ: 3,
    RX,
    RY,
    RZ,
    SX: 4,
    SY: 0,
    SZ: 6,
  });

  it("turn by Ry × Rx × Rz, both ways", async () => {
    const { run } = await openInNode("omniglb");
    const TRS = run("createTRS", angles(20, -130, 75));
    const [x, y, z] = [20, -130, 75].map((degrees) => (degrees * Math.PI) / 180);
    expectClose(TRS, [
      1,
      2,
      3,
      ...new Quaternion().setFromEuler(new Euler(x, y, z, "YXZ")),
      4,
      0,
      6,
    ]);
    const part = (TYPE: string) =>
      ["X", "Y", "other"].map((AXIS) => run("decomposeTRS", { TRS, TYPE, AXIS }));
    expectClose(
      [...part("T"), ...part("R"), ...part("S"), ...part("Q")],
      [1, 2, 3, 20, -130, 75, 4, 0, 6, 0, 0, 0],
      3,
    );
  });

  it.each([90, -90])("give angles for the same rotation at a pitch of %d", async (pitch) => {
    const { run } = await openInNode("omniglb");
    const TRS = run("createTRS", angles(pitch, 40, 25));
    const [x, y, z] = ["X", "Y", "Z"].map(
      (AXIS) => run("decomposeTRS", { TRS, TYPE: "R", AXIS }) as number,
    );
    expectClose(run("createTRS", angles(x, y, z)), JSON.parse(TRS as string));
  });

  it("mix by the shortest way, between 0 and 1, and add", async () => {
    const { run } = await openInNode("omniglb");
    const TRSB = JSON.stringify([2, 0, 0, ...turnAboutZ(270), 3, 1, 1]);
    expectClose(run("lerpTRS", { TRSA: N, TRSB, T: 0.5 }), [1, 0, 0, ...turnAboutZ(-45), 2, 1, 1]);
    expectClose(run("lerpTRS", { TRSA: N, TRSB, T: 7 }), [2, 0, 0, ...turnAboutZ(-90), 3, 1, 1]);
    const [aboutX, aboutY] = ["[1,0,0,1,0,0,1,2,2,2]", "[0,1,0,0,1,0,1,3,1,1]"];
    expect(run("addTRS", { TRSA: aboutX, TRSB: aboutY })).toBe("[1,1,0,0.5,0.5,0.5,0.5,6,2,2]");
    expect(run("addTRS", { TRSA: aboutX, TRSB: "no" })).toBe(aboutX);
  });
});
