import { quat, vec3 } from "gl-matrix";
import { decompose } from "../../src/core/decompose.ts";
import { orElse } from "../conf-engine/last-error.ts";
import { axisIndex, axisMenuNamed, MATRIX_INPUT, operand } from "../conf-engine/matrix-blocks.ts";
import { toText } from "../conf-engine/numbers.ts";
import { anyNumber, choice, menuOf, text } from "../shared/block.ts";
import { block, type OmniBlock } from "./declare.ts";
import {
  degreesOfRotation,
  NEUTRAL_TEXT,
  parseTrs,
  rotationOfDegrees,
  trsText,
  XYZ,
  YXZ,
  ZYX,
} from "./trs.ts";
import type { Version } from "./version.ts";

const partMenu = {
  ...menuOf<string>("TRSType", {
    T: { en: "position", zh: "位置" },
    R: { en: "rotation", zh: "旋转" },
    S: { en: "scale", zh: "缩放" },
  }),
  open: true,
};

const TRS_INPUT = text(NEUTRAL_TEXT);
const [ZERO, ONE] = [anyNumber(), anyNumber(1)];

/** 1.2.3 only read angles, and keeps its order. Later versions read them as they build them. */
const EULER_ORDERS: Partial<Record<Version, typeof YXZ>> = { "1.2.3": ZYX, "1.3.2": XYZ };

export const trsBlocks: readonly OmniBlock[] = [
  block({
    opcode: "createTRS",
    type: "reporter",
    text: {
      en: "TRS of position [PX] [PY] [PZ] rotation [RX] [RY] [RZ] scale [SX] [SY] [SZ]",
      zh: "位置 [PX] [PY] [PZ] 旋转 [RX] [RY] [RZ] 缩放 [SX] [SY] [SZ] 的 TRS",
    },
    help: {
      en: "Makes a TRS from a position, a scale and angles in degrees, which apply as Ry × Rx × Rz.",
      zh: "用位置、缩放和角度生成一个 TRS；角度以度为单位，按 Ry × Rx × Rz 应用。",
    },
    args: { PX: ZERO, PY: ZERO, PZ: ZERO, RX: ZERO, RY: ZERO, RZ: ZERO, SX: ONE, SY: ONE, SZ: ONE },
    run: (_, { PX, PY, PZ, RX, RY, RZ, SX, SY, SZ }) =>
      trsText({
        translation: [PX, PY, PZ],
        rotation: rotationOfDegrees([RX, RY, RZ], YXZ),
        scale: [SX, SY, SZ],
      }),
  }),
  block({
    opcode: "decomposeTRS",
    type: "reporter",
    text: { en: "[TYPE] [AXIS] of TRS [TRS]", zh: "TRS [TRS] 的 [TYPE] [AXIS]" },
    help: {
      en: "One number of a TRS's position, angles in degrees, or scale.",
      zh: "TRS 的位置、角度（以度为单位）或缩放中的一个数。",
    },
    args: {
      TRS: text("[0,0,0,0,0,0,1,1,1,1]"),
      TYPE: choice(partMenu),
      AXIS: choice(axisMenuNamed("Axis")),
    },
    miss: 0,
    run(_, { TRS, TYPE, AXIS }) {
      const { translation, rotation, scale } = parseTrs(TRS);
      const axis = axisIndex(AXIS);
      if (TYPE === "R") return degreesOfRotation(rotation, YXZ)[axis];
      return TYPE === "T" ? translation[axis] : TYPE === "S" ? scale[axis] : 0;
    },
  }),
  block({
    opcode: "lerpTRS",
    type: "reporter",
    text: { en: "mix TRS [TRSA] with [TRSB] by [T]", zh: "把 TRS [TRSA] 与 [TRSB] 按 [T] 混合" },
    help: {
      en: "The transform between two others: 0 gives the first, and 1 the second.",
      zh: "介于两个变换之间的变换：0 是第一个，1 是第二个。",
    },
    args: { TRSA: TRS_INPUT, TRSB: TRS_INPUT, T: anyNumber(0.5) },
    miss: NEUTRAL_TEXT,
    run(_, { TRSA, TRSB, T }) {
      const [from, to] = [parseTrs(TRSA), parseTrs(TRSB)];
      const amount = Math.min(Math.max(T, 0), 1);
      vec3.lerp(from.translation, from.translation, to.translation, amount);
      quat.slerp(from.rotation, from.rotation, to.rotation, amount);
      vec3.lerp(from.scale, from.scale, to.scale, amount);
      return trsText(from);
    },
  }),
  block({
    opcode: "addTRS",
    type: "reporter",
    text: { en: "TRS [TRSA] plus [TRSB]", zh: "TRS [TRSA] 叠加 [TRSB]" },
    help: {
      en: "Adds the positions, and multiplies the rotations and the scales.",
      zh: "把位置相加，把旋转和缩放分别相乘。",
    },
    args: { TRSA: TRS_INPUT, TRSB: TRS_INPUT },
    run: (registry, { TRSA, TRSB }) =>
      orElse(registry, TRSA, () => {
        const [sum, added] = [parseTrs(TRSA), parseTrs(TRSB)];
        vec3.add(sum.translation, sum.translation, added.translation);
        quat.multiply(sum.rotation, sum.rotation, added.rotation);
        vec3.multiply(sum.scale, sum.scale, added.scale);
        return trsText(sum);
      }),
  }),
];

export const matrixReaders: readonly OmniBlock[] = [
  block({
    opcode: "decompose",
    type: "reporter",
    text: { en: "TRS of matrix [M]", zh: "矩阵 [M] 的 TRS" },
    help: { en: "Splits a matrix into a TRS.", zh: "把矩阵拆成一个 TRS。" },
    args: { M: MATRIX_INPUT },
    run: (registry, { M }) => trsText(decompose(operand(registry, M))),
  }),
  block({
    opcode: "matrixToEulerDegrees",
    type: "reporter",
    text: { en: "angles of matrix [M]", zh: "矩阵 [M] 的欧拉角" },
    help: {
      en: "The x, y and z angles of a matrix in degrees, as a JSON array.",
      zh: "矩阵的 x、y、z 角度（以度为单位），是一个 JSON 数组。",
    },
    args: { M: MATRIX_INPUT },
    run(registry, { M }) {
      const { rotation } = decompose(operand(registry, M));
      return toText(degreesOfRotation(rotation, EULER_ORDERS[registry.version] ?? YXZ));
    },
  }),
];
