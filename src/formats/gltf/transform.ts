import { decompose, unitQuaternion } from "../../core/decompose.ts";
import { IDENTITY, type Vector3, type Vector4 } from "../../core/math.ts";
import type { DraftNode } from "../../model/draft.ts";
import type { Entry } from "./container/entry.ts";

type Transform = Pick<DraftNode, "translation" | "rotation" | "scale">;

/** How far from 1 a length or a sum may be before its repair is worth a warning. */
export const ROUNDING = 0.005;

export function readTransform(node: Entry): Transform {
  const matrix = node.numbers("matrix", IDENTITY);
  // Some exporters write an identity matrix beside the real translation, rotation and scale.
  if (matrix.some((value, at) => value !== IDENTITY[at])) return splitMatrix(matrix, node);
  const rotation = node.numbers<Vector4>("rotation", [0, 0, 0, 1]);
  if (Math.abs(Math.hypot(...rotation) - 1) > ROUNDING) node.note("rotations-normalized");
  return {
    translation: node.numbers<Vector3>("translation", [0, 0, 0]),
    rotation: unitQuaternion(rotation),
    scale: node.numbers<Vector3>("scale", [1, 1, 1]),
  };
}

function splitMatrix(matrix: readonly number[], node: Entry): Transform {
  const { skew, ...transform } = decompose(matrix);
  if (!(skew <= ROUNDING)) node.note("matrix-sheared");
  return transform;
}
