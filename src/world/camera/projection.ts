import { type ReadonlyVec3, vec3 } from "gl-matrix";
import type { Ray } from "../queries/ray.ts";
import type { View } from "./view.ts";

/**
 * A world point's x and y on the picture, from -1 to 1, and how far it is in front of the camera.
 */
export function project(
  out: vec3,
  { view, projection, orthographic }: View,
  point: ReadonlyVec3,
): vec3 {
  vec3.transformMat4(out, point, view);
  const depth = -out[2];
  const shrink = orthographic ? 1 : depth;
  return vec3.set(out, (out[0] * projection[0]) / shrink, (out[1] * projection[5]) / shrink, depth);
}

/** The ray from the camera through a point of the picture, given from -1 to 1. */
export function rayThrough(
  ray: Ray,
  { view, projection, orthographic, position }: View,
  x: number,
  y: number,
): Ray {
  for (let axis = 0; axis < 3; axis++) {
    const across = (view[axis * 4] * x) / projection[0] + (view[axis * 4 + 1] * y) / projection[5];
    ray.origin[axis] = position[axis] + (orthographic ? across : 0);
    ray.direction[axis] = (orthographic ? 0 : across) - view[axis * 4 + 2];
  }
  vec3.normalize(ray.direction, ray.direction);
  return ray;
}
