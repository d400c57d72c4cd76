import { choice, text } from "../shared/block.ts";
import { findList } from "../turbowarp/lists.ts";
import { BI, block, fieldMenu, MI, type RegistryBlock } from "./declare.ts";
import type { LoadedModel } from "./loaded-model.ts";
import { MATRIX_INPUT } from "./matrix-blocks.ts";
import { EMPTY_TEXT, matrixAt, parseMatrix, toText } from "./numbers.ts";

export const NAME_LABEL = { en: "name", zh: "名称" };
export const PARENT_LABEL = { en: "parent number", zh: "父级编号" };
export const REST_MATRIX_LABEL = { en: "world matrix at rest", zh: "初始世界矩阵" };
export const WORLD_MATRIX_LABEL = { en: "current world matrix", zh: "当前世界矩阵" };

const THREE_DECIMALS = 1e3;

const boneMenu = fieldMenu("boneMenu", {
  bone_id: NAME_LABEL,
  parent_index: PARENT_LABEL,
  original_matrix: REST_MATRIX_LABEL,
});

const debugMenu = fieldMenu("debugMenu", {
  增量矩阵: { en: "pose matrix", zh: "增量矩阵" },
  当前全局矩阵: WORLD_MATRIX_LABEL,
  默认全局矩阵: REST_MATRIX_LABEL,
  父级索引: PARENT_LABEL,
});

/** The position in the file of a node's parent, or -1. */
export const parentPosition = ({ model: { nodes } }: LoadedModel, node: number): number =>
  nodes.filePositions[nodes.parents[node]] ?? -1;

export const boneBlocks: readonly RegistryBlock[] = [
  block({
    opcode: "getBoneCount",
    type: "reporter",
    text: { en: "number of bones in model [MI]", zh: "模型 [MI] 的骨骼数量" },
    help: { en: "How many bones a model has.", zh: "模型有多少根骨骼。" },
    args: { MI },
    miss: 0,
    run: (registry, { MI }) => registry.model(MI).bones.length,
  }),
  block({
    opcode: "getBoneInfo",
    type: "reporter",
    text: { en: "[INFO] of bone [BI] in model [MI]", zh: "模型 [MI] 中骨骼 [BI] 的 [INFO]" },
    help: {
      en: "A bone's name, its parent's number (-1 for none) or its matrix at rest.",
      zh: "骨骼的名称、父级编号（没有时是 -1）或初始矩阵。",
    },
    args: { MI, BI, INFO: choice(boneMenu) },
    run(registry, { MI, BI, INFO }) {
      const { bones, nodeNames, model, poser } = registry.model(MI);
      const node = registry.node(bones, BI);
      if (INFO === "bone_id") return nodeNames[node];
      if (INFO === "parent_index") return bones.indexOf(model.nodes.parents[node]);
      return INFO === "original_matrix" ? toText(matrixAt(poser.restWorlds, node)) : "";
    },
  }),
  block({
    opcode: "setBonePose",
    type: "command",
    text: {
      en: "pose bone [BI] in model [MI] by matrix [MAT]",
      zh: "用矩阵 [MAT] 摆动模型 [MI] 中的骨骼 [BI]",
    },
    help: {
      en: "Poses a bone by a change from its rest pose, which the next update uses.",
      zh: "用相对于初始姿势的变化摆动骨骼，下一次更新时生效。",
    },
    args: { MI, BI, MAT: MATRIX_INPUT },
    run(registry, { MI, BI, MAT }) {
      const { bones, poser } = registry.model(MI);
      poser.setDelta(registry.node(bones, BI), parseMatrix(MAT));
    },
  }),
];

export const updateHierarchy = block({
  opcode: "updateHierarchy",
  type: "command",
  text: { en: "update the hierarchy of model [MI]", zh: "更新模型 [MI] 的层级" },
  help: {
    en: "Works out every world matrix and bone matrix from the poses that were set.",
    zh: "根据已设置的姿势，算出所有世界矩阵和骨骼矩阵。",
  },
  args: { MI },
  run: (registry, { MI }) => registry.model(MI).poser.update(),
});

function itemAsJson(item: unknown): string {
  try {
    return JSON.stringify(JSON.parse(String(item)));
  } catch {
    return JSON.stringify(String(item));
  }
}

export const toolBlocks: readonly RegistryBlock[] = [
  block({
    opcode: "combineListToMatrixString",
    type: "reporter",
    text: { en: "list [LIST] as a JSON array", zh: "把列表 [LIST] 转为 JSON 数组" },
    help: { en: "A list's items as a JSON array.", zh: "把列表的内容写成一个 JSON 数组。" },
    args: { LIST: text("list") },
    miss: EMPTY_TEXT,
    run: (_, { LIST }, target) => `[${findList(LIST, target).value.map(itemAsJson).join()}]`,
  }),
  block({
    opcode: "getDebugData",
    type: "reporter",
    text: {
      en: "debug [DINFO] of bone [BI] in model [MI]",
      zh: "调试：模型 [MI] 中骨骼 [BI] 的 [DINFO]",
    },
    help: {
      en: "One of a bone's matrices to three decimals, or its parent's number.",
      zh: "骨骼的某个矩阵（保留三位小数），或它的父级编号。",
    },
    args: { MI, BI, DINFO: choice(debugMenu) },
    miss: EMPTY_TEXT,
    run(registry, { MI, BI, DINFO }) {
      const loaded = registry.model(MI);
      const { poser } = loaded;
      const node = registry.node(loaded.tracked, BI);
      if (DINFO === "增量矩阵") return toText(poser.delta(node), THREE_DECIMALS);
      if (DINFO === "当前全局矩阵") return toText(matrixAt(poser.worlds, node), THREE_DECIMALS);
      if (DINFO === "默认全局矩阵") return toText(matrixAt(poser.restWorlds, node), THREE_DECIMALS);
      return DINFO === "父级索引" ? String(parentPosition(loaded, node)) : EMPTY_TEXT;
    },
  }),
];
