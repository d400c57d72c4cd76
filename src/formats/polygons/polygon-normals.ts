import { vec3 } from "gl-matrix";
import type { Budget } from "../limits.ts";
import type { Attribute, Polygons } from "./polygon-mesh.ts";
import { faceNormal } from "./triangulate.ts";

/** A point where more smoothing groups meet than this is shaded flat in the later ones. */
const MAX_GROUPS_AT_A_POINT = 32;

/**
 * The file's normals, with one worked out for each corner that lacks it. Faces of one smoothing
 * group share their normals where they meet, and those of group 0 are flat.
 */
export function withAllNormals(
  polygons: Polygons,
  given: Attribute | undefined,
  readGroups: () => (face: number) => number,
  budget: Budget,
): Attribute {
  if (given && !given.indices.includes(-1)) return given;
  const { points, corners, starts, isMirrored } = polygons;
  budget.spend("unpackedBytes", corners.length * 24 + points.length * 2);
  const groupOf = readGroups();
  const first = given ? Math.floor(given.values.length / 3) : 0;
  const values = new Float32Array((first + corners.length) * 3);
  if (given) values.set(given.values.subarray(0, first * 3));
  const indices = given?.indices.slice() ?? new Int32Array(corners.length).fill(-1);

  // The normals of one point form a list, from the newest back.
  const newest = new Int32Array(points.length / 3).fill(-1);
  const earlier = new Int32Array(corners.length);
  const groups = new Int32Array(corners.length);
  const normal = [0, 0, 0];
  let count = 0;
  const sharedNormal = (point: number, group: number): number => {
    let found = newest[point];
    for (let tries = 1; found >= 0 && groups[found] !== group; tries++) {
      found = tries < MAX_GROUPS_AT_A_POINT ? earlier[found] : -1;
    }
    if (found >= 0) return found;
    earlier[count] = newest[point];
    groups[count] = group;
    return (newest[point] = count++);
  };
  for (let face = 0; face < starts.length - 1; face++) {
    faceNormal(normal, polygons, face);
    vec3.normalize(normal, isMirrored ? vec3.negate(normal, normal) : normal);
    const group = groupOf(face) | 0;
    let flat = -1;
    for (let corner = starts[face]; corner < starts[face + 1]; corner++) {
      if (indices[corner] >= 0) continue;
      if (group === 0 && flat < 0) flat = count++;
      const index = first + (group === 0 ? flat : sharedNormal(corners[corner], group));
      indices[corner] = index;
      for (let axis = 0; axis < 3; axis++) values[index * 3 + axis] += normal[axis];
    }
  }
  return { values, indices };
}
