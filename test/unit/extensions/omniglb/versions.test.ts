import { describe, expect, it } from "vitest";
import type { ProjectBlock } from "../../../support/node-extension.ts";
import {
  armBuilder,
  expectClose,
  I,
  moved,
  omniWith,
  play,
  skinnedCorners,
} from "../conf-engine/fixtures.ts";

const TIP = { MI: 0, BI: 0 };
const V1_0: ProjectBlock[] = ["setBonePose", "getActiveAnimMatrix"];
const V1_2: ProjectBlock[] = ["setNodePose", "getActiveAnimMatrix"];
const V1_2_3: ProjectBlock[] = [...V1_2, "decompose"];
const V1_3: ProjectBlock[] = [["setNodeTransform", { TYPE: "旋转" }]];

const BY_MESH = ["Blade", "Mesh_1_0"];
const BY_NODE = ["node_1_Mesh_1_Prim_0", "Sword_Blade"];

describe("a project's version", () => {
  it.each<[string, ProjectBlock[], string[], number, number]>([
    ["1.0.0", V1_0, BY_MESH, 2, 0.25],
    ["1.1.2", [["getSkinningMatrices", { TYPE: "当前" }]], BY_MESH, 2, 0.25],
    ["1.2.2", V1_2, BY_MESH, 2, 0.25],
    ["1.2.2 with a list block added", [...V1_2, "getMeshInfoToList"], BY_MESH, 2, 0.25],
    ["1.2.3", V1_2_3, BY_NODE, 3, 0.25],
    ["1.3.2", V1_3, BY_NODE, 3, 0.25],
    ["1.5.0", ["setNodeTransform", "setNodePose", "rotate", "decompose"], BY_NODE, 2, 0.5],
    [
      "1.5.0 with an old menu value",
      ["setNodeTransform", ["getSkinningMatrices", { TYPE: "初始" }]],
      BY_NODE,
      2,
      0.5,
    ],
  ])(
    "%s decides mesh order, names, handles and weights",
    async (_, project, names, handles, weight) => {
      const { run, numbers } = await omniWith(armBuilder(), ...project);
      expect([0, 1].map((MSI) => run("getMeshInfo", { MSI, INFO: "name" }))).toEqual(names);
      const MSI = names === BY_MESH ? 1 : 0;
      expect(numbers("getSkinningMatrices", { MSI })).toHaveLength(handles * 16);
      expect(numbers("getMeshInfo", { MSI, INFO: "bone_weights" })[8]).toBe(weight);
    },
  );

  it("1.0.0 counts joints where later versions count nodes", async () => {
    const { run } = await omniWith(armBuilder(), ...V1_0);
    const all = (opcode: string, more = {}) => [0, 1, 2].map((BI) => run(opcode, { BI, ...more }));
    run("activateAnimation", { NAME: "Lift" });
    expect(run("getBoneCount")).toBe(3);
    expect(all("getBoneInfo", { INFO: "bone_id" })).toEqual(["Spare", "Tip", "bone_2"]);
    expect(all("getBoneInfo", { INFO: "parent_index" })).toEqual([-1, 2, -1]);
    expect(all("getBoneInfo", { INFO: "original_matrix" })).toEqual([I, moved(2, 1), moved(2, 0)]);
    expect(all("hasAnimationTrack")).toEqual([false, true, false]);
    expect(all("getActiveAnimMatrix")).toEqual([I, moved(0, 1), I]);
    expect(all("getDebugData", { DINFO: "父级索引" })).toEqual(["-1", "3", "-1"]);
  });

  it.each([
    ["1.0.0", V1_0, "boneDeltas", 0],
    ["1.2.2", V1_2, "nodeDeltas", 0],
    ["1.2.3", V1_2_3, "nodeDeltas", 1],
    ["1.5.0", [] as ProjectBlock[], "trs", 1],
  ] as const)("%s poses a clip in the same place", async (_, project, style, sword) => {
    const omni = await omniWith(armBuilder(), ...project);
    play(omni, "Lift", 1.5, style);
    const [c, s] = [Math.SQRT1_2, Math.SQRT1_2];
    expectClose(skinnedCorners(omni, sword).slice(0, 3), [2 + 3 * c, 3 + 3 * s, 0]);
    expectClose(skinnedCorners(omni, 1 - sword).slice(0, 6), [2, 1, 0, 2 + s, 3 - c, 0]);
  });

  it("1.2 uses a delta for one update", async () => {
    const { run } = await omniWith(armBuilder(), ...V1_2);
    const info = (INFO: string) => run("getNodeInfo", { ...TIP, INFO });
    run("setNodePose", { ...TIP, MAT: moved(0, 2) });
    expect(info("pose_matrix")).toBe(moved(0, 2));
    run("updateHierarchy");
    expect([info("pose_matrix"), info("current_matrix")]).toEqual([I, moved(2, 3)]);
    run("updateHierarchy");
    expect(info("current_matrix")).toBe(moved(2, 1));
  });

  it("1.2.2 lists a mesh's further copies last", async () => {
    const gltf = armBuilder();
    gltf.node({ mesh: 0, translation: [9, 0, 0] });
    const { run } = await omniWith(gltf, ...V1_2);
    expect([0, 1, 2].map((MSI) => run("getMeshInfo", { MSI, INFO: "name" }))).toEqual([
      ...BY_MESH,
      "Blade",
    ]);
    expect(run("getSkinningMatrices", { MSI: 2 })).toBe(moved(9, 0));
  });

  it("1.3.2 sets and gets one part at a time", async () => {
    const { run } = await omniWith(armBuilder(), ...V1_3);
    const parts = (opcode: string, node = TIP) =>
      ["位置", "旋转", "缩放", "矩阵"].map((TYPE) => run(opcode, { ...node, TYPE }));
    run("setNodeTransform", { ...TIP, TYPE: "缩放", X: 0, Y: "2", Z: 3 });
    run("setNodeTransform", { ...TIP, TYPE: "位置", X: 4, Y: 5, Z: 6 });
    const matrix = "[0,0,0,0,0,2,0,0,0,0,3,0,4,5,6,1]";
    expect(parts("getNodeTransform")).toEqual(["[4,5,6]", "[0,0,0]", "[0,2,3]", matrix]);
    expect(run("getNodeInfo", { ...TIP, INFO: "pose_matrix" })).toBe(matrix);
    run("activateAnimation", { NAME: "Lift" });
    expect(parts("getActiveAnimInfo")).toEqual(["[0,2,0]", "[0,0,0]", "[1,1,1]", moved(0, 2)]);
    for (const opcode of ["getNodeTransform", "getActiveAnimInfo"]) {
      expect(parts(opcode, { MI: 3, BI: 0 })).toEqual(["[]", "[]", "[]", "[]"]);
    }
  });

  it.each([
    ["1.2.3", V1_2_3, "ZYX"],
    ["1.3.2", V1_3, "XYZ"],
    ["1.5.0", [], "YXZ"],
  ])("%s reads a matrix's angles in its own order", async (_, project, order) => {
    const { run } = await omniWith(armBuilder(), ...project);
    const angles: Record<string, number> = { X: 20, Y: -50, Z: 110 };
    const turns = [...order].map((AXIS) => run("rotate", { AXIS, ANGLE: angles[AXIS] }));
    const M = [...turns, run("scale", { X: 2, Y: 3, Z: 4 })].reduce((A, B) =>
      run("multiply", { A, B }),
    );
    expectClose(run("matrixToEulerDegrees", { M }), [20, -50, 110], 3);
  });
});
