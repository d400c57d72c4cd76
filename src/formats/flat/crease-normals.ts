import { vec3 } from "gl-matrix";
import { weldCorners } from "../../core/weld-corners.ts";

/** Faces that meet at a sharper angle than this keep a hard edge. */
const MIN_SMOOTH_COSINE = Math.cos((50 * Math.PI) / 180);
/** Smoothing compares every pair of faces at a point, so busier points are shaded flat. */
const MAX_FACES_AT_A_POINT = 128;

/** A normal for each corner of unindexed triangles: smooth on curves, sharp on edges. */
export function creaseNormals(positions: Float32Array): Float32Array {
  const corners = positions.length / 3;
  const { faceNormals, angles } = measureFaces(positions);
  const { indices: points, firstCorners } = weldCorners(corners, [positions]);
  const lastCorners = new Int32Array(firstCorners.length).fill(-1);
  const earlierCorners = new Int32Array(corners);
  const faceCounts = new Uint32Array(firstCorners.length);
  points.forEach((point, corner) => {
    earlierCorners[corner] = lastCorners[point];
    lastCorners[point] = corner;
    faceCounts[point]++;
  });

  const normals = new Float32Array(positions.length);
  const [own, other, sum] = [vec3.create(), vec3.create(), vec3.create()];
  points.forEach((point, corner) => {
    read(own, faceNormals, Math.floor(corner / 3));
    vec3.zero(sum);
    const last = faceCounts[point] > MAX_FACES_AT_A_POINT ? -1 : lastCorners[point];
    for (let next = last; next >= 0; next = earlierCorners[next]) {
      read(other, faceNormals, Math.floor(next / 3));
      if (vec3.dot(own, other) > MIN_SMOOTH_COSINE) vec3.scaleAndAdd(sum, sum, other, angles[next]);
    }
    normals.set(vec3.squaredLength(sum) > 0 ? vec3.normalize(sum, sum) : own, corner * 3);
  });
  return normals;
}

const read = (out: vec3, list: Float32Array, index: number): vec3 =>
  vec3.set(out, list[index * 3], list[index * 3 + 1], list[index * 3 + 2]);

/** Weighting by a corner's angle makes a normal the same however a polygon was cut up. */
function measureFaces(positions: Float32Array): Record<"faceNormals" | "angles", Float32Array> {
  const faceNormals = new Float32Array(positions.length / 3);
  const angles = new Float32Array(positions.length / 3);
  const [here, a, b] = [vec3.create(), vec3.create(), vec3.create()];
  for (let corner = 0; corner < angles.length; corner++) {
    const first = corner - (corner % 3);
    read(here, positions, corner);
    vec3.normalize(a, vec3.subtract(a, read(a, positions, first + ((corner + 1) % 3)), here));
    vec3.normalize(b, vec3.subtract(b, read(b, positions, first + ((corner + 2) % 3)), here));
    angles[corner] = vec3.angle(a, b);
    if (corner !== first) continue;
    vec3.cross(a, a, b);
    faceNormals.set(vec3.squaredLength(a) > 0 ? vec3.normalize(a, a) : [0, 1, 0], first);
  }
  return { faceNormals, angles };
}
