import { mat4 } from "gl-matrix";
import { IDENTITY } from "../../src/core/math.ts";
import { anyNumber, type Block, blockMaker, choice, type Menu, text } from "../shared/block.ts";
import type { BlockContext } from "../shared/block-function.ts";
import { orElse } from "./last-error.ts";
import { IDENTITY_TEXT, parseMatrix, toText } from "./numbers.ts";

const block = blockMaker<BlockContext>();

export const axisMenuNamed = (id: string): Menu => ({
  id,
  acceptsReporters: true,
  open: true,
  items: [{ value: "X" }, { value: "Y" }, { value: "Z" }],
});

/** Anything but exactly "X" and "Y" means Z. */
export const axisIndex = (axis: string): number => (axis === "X" ? 0 : axis === "Y" ? 1 : 2);

export const MATRIX_INPUT = text(IDENTITY_TEXT);

export const operand = (context: BlockContext, matrix: string): readonly number[] =>
  orElse(context, IDENTITY, () => parseMatrix(matrix));

const ROTATIONS = [mat4.fromXRotation, mat4.fromYRotation, mat4.fromZRotation];

/** A plain array keeps gl-matrix in double precision. */
const result = [...IDENTITY];

export const matrixBlocks: readonly Block<BlockContext>[] = [
  block({
    opcode: "identity",
    type: "reporter",
    text: { en: "identity matrix", zh: "单位矩阵" },
    help: { en: "The matrix that changes nothing.", zh: "不改变任何东西的矩阵。" },
    run: () => IDENTITY_TEXT,
  }),
  block({
    opcode: "translate",
    type: "reporter",
    text: { en: "matrix that moves by x [X] y [Y] z [Z]", zh: "平移 x [X] y [Y] z [Z] 的矩阵" },
    help: { en: "A matrix that moves.", zh: "用来平移的矩阵。" },
    args: { X: anyNumber(), Y: anyNumber(), Z: anyNumber() },
    run: (_, { X, Y, Z }) => toText(mat4.fromTranslation(result, [X, Y, Z])),
  }),
  block({
    opcode: "rotate",
    type: "reporter",
    text: {
      en: "matrix that turns about [AXIS] by [ANGLE] degrees",
      zh: "绕 [AXIS] 轴旋转 [ANGLE] 度的矩阵",
    },
    help: {
      en: "A matrix that turns anticlockwise, seen from the positive end of the axis.",
      zh: "用来旋转的矩阵；从轴的正端看去是逆时针方向。",
    },
    args: { AXIS: choice(axisMenuNamed("axisMenu")), ANGLE: anyNumber() },
    run: (_, { AXIS, ANGLE }) =>
      toText(ROTATIONS[axisIndex(AXIS)](result, ((ANGLE % 360) * Math.PI) / 180)),
  }),
  block({
    opcode: "scale",
    type: "reporter",
    text: { en: "matrix that scales by x [X] y [Y] z [Z]", zh: "缩放 x [X] y [Y] z [Z] 的矩阵" },
    help: { en: "A matrix that stretches along each axis.", zh: "沿各个轴拉伸的矩阵。" },
    args: { X: anyNumber(1), Y: anyNumber(1), Z: anyNumber(1) },
    run: (_, { X, Y, Z }) => toText(mat4.fromScaling(result, [X, Y, Z])),
  }),
  block({
    opcode: "multiply",
    type: "reporter",
    text: { en: "matrix [A] times [B]", zh: "矩阵 [A] 乘以 [B]" },
    help: {
      en: "A × B, which applies B first and then A.",
      zh: "A × B，效果是先应用 B，再应用 A。",
    },
    args: { A: MATRIX_INPUT, B: MATRIX_INPUT },
    run: (context, { A, B }) =>
      toText(mat4.multiply(result, operand(context, A), operand(context, B))),
  }),
  block({
    opcode: "invert",
    type: "reporter",
    text: { en: "inverse of matrix [M]", zh: "矩阵 [M] 的逆矩阵" },
    help: {
      en: "The matrix that undoes this one, or the identity matrix if none does.",
      zh: "能抵消这个矩阵的矩阵；如果不存在，就是单位矩阵。",
    },
    args: { M: MATRIX_INPUT },
    run: (context, { M }) => toText(mat4.invert(result, operand(context, M)) ?? IDENTITY),
  }),
];
