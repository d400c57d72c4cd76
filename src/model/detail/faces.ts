import { vec3 } from "gl-matrix";

/** Four numbers for each triangle: its unit normal, and its area. */
export function facesOf(positions: Float32Array, indices: Uint32Array): Float32Array {
  const faces = new Float32Array((indices.length / 3) * 4);
  const [normal, edge] = [vec3.create(), vec3.create()];
  for (let first = 0, at = 0; first < indices.length; first += 3, at += 4) {
    for (let axis = 0; axis < 3; axis++) {
      const origin = positions[indices[first] * 3 + axis];
      normal[axis] = positions[indices[first + 1] * 3 + axis] - origin;
      edge[axis] = positions[indices[first + 2] * 3 + axis] - origin;
    }
    faces[at + 3] = vec3.length(vec3.cross(normal, normal, edge)) / 2;
    faces.set(vec3.normalize(normal, normal), at);
  }
  return faces;
}

export function areaOf(faces: Float32Array): number {
  let area = 0;
  for (let at = 3; at < faces.length; at += 4) area += faces[at];
  return area;
}
