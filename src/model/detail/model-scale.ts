import { mat4 } from "gl-matrix";
import { emptyBox, includeMovedBox } from "../../core/box.ts";
import { largestScale, MATRIX } from "../../core/math.ts";
import { memoize } from "../../core/memoize.ts";
import type { Model, Primitive } from "../model.ts";
import { NODE_STRIDE, ROTATION, SCALE } from "../pose.ts";
import { skinPaletteOf } from "../skin-palette.ts";
import { areaOf, facesOf } from "./faces.ts";

/** A model counts as no larger than this many times the side of a square with its surface. */
const MAX_SIZE_FOR_AREA = 1.25;

interface PrimitiveScale {
  /** The most that any clip enlarges it. */
  scale: number;
  /** How many times it is drawn, and the surface of them all. */
  uses: number;
  area: number;
}

export interface ModelScale {
  /** The longest side of the box around the default pose, or less for a thin or scattered model. */
  readonly size: number;
  /** The drawn primitives of triangles. */
  readonly primitives: ReadonlyMap<Primitive, PrimitiveScale>;
}

const largestOf = (values: Float32Array): number =>
  values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

/** The most that each node is enlarged, with its ancestors. */
function nodeScales({ nodes, rest, clips }: Model): Float64Array {
  const scales = Float64Array.from(nodes.parents, (_, node) =>
    largestOf(rest.subarray(node * NODE_STRIDE + SCALE).subarray(0, 3)),
  );
  for (const { channels } of clips) {
    for (const { node, path, values } of channels)
      if (path === "scale") scales[node] = Math.max(scales[node], largestOf(values));
  }
  nodes.parents.forEach((parent, node) => (scales[node] *= scales[parent] ?? 1));
  return scales;
}

function restSize(model: Model): number {
  const matrices: mat4[] = [];
  model.nodes.parents.forEach((parent, node) => {
    const at = (offset: number): Float32Array => model.rest.subarray(node * NODE_STRIDE + offset);
    const own = mat4.fromRotationTranslationScale(mat4.create(), at(ROTATION), at(0), at(SCALE));
    matrices.push(parent < 0 ? own : mat4.multiply(own, matrices[parent], own));
  });
  const { nodes, inverseBinds, boxes } = skinPaletteOf(model);
  const [box, skin] = [emptyBox(), new Float32Array(MATRIX)];
  nodes.forEach((node, bone) => {
    mat4.multiply(skin, matrices[node], inverseBinds.subarray(bone * MATRIX));
    includeMovedBox(box, boxes, bone * 6, skin, 0);
  });
  return Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2], 0);
}

/** What turns an error in a primitive's own units into a share of its model. */
export const measureModel = memoize((model: Model): ModelScale => {
  const { nodes, inverseBinds, submeshes } = skinPaletteOf(model);
  const scales = nodeScales(model);
  const boneScales = Array.from(
    nodes,
    (node, bone) => scales[node] * largestScale(inverseBinds.subarray(bone * MATRIX)),
  );
  const primitives = new Map<Primitive, PrimitiveScale>();
  for (const { primitive, jointBones, rigidBone } of submeshes) {
    if (primitive.mode !== "triangles") continue;
    const entry = primitives.get(primitive) ?? { scale: 0, uses: 0, area: 0 };
    for (const bone of jointBones ?? [rigidBone])
      entry.scale = Math.max(entry.scale, boneScales[bone] ?? 0);
    entry.uses++;
    primitives.set(primitive, entry);
  }
  let area = 0;
  for (const [{ positions, indices }, entry] of primitives) {
    entry.area = areaOf(facesOf(positions, indices)) * entry.scale ** 2 * entry.uses;
    area += entry.area;
  }
  return { size: Math.min(restSize(model), MAX_SIZE_FOR_AREA * Math.sqrt(area)), primitives };
});
