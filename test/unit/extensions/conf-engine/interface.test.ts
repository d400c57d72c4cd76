// The originals' interfaces, written out here apart from the block tables.
import { describe, expect, it } from "vitest";
import { type NodeExtensionName, openInNode } from "../../../support/node-extension.ts";
import { I, N } from "./fixtures.ts";

/** A number input's default, a text input's default, or a menu's id. */
type Slots = Record<string, number | string | { menu: string }>;
type Row = [opcode: string, type: "C" | "R" | "B", slots: Slots, miss?: unknown];

interface Interface {
  id: string;
  rows: Row[];
  fieldMenus: Record<string, string[]>;
  inputMenus: Record<string, string[]>;
  hidden: string[];
  /** Blocks that the originals lack. */
  added: string[];
}

const menu = (id: string) => ({ menu: id });
const MODEL = { MI: 0 };
const MESH = { MI: 0, MSI: 0 };
const BONE = { MI: 0, BI: 0 };
const AXES = ["X", "Y", "Z"];
const DEBUG_MENU = ["增量矩阵", "当前全局矩阵", "默认全局矩阵", "父级索引"];
const BONE_MENU = ["bone_id", "parent_index", "original_matrix"];

const MATRIX_ROWS: Row[] = [
  ["identity", "R", {}],
  ["translate", "R", { X: 0, Y: 0, Z: 0 }],
  ["rotate", "R", { AXIS: menu("axisMenu"), ANGLE: 0 }],
  ["scale", "R", { X: 1, Y: 1, Z: 1 }],
  ["multiply", "R", { A: I, B: I }, I],
  ["invert", "R", { M: I }, I],
];

const COMMON_ROWS: Row[] = [
  ["flushModel", "C", MODEL],
  ["clearAll", "C", {}],
  ["getModelCount", "R", {}, 0],
  ["getModelID", "R", MODEL, ""],
  ["getMeshCount", "R", MODEL, 0],
  ["getMeshInfo", "R", { ...MESH, INFO: menu("meshMenu") }, ""],
  ["getSkinningMatrices", "R", { ...MESH, TYPE: menu("poseMenu") }, "[]"],
  ["getBoneCount", "R", MODEL, 0],
  ["getBoneInfo", "R", { ...BONE, INFO: menu("boneMenu") }, ""],
  ["setBonePose", "C", { ...BONE, MAT: I }],
  ["updateHierarchy", "C", MODEL],
  ["activateAnimation", "C", { ...MODEL, NAME: "Run" }],
  ["setAnimationTime", "C", { ...MODEL, TIME: 0 }],
  ["hasAnimationTrack", "B", BONE, false],
  ["getActiveAnimMatrix", "R", BONE, I],
  ["combineListToMatrixString", "R", { LIST: "list" }, "[]"],
  ["getDebugData", "R", { ...BONE, DINFO: menu("debugMenu") }, "[]"],
];

const INTERFACES: Record<NodeExtensionName, Interface> = {
  matrix: {
    id: "matrix",
    rows: MATRIX_ROWS,
    fieldMenus: {},
    inputMenus: { axisMenu: AXES },
    hidden: [],
    added: ["lastError"],
  },
  flexgltf: {
    id: "flexGLTF",
    rows: [
      ...COMMON_ROWS,
      ["parseScene", "C", { STR: "{}" }],
      ["getModelIndex", "R", { MID: "model_1" }, -1],
      ["getMeshIndex", "R", { ...MODEL, MN: "" }, -1],
    ],
    fieldMenus: {
      meshMenu: "name material_name texture_name position uv bone_indices bone_weights".split(" "),
      boneMenu: BONE_MENU,
      poseMenu: ["当前", "初始"],
      debugMenu: DEBUG_MENU,
    },
    inputMenus: {},
    hidden: [],
    added: ["lastError", "getMeshInfoToList", "getSkinningMatricesToList"],
  },
  omniglb: {
    id: "omniGLB",
    rows: [
      ...COMMON_ROWS,
      ...MATRIX_ROWS,
      ["parseScene", "C", { STR: "", MID: "sample" }],
      ["getModelIndex", "R", { MID: "sample" }, -1],
      ["getMeshIndex", "R", { ...MODEL, MN: "sample_mesh_0" }, -1],
      ["getMeshID", "R", MESH, ""],
      ["getMaterialInfo", "R", { ...MESH, PROP: menu("matPropMenu") }, ""],
      ["getMeshInfoToList", "C", { ...MESH, INFO: menu("meshMenu"), LIST: menu("listMenu") }],
      [
        "getSkinningMatricesToList",
        "C",
        { ...MESH, TYPE: menu("poseMenu"), LIST: menu("listMenu") },
      ],
      ["getNodeCount", "R", MODEL, 0],
      ["getNodeID", "R", BONE, ""],
      ["getNodeIndex", "R", { ...MODEL, BN: "sample_node_0" }, -1],
      ["getNodeInfo", "R", { ...BONE, INFO: menu("nodeMenu") }, ""],
      ["setNodePose", "C", { ...BONE, MAT: I }],
      ["setNodeTransform", "C", { ...BONE, TRS: N, TYPE: menu("trsSetMenu"), X: 0, Y: 0, Z: 0 }],
      ["getNodeTransform", "R", { ...BONE, TYPE: menu("trsGetMenu") }, N],
      ["getAnimationDuration", "R", { ...MODEL, NAME: "" }, 0],
      ["getActiveAnimInfo", "R", { ...BONE, TYPE: menu("animInfoMenu") }, N],
      ["createTRS", "R", { PX: 0, PY: 0, PZ: 0, RX: 0, RY: 0, RZ: 0, SX: 1, SY: 1, SZ: 1 }],
      [
        "decomposeTRS",
        "R",
        { TRS: "[0,0,0,0,0,0,1,1,1,1]", TYPE: menu("TRSType"), AXIS: menu("Axis") },
        0,
      ],
      ["lerpTRS", "R", { TRSA: N, TRSB: N, T: 0.5 }, N],
      ["addTRS", "R", { TRSA: N, TRSB: N }],
      ["matrixToEulerDegrees", "R", { M: I }, "[0,0,0]"],
      ["decompose", "R", { M: I }, "[0,0,0,0,0,0,1,1,1,1]"],
    ],
    fieldMenus: {
      meshMenu:
        "name material_name texture_name position uv node_indices node_weights normal".split(" "),
      poseMenu: ["current", "original"],
      boneMenu: BONE_MENU,
      nodeMenu:
        "node_id parent_index current_matrix current_TRS original_TRS original_matrix".split(" "),
      trsSetMenu: ["位置", "旋转", "缩放"],
      trsGetMenu: ["位置", "旋转", "缩放", "矩阵"],
      animInfoMenu: ["位置", "旋转", "缩放", "矩阵"],
      matPropMenu: ["albedo", "metallic", "roughness", "pbrTex", "normal", "emissive"],
      debugMenu: DEBUG_MENU,
    },
    inputMenus: { axisMenu: AXES, Axis: AXES, TRSType: ["T", "R", "S"] },
    hidden:
      "getBoneCount getBoneInfo setBonePose getActiveAnimMatrix combineListToMatrixString getDebugData".split(
        " ",
      ),
    added: ["lastError", "setNodeMatrix"],
  },
};

