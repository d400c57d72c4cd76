import { describe, expect, it } from "vitest";
import { aboutZ, flatArm, type FlatJson, flatSkeleton } from "../../../support/flat-builder.ts";
import { openInNode } from "../../../support/node-extension.ts";
import { expectClose, I, moved, play, skinnedCorners } from "../conf-engine/fixtures.ts";

const MESH = { MI: 0, MSI: 0 };
const TIP = { MI: 0, BI: 1 };
const AT_REST = [0, 1, 0, 1, 1, 0, 0, 2, 0];

async function flexWith(change: (file: FlatJson) => unknown = () => {}) {
  const flex = await openInNode("flexgltf");
  const file = flatArm();
  change(file);
  expect(flex.run("parseScene", { STR: JSON.stringify(file) })).toBeUndefined();
  expect(flex.run("lastError")).toBe("");
  return flex;
}

async function deltaAt(TIME: number, change?: (track: FlatJson, clip: FlatJson) => unknown) {
  const { run } = await flexWith(({ animations: { Swing } }) => change?.(Swing.tracks[0], Swing));
  run("activateAnimation", { MI: 0, NAME: "Swing" });
  run("setAnimationTime", { MI: 0, TIME });
  return JSON.parse(run("getActiveAnimMatrix", TIP) as string);
}

describe("FlexGLTF", () => {
  it("repeats why a load failed in the blocks that then miss the model", async () => {
    const { run } = await openInNode("flexgltf");
    run("parseScene", { STR: "hero.json" });
    const cause = run("lastError");
    expect(run("getMeshCount", { MI: 0 })).toBe(0);
    expect(run("lastError")).toBe(`There is no model number 0, and the last load failed. ${cause}`);
    run("parseScene", { STR: JSON.stringify(flatArm()) });
    run("getMeshCount", { MI: 1 });
    expect(run("lastError")).toContain("Models loaded: 1.");
  });

  it("reports the file's own names and streams", async () => {
    const { run } = await flexWith(({ meshes }) =>
      Object.assign(meshes[0], { mat: "布", tex: "" }),
    );
    const infos = "name material_name texture_name position uv bone_indices bone_weights other";
    expect(infos.split(" ").map((INFO) => run("getMeshInfo", { ...MESH, INFO }))).toEqual([
      ...["Flag", "布", "None", "[0,1,0,1,1,0,0,2,0]", "[0,1,0,1,0,1]"],
      ...["[0,0,0,0,0,0,0,0,0,0,0,0]", "[1,0,0,0,1,0,0,0,1,0,0,0]", "[]"],
    ]);
    expect([run("getMeshCount"), run("getBoneCount"), run("getModelID")]).toEqual([1, 2, "arm"]);
    expect(["Flag", "flag"].map((MN) => run("getMeshIndex", { MI: 0, MN }))).toEqual([0, -1]);
    expect(run("getBoneInfo", { ...TIP, INFO: "bone_id" })).toBe("Tip");
    expect([0, 1].map((BI) => run("getBoneInfo", { BI, INFO: "parent_index" }))).toEqual([-1, 0]);
    expect(run("getBoneInfo", { ...TIP, INFO: "original_matrix" })).toBe(
      "[0,1,0,0,-1,0,0,0,0,0,1,0,0,1,0,1]",
    );
  });

  it("floors a model's number, and misses a fractional mesh or bone", async () => {
    const { run } = await flexWith();
    expect(run("getModelID", { MI: 0.9 })).toBe("arm");
    expect(run("getMeshInfo", { MI: 0, MSI: 0.5, INFO: "name" })).toBe("");
    expect(run("getBoneInfo", { MI: 0, BI: 0.5, INFO: "bone_id" })).toBe("");
    expect(run("lastError")).toContain("no bone or node number 0.5");
  });

  it("keeps a reused id's number, and resets its state", async () => {
    const { run } = await flexWith();
    run("parseScene", { STR: `\ufeff${JSON.stringify({ ...flatArm(), model_id: "b" }, null, 2)}` });
    run("setBonePose", { ...TIP, MAT: moved(1, 0) });
    run("parseScene", { STR: JSON.stringify(flatArm()) });
    expect(["arm", "b", "c"].map((MID) => run("getModelIndex", { MID }))).toEqual([0, 1, -1]);
    expect(run("getDebugData", { ...TIP, DINFO: "增量矩阵" })).toBe(I);
    run("clearAll");
    expect(run("getModelCount")).toBe(0);
  });

  it("applies a delta at the next update, and keeps it", async () => {
    const flex = await flexWith();
    flex.run("setBonePose", { ...TIP, MAT: moved(2.00049, 0) });
    flex.run("setBonePose", { ...TIP, MAT: "[1,2,3]" });
    expect(flex.run("getSkinningMatrices", { ...MESH, TYPE: "当前" })).toBe(I);
    flex.run("updateHierarchy");
    flex.run("updateHierarchy");
    expectClose(skinnedCorners(flex, 0), [0, 3, 0, 1, 3, 0, 0, 4, 0], 2);
    const menu = ["增量矩阵", "当前全局矩阵", "默认全局矩阵", "父级索引"];
    expect(menu.map((DINFO) => flex.run("getDebugData", { ...TIP, DINFO }))).toEqual([
      moved(2, 0),
      "[0,1,0,0,-1,0,0,0,0,0,1,0,0,3,0,1]",
      "[0,1,0,0,-1,0,0,0,0,0,1,0,0,1,0,1]",
      "0",
    ]);
  });

  it("samples the file's deltas, looping", async () => {
    const half = Math.SQRT1_2;
    const halfway = [half, half, 0, 0, -half, half, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1];
    expectClose(await deltaAt(0.5), halfway);
    expectClose(await deltaAt(3.5), halfway);
    expectClose(await deltaAt(1), JSON.parse(I));
  });

  it("refills a list with each frame's matrices", async () => {
    const flex = await flexWith();
    const list = flex.list("out", Array(16).fill("old"));
    for (const time of [0.25, 0.5]) {
      play(flex, "Swing", time, "boneDeltas");
      flex.run("getSkinningMatricesToList", { ...MESH, TYPE: "当前", LIST: "out" });
      expect(list.value).toEqual(flex.numbers("getSkinningMatrices", MESH));
      expect(list.value[0]).toBeCloseTo(Math.cos((time * Math.PI) / 2));
    }
  });

  it("joins a list's items without flattening them", async () => {
    const { run, list } = await flexWith();
    list("list", [1, "2.50", "[3, 4]", "word", true, ""]);
    expect(run("combineListToMatrixString", { LIST: "list" })).toBe('[1,2.5,[3,4],"word",true,""]');
  });
});

