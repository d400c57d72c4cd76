import { vec3 } from "gl-matrix";
import type { TimeSlices } from "../../core/time-slices.ts";
import type { Primitive } from "../model.ts";
import { weld } from "./weld.ts";

/** Welding more than this would hold up a frame. */
const MAX_VERTICES = 65_536;
const CORNERS_PER_CHECK = 3 * 1024;

/**
 * Gives 1 for each vertex that belongs only to closed parts that face outwards. From outside, such a
 * part's front faces hide its back faces. A part is the triangles that edges join.
 *
 * Vertices are joined only if the same bones move them, or the seam could open. A morph target could
 * turn a part inside out, so a primitive that has any is left open.
 */
export async function findClosedVertices(
  { positions, joints, weights, indices, targets }: Primitive,
  slices: TimeSlices,
): Promise<Uint8Array> {
  const vertexCount = positions.length / 3;
  const isClosed = new Uint8Array(vertexCount);
  if (targets.length > 0 || vertexCount > MAX_VERTICES) return isClosed;
  const welded = weld([positions, joints, weights], vertexCount);
  // A corner also stands for the edge from it to the next, and a triangle's first for the triangle.
  const corners = indices.map((vertex) => welded[vertex]);
  const eachCorner = async (visit: (corner: number, first: number) => void): Promise<void> => {
    for (let corner = 0; corner < corners.length; corner++) {
      if (corner % CORNERS_PER_CHECK === 0) await slices.yieldIfDue();
      visit(corner, corner - (corner % 3));
    }
  };
  const joinedTo = corners.map((_, corner) => corner - (corner % 3));
  const partOf = (at: number): number => {
    while (joinedTo[at] !== at) at = joinedTo[at] = joinedTo[joinedTo[at]];
    return at;
  };

  const edges = new Map<number, number>();
  // At an edge's first corner: how many more triangles run along it one way than the other.
  const balance = new Int32Array(corners.length);
  await eachCorner((corner, first) => {
    const from = corners[corner];
    const to = corners[first + ((corner + 1) % 3)];
    const key = Math.min(from, to) * MAX_VERTICES + Math.max(from, to);
    const edge = edges.get(key) ?? corner;
    edges.set(key, edge);
    joinedTo[partOf(corner)] = partOf(edge);
    balance[edge] += Math.sign(to - from);
  });

  const volumes = new Float64Array(corners.length);
  const pointAt = (corner: number): vec3 =>
    positions.subarray(3 * corners[corner], 3 * corners[corner] + 3);
  await eachCorner((corner, first) => {
    const part = partOf(corner);
    if (balance[corner] !== 0) volumes[part] = NaN;
    if (corner !== first) return;
    const [a, b, c] = [0, 1, 2].map((at) =>
      vec3.sub([0, 0, 0], pointAt(first + at), pointAt(part)),
    );
    volumes[part] += vec3.dot(a, vec3.cross(b, b, c));
  });

  isClosed.fill(1);
  await eachCorner((corner) => {
    if (!(volumes[partOf(corner)] > 0)) isClosed[corners[corner]] = 0;
  });
  return isClosed.map((_, vertex) => isClosed[welded[vertex]]);
}

/** The triangles of closed parts for a `closed` of 1, or the others for 0, at any level of detail. */
export function trianglesWhere(
  indices: Uint32Array,
  isClosed: Uint8Array,
  closed: number,
): Uint32Array {
  return indices.filter((_, corner) => {
    const at = corner - (corner % 3);
    return (
      (isClosed[indices[at]] & isClosed[indices[at + 1]] & isClosed[indices[at + 2]]) === closed
    );
  });
}
