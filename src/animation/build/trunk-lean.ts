import { mat4, quat } from "gl-matrix";
import { MATRIX } from "../../core/math.ts";
import type { Model } from "../../model/model.ts";
import { humanoidOf } from "../humanoid.ts";
import { isWithin, restOf } from "../model-space.ts";

/** Beyond this many radians, a bind matrix is more likely to be a placeholder than a pose. */
const MAX_LEAN = Math.PI / 4;

/** From where the mesh was modelled to where the default pose has it. Null outside every skin. */
function posedFromBind(model: Model, node: number, skin: Model["skins"][number]): mat4 | null {
  const at = skin.joints.indexOf(node) * MATRIX;
  if (at < 0) return null;
  const inverseBind = skin.inverseBinds.subarray(at, at + MATRIX);
  return mat4.multiply(mat4.create(), restOf(model).matrix(node), inverseBind);
}

/**
 * How far the default pose has turned a bone between the hips and the head, in model space, from
 * where it was when the mesh was bound. Some files are saved with the head turned aside.
 */
export function trunkLean(model: Model, node: number): quat | undefined {
  const [hips, head] = ["hips", "head"].map((role) => humanoidOf(model).get(role) ?? -1);
  if (!isWithin(model, node, hips) || !isWithin(model, head, node)) return;
  for (const skin of model.skins) {
    const [own, base] = [node, hips].map((bone) => posedFromBind(model, bone, skin));
    if (!own || !base || !mat4.invert(base, base)) continue;
    const lean = mat4.getRotation(quat.create(), mat4.multiply(own, own, base));
    if (Math.abs(quat.normalize(lean, lean)[3]) > Math.cos(MAX_LEAN / 2)) return lean;
  }
}
