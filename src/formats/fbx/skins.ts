import { mat4 } from "gl-matrix";
import { IDENTITY, MATRIX } from "../../core/math.ts";
import type { Skin } from "../../model/model.ts";
import { checkLimit } from "../limits.ts";
import type { PointInfluences } from "../polygons/polygon-mesh.ts";
import { makeFinite, type Reading } from "../polygons/reading.ts";
import { type FbxDocument, type FbxObject, objectsOf } from "./container/document.ts";
import { childOf, childrenOf, integersOf, numbersOf, textOf } from "./container/record.ts";
import type { Space } from "./space.ts";

/** Most downloaded characters have a few light fifth weights, whose loss nobody can see. */
const NOTICEABLE_LOSS = 0.2;

export interface Binding {
  readonly influences: PointInfluences;
  /** The skin for a node that has this mesh. Points that no bone moves follow that node. */
  skinFor(node: number): Skin;
}

/** The same transform for lengths in metres. What is not a matrix is the identity. */
function inMetres(numbers: ArrayLike<number>, { length }: Space): number[] {
  const matrix = Array.from(numbers.length === MATRIX ? numbers : IDENTITY);
  for (const part of [12, 13, 14]) matrix[part] *= length;
  for (const part of [3, 7, 11, 15]) matrix[part] = IDENTITY[part];
  return matrix;
}

function skinOf(joints: number[], binds: number[][], place: string, reading: Reading): Skin {
  reading.budget.spend("joints", joints.length);
  const inverseBinds = new Float32Array(joints.length * MATRIX);
  binds.forEach((matrix, joint) => inverseBinds.set(matrix, joint * MATRIX));
  return { joints: new Int32Array(joints), inverseBinds: makeFinite(inverseBinds, place, reading) };
}

/** Undefined for a mesh that no bone moves. */
export function readBinding(
  geometry: FbxObject,
  pointCount: number,
  place: string,
  positions: ReadonlyMap<FbxObject, number>,
  space: Space,
  reading: Reading,
): Binding | undefined {
  const [skin] = geometry.sourcesOf("Deformer", "Skin");
  if (!skin) return undefined;
  if (textOf(skin.record, "SkinningType") === "DualQuaternion")
    reading.repairs.note("skin-made-linear", place);
  const clusters = skin.sourcesOf("Deformer", "Cluster");
  checkLimit("nodes", clusters.length + 1);
  reading.budget.spend("unpackedBytes", pointCount * 28);
  const joints = new Uint16Array(pointCount * 4);
  const weights = new Float32Array(pointCount * 4);
  const totals = new Float32Array(pointCount);
  const bones: number[] = [];
  const binds: number[][] = [];
  for (const cluster of clusters) {
    reading.budget.spend("unpackedBytes", (1 + cluster.sources.length) * 100);
    const bone = positions.get(cluster.sourcesOf("Model")[0]);
    if (bone === undefined) continue;
    const joint = bones.push(bone) - 1;
    // Despite its name, this takes the mesh's node into the bone's space.
    const bind = numbersOf(cluster.record, "Transform");
    if (bind.length !== MATRIX) reading.repairs.note("values-ignored", place);
    binds.push(inMetres(bind, space));
    const points = integersOf(cluster.record, "Indexes");
    const amounts = numbersOf(cluster.record, "Weights");
    for (let at = 0; at < Math.min(points.length, amounts.length); at++) {
      const point = points[at];
      const weight = Math.min(amounts[at], 1e6);
      if (!(weight > 1e-20) || point < 0 || point >= pointCount) continue;
      totals[point] += weight;
      // The four slots stay in order, heaviest first.
      let slot = point * 4 + 3;
      if (weight <= weights[slot]) continue;
      for (; slot > point * 4 && weights[slot - 1] < weight; slot--) {
        weights[slot] = weights[slot - 1];
        joints[slot] = joints[slot - 1];
      }
      weights[slot] = weight;
      joints[slot] = joint;
    }
  }
  if (bones.length === 0) return undefined;

  let hasLoosePoints = false;
  let hasLoss = false;
  for (let point = 0, at = 0; point < pointCount; point++, at += 4) {
    const sum = weights[at] + weights[at + 1] + weights[at + 2] + weights[at + 3];
    hasLoss ||= sum < totals[point] * (1 - NOTICEABLE_LOSS);
    if (sum > 0) for (let slot = at; slot < at + 4; slot++) weights[slot] /= sum;
    else {
      joints[at] = bones.length;
      weights[at] = 1;
      hasLoosePoints = true;
    }
  }
  if (hasLoss) reading.repairs.note("influences-dropped", place);
  return {
    influences: { joints, weights },
    skinFor: (node) =>
      hasLoosePoints
        ? skinOf([...bones, node], [...binds, [...IDENTITY]], place, reading)
        : skinOf(bones, binds, place, reading),
  };
}

/** For a file of animation alone: its bind pose as a skin without a mesh, for retargeting. */
export function readBindPose(
  document: FbxDocument,
  positions: ReadonlyMap<FbxObject, number>,
  space: Space,
  reading: Reading,
): Skin[] {
  const { rootRotation, rootScale } = space;
  const scale = [rootScale, rootScale, rootScale];
  const toWorld = mat4.fromRotationTranslationScale([], rootRotation, [0, 0, 0], scale);
  const binds = new Map<number, number[]>();
  for (const pose of objectsOf(document, "Pose").filter(({ type }) => type === "BindPose")) {
    for (const entry of childrenOf(pose.record, "PoseNode")) {
      const bone = document.objects.get(childOf(entry, "Node")?.values[0] ?? "");
      const position = bone?.type === "LimbNode" ? positions.get(bone) : undefined;
      if (position === undefined) continue;
      const matrix = inMetres(numbersOf(entry, "Matrix"), space);
      if (mat4.invert(matrix, mat4.multiply(matrix, toWorld, matrix))) binds.set(position, matrix);
    }
  }
  return binds.size > 0
    ? [skinOf([...binds.keys()], [...binds.values()], "BindPose", reading)]
    : [];
}