describe("the original FlexGLTF's faults", () => {
  it("1: the original stream stays the identity", async () => {
    const flex = await flexWith();
    play(flex, "Swing", 0.5, "boneDeltas");
    const stream = (TYPE: string) => flex.run("getSkinningMatrices", { ...MESH, TYPE });
    expect([stream("初始"), stream("默认")]).toEqual([I, I]);
    expect(stream("当前")).not.toBe(I);
  });

  it("2: a bone off the axes has a true inverse", async () => {
    const turn = [0.5, 0.5, 0.5, 0.5];
    const flex = await flexWith((file) => {
      file.skeletons = flatSkeleton([
        { name: "Root", at: [3, 4, 5], turn },
        { name: "Tip", parent: 0, at: [1, 2, 3] },
      ]);
    });
    flex.run("updateHierarchy");
    expectClose(flex.run("getSkinningMatrices", { ...MESH, TYPE: "当前" }), JSON.parse(I));
  });

  it("3: a bone's number may be text", async () => {
    const flex = await flexWith();
    play(flex, "Swing", 0.5, "boneDeltas");
    expect(["0", "1"].map((BI) => flex.run("hasAnimationTrack", { MI: "0", BI }))).toEqual([
      false,
      true,
    ]);
    expectClose(flex.run("getActiveAnimMatrix", { MI: "0", BI: "1" }), await deltaAt(0.5));
  });

  it("4: a flushed model has empty streams, and all else", async () => {
    const flex = await flexWith();
    flex.run("getMeshInfo", { ...MESH, INFO: "position" });
    flex.run("flushModel");
    expect(flex.run("getMeshInfo", { ...MESH, INFO: "position" })).toBe("[]");
    expect(flex.run("getMeshInfo", { ...MESH, INFO: "material_name" })).toBe("Default");
    play(flex, "Swing", 0.5, "boneDeltas");
    expect(flex.numbers("getSkinningMatrices", MESH)).toHaveLength(16);
    expect(flex.run("lastError")).toBe("");
  });

  it("5: a file without bones has one identity for each mesh", async () => {
    const flex = await flexWith((file) => {
      Object.assign(file, { skeletons: flatSkeleton([]), animations: {} });
      file.meshes[0].handles = [0];
    });
    flex.run("updateHierarchy");
    expect(flex.run("getSkinningMatrices", MESH)).toBe(I);
    expect(flex.run("getBoneCount")).toBe(0);
    expectClose(skinnedCorners(flex, 0), AT_REST);
  });

  it("6: a child may come before its parent", async () => {
    const flex = await flexWith((file) => {
      file.skeletons = flatSkeleton([
        { name: "Tip", parent: 1, at: [1, 0, 0] },
        { name: "Root", turn: aboutZ(90) },
      ]);
      file.meshes[0].handles = [0];
    });
    flex.run("setBonePose", { MI: 0, BI: 1, MAT: moved(2, 0) });
    flex.run("updateHierarchy");
    expectClose(skinnedCorners(flex, 0), [0, 3, 0, 1, 3, 0, 0, 4, 0]);
    expect(flex.run("getBoneInfo", { BI: 0, INFO: "parent_index" })).toBe(1);
    expect(flex.run("getDebugData", { BI: 0, DINFO: "父级索引" })).toBe("1");
  });

  it("7: one key, no duration and times outside the keys hold a pose", async () => {
    const oneKey = { times: [0], t: [5, 0, 0], r: aboutZ(0) };
    const held = await deltaAt(
      0.3,
      (track, clip) => Object.assign(track, oneKey) && (clip.duration = 0),
    );
    expectClose(held, JSON.parse(moved(5, 0)));
    const inside = (track: FlatJson) => (track.times = [0.4, 0.6]);
    expect((await deltaAt(0.1, inside))[12]).toBeCloseTo(0);
    expect((await deltaAt(0.9, inside))[12]).toBeCloseTo(2);
    expectClose(await deltaAt(-0.25), await deltaAt(0.75));
  });

  it("8: STEP steps", async () => {
    expectClose(await deltaAt(0.9, (track) => (track.interpolation = "STEP")), JSON.parse(I));
  });

  it.each([
    ["{}", "not the text of a .json file"],
    ["data:model/gltf-binary;base64,Z2xURg==", "use OmniGLB or Rig3D"],
    ['{"model_id":"arm","meshes":[', "cut short"],
    [JSON.stringify({ ...flatArm(), meshes: [{ v: [1, 2] }] }), "meshes[0].v"],
  ])("8: a failed load says why, and keeps the earlier model (%#)", async (STR, reason) => {
    const flex = await flexWith();
    flex.run("parseScene", { STR });
    expect(flex.run("lastError")).toContain(reason);
    expectClose(skinnedCorners(flex, 0), AT_REST);
  });
});
