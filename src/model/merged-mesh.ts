import { withNormals } from "./flat-shading.ts";
import type { Model, MorphTarget, Primitive, PrimitiveMode } from "./model.ts";
import { type SkinPalette, skinPaletteOf, type Submesh } from "./skin-palette.ts";

/** Where one submesh lies in a merged mesh. */
export interface MergedRange {
  readonly meshInstance: number;
  readonly firstIndex: number;
  readonly indexCount: number;
  readonly firstVertex: number;
  readonly vertexCount: number;
  /** These cover the range's own vertices. Their weights start at the instance's `firstWeight`. */
  readonly targets: readonly MorphTarget[];
}

/**
 * Submeshes of one material and mode, merged for one draw call. Every vertex is skinned by the
 * model's palette bones. Front faces wind counter-clockwise in the default pose, even if mirrored.
 */
export interface MergedMesh {
  readonly material: number;
  readonly mode: PrimitiveMode;
  readonly vertexCount: number;
  readonly indices: Uint32Array;
  readonly positions: Float32Array;
  /** Zero for points and lines that have none. */
  readonly normals: Float32Array;
  /** Present if any submesh has them, and zero for the others. */
  readonly tangents?: Float32Array;
  readonly uvs: readonly Float32Array[];
  /** Present if any submesh has them, and white for the others. */
  readonly colors?: Float32Array;
  /** Four for each vertex. A slot with no weight repeats the heaviest palette bone. */
  readonly boneIndices: Uint16Array;
  readonly weights: Float32Array;
  readonly ranges: readonly MergedRange[];
}

/** The model's submeshes, grouped by material and mode, and further by `keyOf`. */
export function groupSubmeshes(
  model: Model,
  keyOf?: (submesh: Submesh) => string | number,
): Submesh[][] {
  const groups = new Map<string, Submesh[]>();
  for (const submesh of skinPaletteOf(model).submeshes) {
    const key = `${submesh.primitive.material} ${submesh.primitive.mode} ${keyOf?.(submesh)}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(submesh);
  }
  return [...groups.values()];
}

export function mergeSubmeshes(model: Model, submeshes: readonly Submesh[]): MergedMesh {
  const primitives = submeshes.map((submesh) => withNormals(submesh.primitive));
  let vertexCount = 0;
  let indexCount = 0;
  const ranges = primitives.map(({ indices, positions, targets }, position): MergedRange => {
    const range = {
      meshInstance: submeshes[position].meshInstance,
      firstIndex: indexCount,
      indexCount: indices.length,
      firstVertex: vertexCount,
      vertexCount: positions.length / 3,
      targets,
    };
    indexCount += range.indexCount;
    vertexCount += range.vertexCount;
    return range;
  });
  type StreamOf = (primitive: Primitive) => Float32Array | undefined;
  const join = (width: number, streamOf: StreamOf, missing = 0): Float32Array => {
    const joined = new Float32Array(vertexCount * width).fill(missing);
    primitives.forEach((primitive, position) => {
      joined.set(streamOf(primitive) ?? [], ranges[position].firstVertex * width);
    });
    return joined;
  };
  const joinIfAny = (width: number, streamOf: StreamOf, missing = 0): Float32Array | undefined =>
    primitives.some(streamOf) ? join(width, streamOf, missing) : undefined;
  const uvSets = primitives.reduce((most, { uvs }) => Math.max(most, uvs.length), 0);

  const merged: MergedMesh = {
    material: primitives[0].material,
    mode: primitives[0].mode,
    vertexCount,
    indices: new Uint32Array(indexCount),
    positions: join(3, ({ positions }) => positions),
    normals: join(3, ({ normals }) => normals),
    tangents: joinIfAny(4, ({ tangents }) => tangents),
    uvs: Array.from({ length: uvSets }, (_, set) => join(2, ({ uvs }) => uvs[set])),
    colors: joinIfAny(4, ({ colors }) => colors, 1),
    boneIndices: new Uint16Array(vertexCount * 4),
    weights: new Float32Array(vertexCount * 4),
    ranges,
  };
  submeshes.forEach((submesh, position) => {
    const shaded = { ...submesh, primitive: primitives[position] };
    writeInfluences(merged, ranges[position], shaded);
    writeIndices(merged, ranges[position], shaded.primitive.indices, skinPaletteOf(model));
  });
  return merged;
}

/** Writes each vertex's heaviest influence first. */
function writeInfluences(merged: MergedMesh, range: MergedRange, submesh: Submesh): void {
  const { jointBones, rigidBone } = submesh;
  const { joints, weights } = submesh.primitive;
  const first = range.firstVertex * 4;
  const length = range.vertexCount * 4;
  const { boneIndices, weights: shares } = merged;
  if (!jointBones || !joints || !weights) {
    boneIndices.fill(rigidBone, first, first + length);
    for (let at = first; at < first + length; at += 4) shares[at] = 1;
    return;
  }
  shares.set(weights, first);
  for (let at = 0; at < length; at += 4) {
    let heaviest = at;
    for (let slot = at + 1; slot < at + 4; slot++)
      if (weights[slot] > weights[heaviest]) heaviest = slot;
    const mainBone = jointBones[joints[heaviest]];
    for (let slot = at; slot < at + 4; slot++)
      boneIndices[first + slot] = weights[slot] > 0 ? jointBones[joints[slot]] : mainBone;
    if (heaviest === at) continue;
    shares[first + heaviest] = weights[at];
    shares[first + at] = weights[heaviest];
    boneIndices[first + heaviest] = boneIndices[first + at];
    boneIndices[first + at] = mainBone;
  }
}

function writeIndices(
  merged: MergedMesh,
  range: MergedRange,
  source: Uint32Array,
  skinPalette: SkinPalette,
): void {
  const indices = merged.indices.subarray(range.firstIndex, range.firstIndex + range.indexCount);
  const { firstVertex, indexCount } = range;
  if (firstVertex === 0) indices.set(source);
  else for (let at = 0; at < indexCount; at++) indices[at] = source[at] + firstVertex;
  if (merged.mode === "triangles") reverseMirrored(indices, merged.boneIndices, skinPalette);
}

/** Reverses the triangles that the default pose mirrors. */
export function reverseMirrored(
  indices: Uint32Array,
  boneIndices: Uint16Array,
  { mirrored }: SkinPalette,
): void {
  if (!mirrored.includes(1)) return;
  for (let at = 0; at < indices.length; at += 3) {
    if (!mirrored[boneIndices[indices[at] * 4]]) continue;
    const second = indices[at + 1];
    indices[at + 1] = indices[at + 2];
    indices[at + 2] = second;
  }
}
