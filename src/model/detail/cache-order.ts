import { MeshoptEncoder } from "meshoptimizer/encoder";
import { drawCost } from "./draw-cost.ts";

/** Overlapping faces depend on their order, so it changes only for a real gain. */
const MAX_COST_SHARE = 0.9;

/** The triangles in an order that suits the vertex cache. `MeshoptEncoder` must be ready. */
export function inCacheOrder(indices: Uint32Array): Uint32Array {
  // The library also numbers the vertices anew, which is undone here.
  const renumbered = indices.slice();
  const [numbers, count] = MeshoptEncoder.reorderMesh(renumbered, true, false);
  const vertices = new Uint32Array(count);
  numbers.forEach((number, vertex) => number < count && (vertices[number] = vertex));
  const ordered = renumbered.map((number) => vertices[number]);
  return drawCost(ordered) < MAX_COST_SHARE * drawCost(indices) ? ordered : indices;
}
