import { decompose } from "../../src/core/decompose.ts";
import {
  NAME_LABEL,
  PARENT_LABEL,
  parentPosition,
  REST_MATRIX_LABEL,
  WORLD_MATRIX_LABEL,
} from "../conf-engine/bone-blocks.ts";
import { BI, fieldMenu, MI } from "../conf-engine/declare.ts";
import { MATRIX_INPUT } from "../conf-engine/matrix-blocks.ts";
import { matrixAt, parseMatrix, toText } from "../conf-engine/numbers.ts";
import { choice, text } from "../shared/block.ts";
import { block, findNode, type OmniBlock } from "./declare.ts";
import { trsText } from "./trs.ts";
import { isBefore } from "./version.ts";

const nodeMenu = fieldMenu("nodeMenu", {
  node_id: NAME_LABEL,
  parent_index: PARENT_LABEL,
  current_matrix: WORLD_MATRIX_LABEL,
  current_TRS: { en: "current world TRS", zh: "当前世界 TRS" },
  original_TRS: { en: "world TRS at rest", zh: "初始世界 TRS" },
  original_matrix: REST_MATRIX_LABEL,
  local_matrix: { en: "local matrix", zh: "局部矩阵" },
});

export const nodeBlocks: readonly OmniBlock[] = [
  block({
    opcode: "getNodeCount",
    type: "reporter",
    text: { en: "number of nodes in model [MI]", zh: "模型 [MI] 的节点数量" },
    help: {
      en: "How many nodes a model has, bones included.",
      zh: "模型有多少个节点，骨骼也算在内。",
    },
    args: { MI },
    miss: 0,
    run: (registry, { MI }) => registry.model(MI).model.nodes.count,
  }),
  block({
    opcode: "getNodeID",
    type: "reporter",
    text: { en: "id of node [BI] in model [MI]", zh: "模型 [MI] 中节点 [BI] 的 ID" },
    help: { en: "A node's name.", zh: "节点的名称。" },
    args: { MI, BI },
    run: (registry, { MI, BI }) => registry.model(MI).nodeNames[findNode(registry, MI, BI)],
  }),
  block({
    opcode: "getNodeIndex",
    type: "reporter",
    text: {
      en: "number of the node named [BN] in model [MI]",
      zh: "模型 [MI] 中名为 [BN] 的节点的编号",
    },
    help: {
      en: "A node's number, or -1 if no node has that name.",
      zh: "节点的编号；没有这个名称的节点时是 -1。",
    },
    args: { MI, BN: text("sample_node_0") },
    miss: -1,
    run(registry, { MI, BN }) {
      const { model, nodeNames } = registry.model(MI);
      return model.nodes.inFileOrder.findIndex((node) => nodeNames[node] === BN);
    },
  }),
  block({
    opcode: "getNodeInfo",
    type: "reporter",
    text: { en: "[INFO] of node [BI] in model [MI]", zh: "模型 [MI] 中节点 [BI] 的 [INFO]" },
    help: {
      en: "A node's name, its parent's number (-1 for none) or one of its transforms.",
      zh: "节点的名称、父级编号（没有时是 -1）或它的某个变换。",
    },
    args: { MI, BI, INFO: choice(nodeMenu) },
    run(registry, { MI, BI, INFO }) {
      const loaded = registry.model(MI);
      const { poser } = loaded;
      const node = findNode(registry, MI, BI);
      switch (INFO) {
        case "node_id":
          return loaded.nodeNames[node];
        case "parent_index":
          return parentPosition(loaded, node);
        case "current_matrix":
          return toText(matrixAt(poser.worlds, node));
        case "original_matrix":
          return toText(matrixAt(poser.restWorlds, node));
        case "current_TRS":
          return trsText(decompose(matrixAt(poser.worlds, node)));
        case "original_TRS":
          return trsText(decompose(matrixAt(poser.restWorlds, node)));
        case "local_matrix":
          return toText(poser.local(node));
        case "pose_matrix":
          return toText(
            isBefore(registry.version, "1.3.2") ? poser.delta(node) : poser.local(node),
          );
        default:
          return "";
      }
    },
  }),
];

export const nodeMatrixBlocks: readonly OmniBlock[] = [
  block({
    opcode: "setNodeMatrix",
    type: "command",
    text: {
      en: "set local matrix of node [BI] in model [MI] to [MAT]",
      zh: "把模型 [MI] 中节点 [BI] 的局部矩阵设为 [MAT]",
    },
    help: {
      en: "Replaces a node's local matrix until it is set again.",
      zh: "替换节点的局部矩阵，直到再次设置它。",
    },
    args: { MI, BI, MAT: MATRIX_INPUT },
    run: (registry, { MI, BI, MAT }) =>
      registry.model(MI).poser.setLocal(findNode(registry, MI, BI), parseMatrix(MAT)),
  }),
  block({
    opcode: "setNodePose",
    type: "command",
    text: {
      en: "pose node [BI] in model [MI] by matrix [MAT] for one update",
      zh: "用矩阵 [MAT] 摆动模型 [MI] 中的节点 [BI]，仅限下一次更新",
    },
    help: {
      en: "Poses a node by a change from its rest pose, which the next update uses once.",
      zh: "用相对于初始姿势的变化摆动节点，只在下一次更新时生效。",
    },
    args: { MI, BI, MAT: MATRIX_INPUT },
    run(registry, { MI, BI, MAT }, _, saved) {
      const { poser } = registry.model(MI);
      const node = findNode(registry, MI, BI);
      // From 1.3.2 the block had no MI, which reads as 0, and took the whole local matrix.
      if (saved.MI === undefined) poser.setLocal(node, parseMatrix(MAT));
      else poser.setDelta(node, parseMatrix(MAT));
    },
  }),
];