const TYPES = { C: "command", R: "reporter", B: "Boolean" };

describe.each(Object.keys(INTERFACES) as NodeExtensionName[])("%s", (name) => {
  const { id, rows, fieldMenus, inputMenus, hidden, added } = INTERFACES[name];

  it("has every block, argument and default of the original", async () => {
    const { info } = await openInNode(name);
    expect(info.id).toBe(id);
    const blocks = info.blocks.filter((block) => block.opcode);
    expect(blocks.map(({ opcode }) => opcode).sort()).toEqual(
      [...rows.map(([opcode]) => opcode), ...added].sort(),
    );
    for (const [opcode, type, slots] of rows) {
      const block = blocks.find((each) => each.opcode === opcode)!;
      const expected = Object.entries(slots).map(([id, slot]) => [
        id,
        typeof slot === "object"
          ? { type: "string", ...slot }
          : { type: typeof slot, defaultValue: slot },
      ]);
      expect([opcode, block.blockType, block.hideFromPalette, block.arguments]).toEqual([
        opcode,
        TYPES[type],
        hidden.includes(opcode),
        Object.fromEntries(expected),
      ]);
    }
  });

  it("starts each menu with the original's values, saved as the original saves them", async () => {
    const { menus } = (await openInNode(name)).info;
    for (const [id, values] of Object.entries({ ...fieldMenus, ...inputMenus })) {
      const listed = (menus[id].items as { value: string }[]).map(({ value }) => value);
      expect([id, listed.slice(0, values.length)]).toEqual([id, values]);
      expect([id, menus[id].acceptReporters]).toEqual([id, id in inputMenus]);
    }
  });

  it("gives the original's result when there is no model and no data", async () => {
    const { run } = await openInNode(name);
    for (const [opcode, type, , miss] of rows) {
      if (type === "C" || miss !== undefined)
        expect([opcode, await run(opcode)]).toEqual([opcode, miss]);
    }
    expect(run("lastError")).not.toBe("");
  });

  it("gives every argument a place in both languages", async () => {
    const { palette } = await import(`../../../../extensions/${name}/palette.ts`);
    for (const { blocks } of palette.sections) {
      for (const { text, args = {} } of blocks) {
        expect(text.zh).toMatch(/\p{Script=Han}/u);
        for (const wording of [text.en, text.zh]) {
          expect((wording.match(/(?<=\[)\w+/g) ?? []).sort()).toEqual(Object.keys(args).sort());
        }
      }
    }
  });
});

it("lists the project's lists, or one space, in a menu that takes reporters", async () => {
  const omni = await openInNode("omniglb");
  const { items, acceptReporters } = omni.info.menus.listMenu;
  expect(acceptReporters).toBe(true);
  expect(omni.run(items as string)).toEqual([" "]);
  omni.list("顶点");
  expect(omni.run(items as string)).toEqual(["顶点"]);
});

it("puts a glTF reader into OmniGLB alone, and Rig3D's actors into none", async () => {
  const imports = async (name: NodeExtensionName, pattern: RegExp) =>
    (await openInNode(name)).sources.some((source) => pattern.test(source));
  const names = ["omniglb", "flexgltf", "matrix"] as const;
  const each = (pattern: RegExp) => Promise.all(names.map((name) => imports(name, pattern)));
  expect(await each(/formats\/gltf\/|gltf-transform|draco|meshopt/)).toEqual([true, false, false]);
  expect(await each(/src\/(scene|render)\/|\/(rig|figure)\.ts/)).toEqual([false, false, false]);
});
