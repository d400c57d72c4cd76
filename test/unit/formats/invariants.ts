import { isOfMaterial, materialValue } from "../../../src/model/animated-properties.ts";
import { TEXTURE_SLOTS } from "../../../src/model/material.ts";
import type { Model, Primitive } from "../../../src/model/model.ts";
import { channelOffset, channelWidth, NODE_STRIDE, ROTATION } from "../../../src/model/pose.ts";

// Plain checks, since the fuzzer runs these far too often for `expect`.
function check(holds: unknown, promise: string): void {
  if (!holds) throw new Error(`The model breaks a promise: ${promise}.`);
}

const isIndex = (index: number, count: number, least = 0) =>
  Number.isInteger(index) && index >= least && index < count;

const isUnit = (values: Float32Array, at: number) =>
  Math.abs(Math.hypot(...values.subarray(at, at + 4)) - 1) < 1e-5;

function checkPlainData(value: unknown, input: Uint8Array): void {
  if (typeof value === "number") check(Number.isFinite(Math.fround(value)), "finite numbers");
  else if (ArrayBuffer.isView(value)) {
    check(value.buffer !== input.buffer, "no memory shared with the file");
    if (value instanceof Float32Array) check(value.every(Number.isFinite), "finite arrays");
  } else if (typeof value === "object") {
    for (const item of Object.values(value!)) checkPlainData(item, input);
  } else check(["string", "boolean"].includes(typeof value), "plain data");
}

function checkPrimitive(primitive: Primitive, model: Model, targetCount: number): void {
  const { indices, positions, joints, weights, uvs, targets } = primitive;
  const count = positions.length / 3;
  check(Number.isInteger(count), "whole vertices");
  check(indices.length > 0, "something to draw");
  check(
    indices.length % { triangles: 3, lines: 2, points: 1 }[primitive.mode] === 0,
    "whole shapes",
  );
  check(
    indices.every((index) => index < count),
    "indices in range",
  );
  const drawnCount = primitive.normals ? count : indices.length;
  for (const level of primitive.levels ?? []) {
    check(level.error >= 0 && level.indices.length % 3 === 0, "whole levels");
    check(
      level.indices.every((index) => index < drawnCount),
      "levels in range",
    );
  }
  check(isIndex(primitive.material, model.materials.length, -1), "material in range");
  check(uvs.length <= 2 && targets.length === targetCount, "counts of UV sets and targets");
  const streams: [number, (ArrayLike<number> | undefined)[]][] = [
    [2, [...uvs]],
    [3, [primitive.normals, ...targets.flatMap((target) => [target.positions, target.normals])]],
    [4, [primitive.tangents, primitive.colors, joints, weights, primitive.fileWeights]],
  ];
  for (const [width, lists] of streams) {
    check(
      lists.every((list) => !list || list.length === count * width),
      "stream lengths",
    );
  }
  check(!joints === !weights, "joints with weights");
  for (let at = 0; weights && at < weights.length; at += 4) {
    const four = [weights[at], weights[at + 1], weights[at + 2], weights[at + 3]];
    const sum = four[0] + four[1] + four[2] + four[3];
    check(Math.abs(sum - 1) < 2e-7 && Math.min(...four) >= 0, "weights that sum to 1");
  }
}

function checkClips({ clips, nodes, meshInstances: parts, meshes }: Model): void {
  for (const { channels, start, end } of clips) {
    check(start <= end, "a clip's span");
    for (const channel of channels) {
      const { node, path, times, values, interpolation } = channel;
      check(isIndex(node, nodes.count), "a channel's node");
      check(times.length > 0 && times[0] >= start && times.at(-1)! <= end, "keys in the span");
      check(
        times.every((time, key) => key === 0 || time >= times[key - 1]),
        "times in order",
      );
      const morphs =
        meshes[parts.find((part) => part.node === node)?.mesh ?? -1]?.morphNames.length;
      const width = { translation: 3, rotation: 4, scale: 3, weights: morphs }[path];
      check(width > 0 && channelWidth(channel) === width, "a channel's width");
      const [first, step] = interpolation === "CUBICSPLINE" ? [4, 12] : [0, 4];
      for (let at = first; path === "rotation" && at < values.length; at += step) {
        check(isUnit(values, at), "unit keys");
      }
    }
  }
}

function checkPropertyChannels(model: Model): void {
  for (const channel of model.clips.flatMap((clip) => clip.propertyChannels ?? [])) {
    const { target, path } = channel;
    const width = isOfMaterial(channel) ? materialValue(model.materials[target], path).length : 1;
    check(channel.times.length > 0 && channelWidth(channel) === width, "a property's width");
    check(
      isIndex(channelOffset(model, channel) + width - 1, model.rest.length),
      "a place in the pose",
    );
  }
}

/** Throws unless the model keeps every promise of src/model/model.ts. */
export function checkInvariants(model: Model, input: Uint8Array): void {
  const { nodes, meshes, materials, clips, skins, images } = model;
  checkPlainData({ ...model, warnings: [] }, input);
  for (const names of [
    nodes.names,
    ...[meshes, materials, clips].map((l) => l.map((i) => i.name)),
  ]) {
    check(new Set(names).size === names.length && !names.includes(""), "unique names");
  }
  check(nodes.names.length === nodes.count, "every node kept");
  nodes.parents.forEach((parent, node) => {
    check(isIndex(parent, node, -1), "parents first");
    check(isUnit(model.rest, node * NODE_STRIDE + ROTATION), "unit rest rotations");
  });
  for (const { joints, inverseBinds } of skins) {
    check(
      joints.every((node) => isIndex(node, nodes.count)),
      "joints in range",
    );
    check(inverseBinds.length === joints.length * 16, "an inverse bind for each joint");
  }
  for (const { primitives, morphNames } of meshes) {
    for (const primitive of primitives) checkPrimitive(primitive, model, morphNames.length);
  }
  for (const { mesh, skin } of model.meshInstances) {
    check(
      isIndex(mesh, meshes.length) && isIndex(skin, skins.length, -1),
      "a part's mesh and skin",
    );
    for (const { joints } of skin < 0 ? [] : meshes[mesh].primitives) {
      check(!joints || joints.every((joint) => joint < skins[skin].joints.length), "skin indices");
    }
  }
  for (const texture of materials.flatMap((m) => TEXTURE_SLOTS.flatMap((slot) => m[slot] ?? []))) {
    check(isIndex(texture.image, images.length, -1) && isIndex(texture.uvSet, 2), "textures");
  }
  checkClips(model);
  checkPropertyChannels(model);
  const codes = model.warnings.map(({ code }) => code);
  check(new Set(codes).size === codes.length, "one warning for each kind");
}
