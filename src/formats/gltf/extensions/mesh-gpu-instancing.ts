import { unitQuaternion } from "../../../core/decompose.ts";
import type { Vector4 } from "../../../core/math.ts";
import { copyCount, type DraftNode } from "../../../model/draft.ts";
import type { Mesh } from "../../../model/model.ts";
import { NODE_STRIDE, ROTATION, SCALE, TRANSLATION } from "../../../model/pose.ts";
import { checkLimit } from "../../limits.ts";
import type { Accessors } from "../container/accessors.ts";
import type { Entry } from "../container/entry.ts";
import type { GltfExtension } from "./extension.ts";

const name = "EXT_mesh_gpu_instancing";

export const meshGpuInstancing: GltfExtension = { name };

/** Each attribute's place in a copy, and its default. */
export const COPY_ATTRIBUTES = [
  { key: "TRANSLATION", offset: TRANSLATION, fallback: [0, 0, 0] },
  { key: "ROTATION", offset: ROTATION, fallback: [0, 0, 0, 1] },
  { key: "SCALE", offset: SCALE, fallback: [1, 1, 1] },
] as const;

function readTransforms(attributes: Entry, accessors: Accessors): Float32Array | undefined {
  const { entries, budget } = accessors;
  const sources = COPY_ATTRIBUTES.map(({ key }) => entries[attributes.index(key, entries.length)]);
  const counts = sources.flatMap((source) => source?.whole("count") ?? []);
  const count = counts.length > 0 ? Math.min(...counts) : 0;
  if (count === 0 || counts.some((each) => each > count))
    attributes.note("values-ignored", attributes.where());
  if (count === 0) return undefined;
  checkLimit("primitives", Math.max(...counts));
  budget.spend("unpackedBytes", count * NODE_STRIDE * 4);
  const copies = new Float32Array(count * NODE_STRIDE);
  COPY_ATTRIBUTES.forEach(({ offset, fallback }, attribute) => {
    const width = fallback.length;
    const stored = sources[attribute] && accessors.floats(sources[attribute], [width]);
    for (let copy = 0; copy < count; copy++) {
      const value = stored ? [...stored.subarray(copy * width, (copy + 1) * width)] : fallback;
      const at = copy * NODE_STRIDE + offset;
      copies.set(offset === ROTATION ? unitQuaternion(value as Vector4) : value, at);
    }
  });
  return copies;
}

/** Gives the nodes that use the extension their `copies`. */
export function readCopies(
  root: Entry,
  nodes: DraftNode[],
  meshes: readonly Mesh[],
  accessors: Accessors,
): void {
  let primitives = 0;
  let indices = 0;
  for (const entry of root.children("nodes")) {
    const node = nodes[entry.position];
    if (node.mesh < 0) continue;
    const attributes = entry.extension(name)?.childOrEmpty("attributes");
    // A skin places its vertices by itself, so all copies would be in one place.
    if (attributes && node.skin >= 0) attributes.note("values-ignored", attributes.where());
    else if (attributes) {
      node.copies = readTransforms(attributes, accessors);
      if (attributes.has("_COLOR_0")) attributes.note("extension-ignored", `${name} (_COLOR_0)`);
    }
    const drawn = meshes[node.mesh].primitives;
    checkLimit("primitives", (primitives += Math.max(1, drawn.length) * copyCount(node)));
    for (const primitive of drawn) indices += primitive.indices.length * copyCount(node);
  }
  checkLimit("drawnVertices", Math.ceil(indices / 6));
}
