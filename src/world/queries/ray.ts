import { type ReadonlyMat4, vec3 } from "gl-matrix";
import { newVector, transformDirection } from "../actor/transform.ts";

/** Lets a ray through a shared edge, or along a box's face, hit in spite of rounding. */
const SLACK = 1e-7;

/** Distances are in lengths of `direction`, so they mean the same in every space. */
export class Ray {
  readonly origin = newVector();
  readonly direction = newVector();
  /** Of the last triangle that was met: the share of each corner, and whether it was the front. */
  readonly shares = newVector();
  metFront = false;

  setMoved(ray: Ray, matrix: ReadonlyMat4): this {
    vec3.transformMat4(this.origin, ray.origin, matrix);
    transformDirection(this.direction, ray.direction, matrix);
    return this;
  }

  /** Whether it is inside the box at `at` anywhere before `limit`. */
  meetsBox(boxes: Float64Array, at: number, limit: number): boolean {
    let enter = 0;
    let leave = limit;
    for (let axis = 0; axis < 3; axis++) {
      let least = boxes[at + axis] - this.origin[axis];
      let greatest = boxes[at + axis + 3] - this.origin[axis];
      if (!(least <= greatest)) return false;
      const slack = 10 * SLACK * (Math.abs(least) + Math.abs(greatest));
      least -= slack;
      greatest += slack;
      const speed = this.direction[axis];
      if (speed !== 0) {
        enter = Math.max(enter, (speed > 0 ? least : greatest) / speed);
        leave = Math.min(leave, (speed > 0 ? greatest : least) / speed);
      } else if (least > 0 || greatest < 0) return false;
    }
    return enter <= leave;
  }

  /** The distance to the triangle whose corners start at a, b and c, or -1 (Möller and Trumbore). */
  distanceToTriangle(points: Float32Array, a: number, b: number, c: number): number {
    for (let axis = 0; axis < 3; axis++) {
      toB[axis] = points[b + axis] - points[a + axis];
      toC[axis] = points[c + axis] - points[a + axis];
      toOrigin[axis] = this.origin[axis] - points[a + axis];
    }
    const volume = vec3.dot(toB, vec3.cross(normal, this.direction, toC));
    const u = vec3.dot(toOrigin, normal) / volume;
    if (!(u >= -SLACK && u <= 1 + SLACK)) return -1;
    const v = vec3.dot(this.direction, vec3.cross(normal, toOrigin, toB)) / volume;
    if (!(v >= -SLACK && u + v <= 1 + SLACK)) return -1;
    vec3.set(this.shares, 1 - u - v, u, v);
    this.metFront = volume > 0;
    return vec3.dot(toC, normal) / volume;
  }
}

const [toB, toC, toOrigin, normal] = Array.from({ length: 4 }, newVector);
