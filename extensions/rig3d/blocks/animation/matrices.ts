import { mat4 } from "gl-matrix";
import { MatrixOverrides } from "../../../../src/animation/modifiers/matrix-overrides.ts";
import { MATRIX } from "../../../../src/core/math.ts";
import { choice, menuOf, text } from "../../../shared/block.ts";
import { matrixFromText, matrixToText } from "../../arguments/matrix-text.ts";
import { block, MODEL_ACTOR, NODE, type Rig3DSection } from "../declare.ts";

const spaceMenu = menuOf("space", {
  local: { en: "local", zh: "局部" },
  model: { en: "model", zh: "模型" },
  world: { en: "world", zh: "世界" },
});

const reported = new Float32Array(MATRIX);

export const matrices: Rig3DSection = {
  blocks: [
    block({
      opcode: "nodeMatrix",
      type: "reporter",
      text: {
        en: "[SPACE] matrix of node [NODE] of [NAME]",
        zh: "[NAME] 的节点 [NODE] 的 [SPACE] 矩阵",
      },
      help: {
        en: "A node's matrix now, as a JSON array of 16 numbers, one column after another.",
        zh: "节点现在的矩阵，是按列排列的 16 个数组成的 JSON 数组。",
      },
      args: { SPACE: choice(spaceMenu), NODE, NAME: MODEL_ACTOR },
      run(_, { SPACE, NODE: node, NAME: actor }) {
        if (SPACE === "local") return matrixToText(actor.skeleton.localMatrix(reported, node));
        const inModel = actor.skeleton.matrices.subarray(node * MATRIX, (node + 1) * MATRIX);
        if (SPACE === "model") return matrixToText(inModel);
        mat4.multiply(reported, actor.world, inModel);
        return matrixToText(reported);
      },
    }),
    block({
      opcode: "setNodeMatrix",
      type: "command",
      text: {
        en: "set local matrix of node [NODE] of [NAME] to [MATRIX]",
        zh: "把 [NAME] 的节点 [NODE] 的局部矩阵设为 [MATRIX]",
      },
      help: {
        en: "Places a node with a matrix, whatever the animation does, until it is released.",
        zh: "用矩阵摆放节点，不受动画影响，直到释放它。",
      },
      args: { NODE, NAME: MODEL_ACTOR, MATRIX: text("[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]") },
      run(_, { NODE: node, NAME: actor, MATRIX }) {
        actor.skeleton.modifier(MatrixOverrides).set(node, matrixFromText(MATRIX));
      },
    }),
  ],
};
