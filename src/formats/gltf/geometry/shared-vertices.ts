import type { Primitive } from "../../../model/model.ts";

/**
 * Some exporters give every primitive the whole mesh's vertices, and renderers would store them
 * once for each. This narrows such primitives to the run that their indices use, without a copy.
 */
export function narrowSharedVertices(primitives: Primitive[]): Primitive[] {
  const users = new Map<Float32Array, number>();
  for (const { positions } of primitives) users.set(positions, (users.get(positions) ?? 0) + 1);
  return primitives.map((item) => (users.get(item.positions)! > 1 ? narrow(item) : item));
}

function narrow(primitive: Primitive): Primitive {
  const { indices, positions, uvs, targets } = primitive;
  const count = positions.length / 3;
  let first = count;
  let last = 0;
  for (let at = 0; at < indices.length; at++) {
    first = Math.min(first, indices[at]);
    last = Math.max(last, indices[at]);
  }
  if (first === 0 && last === count - 1) return primitive;
  const cut = <Stream extends Float32Array | Uint16Array>(stream: Stream): Stream => {
    const width = stream.length / count;
    return stream.subarray(first * width, (last + 1) * width) as Stream;
  };
  const cutStreams = <Fields extends object>(fields: Fields): Fields =>
    Object.fromEntries(
      Object.entries(fields).map(([name, value]) => {
        const isStream = value instanceof Float32Array || value instanceof Uint16Array;
        return [name, isStream ? cut(value) : value];
      }),
    ) as Fields;
  return {
    ...cutStreams(primitive),
    indices: indices.map((index) => index - first),
    uvs: uvs.map(cut),
    targets: targets.map(cutStreams),
    // They may use the vertices that were cut off.
    ...(primitive.levels && { levels: undefined }),
  };
}
