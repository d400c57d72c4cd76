import { vec3 } from "gl-matrix";
import type { MorphTarget, Primitive } from "./model.ts";

/** A vertex stream with one entry for each index. */
export function deindex<Stream extends Float32Array | Uint16Array>(
  stream: Stream,
  width: number,
  indices: Uint32Array,
): Stream {
  const corners = new (stream.constructor as new (length: number) => Stream)(
    indices.length * width,
  );
  for (let corner = 0; corner < indices.length; corner++) {
    for (let at = 0; at < width; at++) {
      corners[corner * width + at] = stream[indices[corner] * width + at];
    }
  }
  return corners;
}

const edge = vec3.create();

/** The normal of the triangle that starts at `at`, as long as twice its area. */
function areaNormal(out: vec3, corners: Float32Array, at: number): vec3 {
  for (let axis = 0; axis < 3; axis++) {
    out[axis] = corners[at + 3 + axis] - corners[at + axis];
    edge[axis] = corners[at + 6 + axis] - corners[at + axis];
  }
  return vec3.cross(out, out, edge);
}

/** A stream in which each triangle's three corners share one vector. */
function perFace(length: number, vectorAt: (at: number) => vec3): Float32Array {
  const stream = new Float32Array(length);
  for (let at = 0; at + 9 <= length; at += 9) {
    const vector = vectorAt(at);
    for (let offset = 0; offset < 9; offset++) stream[at + offset] = vector[offset % 3];
  }
  return stream;
}

function faceNormals(corners: Float32Array): Float32Array {
  const normal = vec3.create();
  return perFace(corners.length, (at) => vec3.normalize(normal, areaNormal(normal, corners, at)));
}

/**
 * A target that turns the faces' normals as it moves their corners. A change is in proportion to
 * the face's area, which makes it right at every weight if the corners move in one direction.
 */
function flatTarget(corners: Float32Array, positions: Float32Array): MorphTarget {
  const moved = corners.map((value, at) => value + positions[at]);
  const [before, after] = [vec3.create(), vec3.create()];
  const normals = perFace(corners.length, (at) => {
    const area = vec3.length(areaNormal(before, corners, at));
    vec3.subtract(after, areaNormal(after, moved, at), before);
    const change = vec3.length(after);
    // The second term bounds the change of a face that starts with almost no area.
    return vec3.scale(after, after, change > 0 ? 1 / Math.max(area, change * 1e-6) : 0);
  });
  return { positions, normals };
}

/** Gives triangles that have no normals those of their faces, as glTF asks. */
export function withNormals(primitive: Primitive): Primitive {
  if (primitive.normals || primitive.mode !== "triangles") return primitive;
  const { indices, colors, joints, weights } = primitive;
  const positions = deindex(primitive.positions, 3, indices);
  return {
    mode: primitive.mode,
    material: primitive.material,
    indices: indices.map((_, corner) => corner),
    positions,
    normals: faceNormals(positions),
    uvs: primitive.uvs.map((set) => deindex(set, 2, indices)),
    colors: colors && deindex(colors, 4, indices),
    joints: joints && deindex(joints, 4, indices),
    weights: weights && deindex(weights, 4, indices),
    targets: primitive.targets.map((target) =>
      target.positions ? flatTarget(positions, deindex(target.positions, 3, indices)) : {},
    ),
  };
}
