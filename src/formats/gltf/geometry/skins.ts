import { IDENTITY, MATRIX } from "../../../core/math.ts";
import type { Skin } from "../../../model/model.ts";
import { checkLimit } from "../../limits.ts";
import { failure } from "../../problems.ts";
import type { Accessors } from "../container/accessors.ts";
import type { Entry } from "../container/entry.ts";
import { ROUNDING } from "../transform.ts";

const LAST_ROW = [3, 7, 11, 15];

export function readSkin(entry: Entry, nodeCount: number, accessors: Accessors): Skin {
  const joints = Int32Array.from(entry.indices("joints", nodeCount));
  const needed = joints.length;
  const inverseBinds = new Float32Array(needed * MATRIX);
  const accessor = accessors.entries[entry.index("inverseBindMatrices", accessors.entries.length)];
  if (accessor) {
    const count = accessor.whole("count");
    const where = entry.where("inverseBindMatrices");
    if (count < needed) throw failure("too-few-elements", { where, count, needed });
    checkLimit("joints", count);
    inverseBinds.set(accessors.floats(accessor, [MATRIX]).subarray(0, inverseBinds.length));
  }
  for (let at = 0; at < inverseBinds.length; at += MATRIX) {
    const matrix = inverseBinds.subarray(at, at + MATRIX);
    const isBlank = matrix.every((value) => value === 0);
    const isOff = LAST_ROW.some((part) => Math.abs(matrix[part] - IDENTITY[part]) > ROUNDING);
    if (accessor && isOff) entry.note("values-ignored", entry.where("inverseBindMatrices"));
    if (isBlank) matrix.set(IDENTITY);
    for (const part of LAST_ROW) matrix[part] = IDENTITY[part];
  }
  return { joints, inverseBinds };
}
