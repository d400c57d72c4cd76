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
    args: { M: MATRIX_INPUT },
    run: (registry, { M }) => trsText(decompose(operand(registry, M))),
  }),
  block({
    opcode: "matrixToEulerDegrees",
    type: "reporter",
    text: { en: "angles of matrix [M]", zh: "矩阵 [M] 的欧拉角" },
    args: { M: MATRIX_INPUT },
    run(registry, { M }) {
      const { rotation } = decompose(operand(registry, M));
      return toText(degreesOfRotation(rotation, EULER_ORDERS[registry.version] ?? YXZ));
    },
  }),
];
