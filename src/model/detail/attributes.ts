// What the simplifier keeps besides the shape. A change of 1 across a triangle weighs as much as moving
// the surface by the triangle's width.
import { vec3 } from "gl-matrix";
import type { Primitive } from "../model.ts";

const WEIGHTS = { normal: 0.3, uv: 8, color: 1, joints: 0.25, morphs: 0.5 };
/** What is left of the weights of shading in a coarse level. Joints must still bend there. */
const COARSE_SHARE = 0.25;
/** Any number of joints or morph targets is folded into this many numbers or vectors. */
const FOLDED = 4;
/** Joints get unlike codes from sines of these unrelated frequencies. */
const FREQUENCIES = [1.9, 2.7, 4.3, 5.3];

interface Attribute {
  readonly values: Float32Array;
  readonly weight: number;
  /** It changes the shape, and not only the shading. */
  readonly deforms?: boolean;
}

/** The mean normal of the vertices that were welded into each one. */
function meanNormals(normals: Float32Array, welded: Uint32Array): Float32Array {
  const means = new Float32Array(normals.length);
  normals.forEach((value, at) => (means[welded[Math.floor(at / 3)] * 3 + (at % 3)] += value));
  for (let at = 0; at < means.length; at += 3) {
    const mean = means.subarray(at, at + 3);
    vec3.normalize(mean, mean);
  }
  return means;
}

/** A code that changes as the weights pass from one joint to another, so joints still bend. */
function jointCodes(joints: Uint16Array, weights: Float32Array): Float32Array {
  const codes = new Float32Array(weights.length);
  weights.forEach((weight, slot) => {
    for (let part = 0; weight > 0 && part < FOLDED; part++)
      codes[slot - (slot % 4) + part] += weight * Math.sin((joints[slot] + 1) * FREQUENCIES[part]);
  });
  return codes;
}

/** Sums of the targets' moves. Uneven signs and sizes keep opposite targets from cancelling. */
function foldedMorphs({ targets }: Primitive): Float32Array[] {
  const sums: Float32Array[] = [];
  targets
    .flatMap(({ positions }) => (positions ? [positions] : []))
    .forEach((moves, target) => {
      const sum = (sums[target % FOLDED] ??= new Float32Array(moves.length));
      const factor = (-1) ** Math.floor(target / FOLDED) * (1 + ((target * 0.618) % 1));
      for (let at = 0; at < moves.length; at++) sum[at] += moves[at] * factor;
    });
  return sums;
}

/** One row for each vertex, and a weight for each column. `edge` is a typical triangle's width. */
export function attributesOf(
  primitive: Primitive,
  welded: Uint32Array,
  edge: number,
): { rows: Float32Array; weights: number[]; coarseWeights: number[] } {
  const { normals, uvs, colors, joints, weights: influences } = primitive;
  const attributes: Attribute[] = [
    { values: meanNormals(normals!, welded), weight: WEIGHTS.normal },
    ...uvs.map((values) => ({ values, weight: WEIGHTS.uv })),
    ...foldedMorphs(primitive).map((values) => ({
      values,
      weight: WEIGHTS.morphs / edge,
      deforms: true,
    })),
  ];
  if (colors) attributes.push({ values: colors, weight: WEIGHTS.color });
  if (joints && influences)
    attributes.push({
      values: jointCodes(joints, influences),
      weight: WEIGHTS.joints,
      deforms: true,
    });

  const count = welded.length;
  const columns = attributes.flatMap((attribute) =>
    Array.from({ length: attribute.values.length / count }, (_, part) => ({ ...attribute, part })),
  );
  const rows = new Float32Array(count * columns.length);
  columns.forEach(({ values, part }, column) => {
    const width = values.length / count;
    for (let vertex = 0; vertex < count; vertex++)
      rows[vertex * columns.length + column] = values[vertex * width + part];
  });
  return {
    rows,
    weights: columns.map(({ weight }) => weight),
    coarseWeights: columns.map(({ weight, deforms }) => (deforms ? weight : weight * COARSE_SHARE)),
  };
}
