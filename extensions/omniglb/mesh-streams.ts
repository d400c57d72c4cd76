// One primitive's bone handles, and its numbers for each corner of each triangle.
import { linearToSrgb } from "../../src/core/color.ts";
import { IDENTITY } from "../../src/core/math.ts";
import { deindex } from "../../src/model/flat-shading.ts";
import type { MeshInstance, Model, Primitive } from "../../src/model/model.ts";
import { type MeshSource, MORPHED_POSITION } from "../conf-engine/loaded-model.ts";
import { matrixAt } from "../conf-engine/numbers.ts";
import type { Playhead } from "../conf-engine/playhead.ts";
import { isBefore, type Version } from "./version.ts";

interface Skinning {
  readonly handles: MeshSource["handles"];
  /** Four numbers for each stored vertex. */
  indices(): Uint16Array;
  weights(): Float32Array;
}

/** The joints that have weight, in the order in which the corners first use them. */
function jointsByFirstUse({ indices, joints, weights }: Primitive): number[] {
  const used = new Set<number>();
  for (const vertex of indices) {
    for (let slot = vertex * 4; slot < vertex * 4 + 4; slot++) {
      if (weights![slot] > 0) used.add(joints![slot]);
    }
  }
  return [...used];
}

function skinningOf(
  model: Model,
  meshInstance: MeshInstance,
  primitive: Primitive,
  version: Version,
): Skinning {
  const { joints, weights, fileWeights } = primitive;
  const skin = model.skins[meshInstance.skin];
  if (!skin || !joints || !weights) {
    const slots = (primitive.positions.length / 3) * 4;
    return {
      handles: [{ node: meshInstance.node, inverseBind: IDENTITY }],
      indices: () => new Uint16Array(slots),
      weights: () => new Float32Array(slots).map((_, slot) => Number(slot % 4 === 0)),
    };
  }
  const listsEveryJoint = version === "1.2.3" || version === "1.3.2";
  const listed = listsEveryJoint ? [...skin.joints.keys()] : jointsByFirstUse(primitive);
  const handleOf = new Map(listed.map((joint, handle) => [joint, handle]));
  return {
    handles: listed.map((joint) => ({
      node: skin.joints[joint],
      inverseBind: matrixAt(skin.inverseBinds, joint),
    })),
    indices: () =>
      listsEveryJoint
        ? joints
        : joints.map((joint, slot) => (weights[slot] > 0 ? (handleOf.get(joint) ?? 0) : 0)),
    weights: () => (isBefore(version, "1.5.0") && fileWeights) || weights,
  };
}

function morphed(
  primitive: Primitive,
  stream: "positions" | "normals",
  weights: Float32Array,
): Float32Array | undefined {
  const stored = primitive[stream];
  if (!stored || weights.every((weight) => weight === 0)) return stored;
  const moved = stored.slice();
  primitive.targets.forEach(({ [stream]: offsets }, target) => {
    if (!offsets || weights[target] === 0) return;
    for (let at = 0; at < moved.length; at++) moved[at] += offsets[at] * weights[target];
  });
  for (let at = 0; stream === "normals" && at < moved.length; at += 3) {
    const length = Math.hypot(moved[at], moved[at + 1], moved[at + 2]) || 1;
    for (let axis = at; axis < at + 3; axis++) moved[axis] /= length;
  }
  return moved;
}

/** Simple3D takes sRGB, from 0 to 255. */
const displayColors = (colors: Float32Array): Float32Array =>
  colors.map((value, at) => Math.round(255 * (at % 4 === 3 ? value : linearToSrgb(value))));

export function meshStreams(
  model: Model,
  meshInstance: MeshInstance,
  primitive: Primitive,
  version: Version,
): Pick<MeshSource, "handles" | "streams"> {
  const { uvs, colors, targets } = primitive;
  const skinning = skinningOf(model, meshInstance, primitive, version);
  const restWeights = model.rest.slice(
    meshInstance.firstWeight,
    meshInstance.firstWeight + targets.length,
  );
  type Stored = (playhead: Playhead) => Float32Array | Uint16Array | undefined;
  const streams = new Map<string, Stored>();
  const add = (names: string[], width: number, stored: Stored): void => {
    const corners: Stored = (playhead) => {
      const values = stored(playhead);
      return values && deindex(values, width, primitive.indices);
    };
    for (const name of names) streams.set(name, corners);
  };
  add(["position"], 3, () => morphed(primitive, "positions", restWeights));
  add(["normal"], 3, () => morphed(primitive, "normals", restWeights));
  add([MORPHED_POSITION], 3, (playhead) =>
    morphed(primitive, "positions", playhead.sampleWeights(restWeights.slice(), meshInstance.node)),
  );
  add(["uv"], 2, () => uvs[0]);
  add(["uv2"], 2, () => uvs[1]);
  add(["color"], 4, () => colors && displayColors(colors));
  add(["node_indices", "bone_indices"], 4, skinning.indices);
  add(["node_weights", "bone_weights"], 4, skinning.weights);
  return { handles: skinning.handles, streams };
}
