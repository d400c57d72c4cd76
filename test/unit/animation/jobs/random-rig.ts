// Seeded skeletons and clips, with every kind of channel.
import { quat } from "gl-matrix";
import { buildModel, spanOfChannels } from "../../../../src/model/build-model.ts";
import { draftNode, emptyDraft } from "../../../../src/model/draft.ts";

export function seeded(seed) {
  let state = seed * 2654435761 + 1;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function randomModel(seed, { nodeCount = 12, keys = 6, clipCount = 2 } = {}) {
  const random = seeded(seed);
  const signed = (count) => Array.from({ length: count }, () => random() * 2 - 1);
  const makers = {
    translation: () => signed(3),
    rotation: () => quat.normalize([], signed(4)),
    scale: () => signed(3).map((value) => 1 + value / 4),
    weights: () => signed(5),
  };
  const draft = emptyDraft();
  for (let node = 0; node < nodeCount; node++) {
    const { translation, rotation, scale } = makers;
    const parent = Math.floor(random() * (node + 1)) - 1;
    draft.nodes.push(
      draftNode({ parent, translation: translation(), rotation: rotation(), scale: scale() }),
    );
  }
  const vertexCount = nodeCount * 3;
  const primitive = {
    mode: "triangles",
    material: -1,
    indices: Uint32Array.from({ length: vertexCount }, (_, index) => index),
    positions: Float32Array.from(signed(vertexCount * 3)),
    uvs: [],
    joints: Uint16Array.from({ length: vertexCount * 4 }, () => random() * nodeCount),
    weights: new Float32Array(vertexCount * 4).fill(0.25),
    targets: Array.from({ length: 5 }, () => ({})),
  };
  draft.meshes.push({ name: "", fileName: "", primitives: [primitive], morphNames: [..."abcde"] });
  draft.skins.push({
    joints: Int32Array.from(draft.nodes.keys()),
    inverseBinds: Float32Array.from(
      draft.nodes.flatMap(() => [
        ...signed(3),
        0,
        ...signed(3),
        0,
        ...signed(3),
        0,
        ...signed(3),
        1,
      ]),
    ),
  });
  Object.assign(draft.nodes[0], { mesh: 0, skin: 0 });

  const channelOf = (node, path) => {
    const interpolation = ["LINEAR", "LINEAR", "STEP", "CUBICSPLINE"][Math.floor(random() * 4)];
    const times = Float32Array.from(
      { length: 1 + Math.floor(random() * keys) },
      () => random() * 2,
    ).sort();
    const valueCount = times.length * (interpolation === "CUBICSPLINE" ? 3 : 1);
    const values = Float32Array.from(Array.from({ length: valueCount }, makers[path]).flat());
    return { node, path, interpolation, times, values };
  };
  for (let clip = 0; clip < clipCount; clip++) {
    const channels = [channelOf(0, "weights")];
    for (const node of draft.nodes.keys()) {
      for (const path of ["translation", "rotation", "scale"]) {
        if (random() < 0.7) channels.push(channelOf(node, path));
      }
    }
    draft.clips.push({
      name: "",
      fileName: "",
      channels,
      markers: [],
      ...spanOfChannels(channels),
    });
  }
  return buildModel(draft);
}

export const largestDifference = (a, b) =>
  a.length === b.length
    ? a.reduce((most, value, at) => Math.max(most, Math.abs(value - b[at])), 0)
    : Infinity;
