import { isTransparent } from "../../../model/material.ts";
import { materialOf } from "../../../world/materials/material-set.ts";
import { FEATURE } from "../device/programs.ts";
import { FADED, type InstanceGroup, MAY_FLIP_WINDING } from "../draw-list.ts";
import type { Frame } from "../frame.ts";
import type { Mesh } from "../resources/meshes.ts";

/** A draw call of fewer vertices would gain less than a second call costs. */
const MIN_VERTICES = 20_000;

/**
 * How many of a group's last instances can leave out the back faces of a mesh's closed parts, which
 * would otherwise be drawn. The near plane must not cut them.
 */
export function countCulled(frame: Frame, pass: number, group: InstanceGroup, mesh: Mesh): number {
  const { count, reach } = group;
  if (mesh.vertexCount * mesh.copies * count < MIN_VERTICES) return 0;
  if (pass & FEATURE.OUTLINE || group.flags & (MAY_FLIP_WINDING | FADED)) return 0;
  const material = materialOf(group.materialSet, mesh.material);
  if (material.shader || material.alphaMode !== "OPAQUE" || isTransparent(material)) return 0;
  if (!(pass & FEATURE.DEPTH) && !material.doubleSided) return 0;
  if (!mesh.hasClosedParts) return 0;
  if (!(pass & FEATURE.DEPTH)) return group.countBeyond(reach + frame.view.near);
  // The shadow volume's near plane is so far off that it only cuts a huge caster of what is in view.
  return reach < frame.shadowWidth ? count : 0;
}
