import { type Stream, weldCorners } from "../../core/weld-corners.ts";

/** For each vertex, the first one that has the same numbers in every stream. */
export function weld(
  streams: readonly (Stream | Uint32Array | undefined)[],
  vertexCount: number,
): Uint32Array {
  // Corners are compared by their bits. Adding zero turns -0 into 0.
  const present = streams
    .filter((stream) => stream !== undefined)
    .map((stream) => (stream instanceof Float32Array ? stream.map((value) => value + 0) : stream));
  const { indices, firstCorners } = weldCorners(vertexCount, present);
  return indices.map((vertex) => firstCorners[vertex]);
}
