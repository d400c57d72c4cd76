import { type ReadonlyMat4, vec3 } from "gl-matrix";
import type { Box } from "../../core/box.ts";
import { newVector, transformDirection } from "../actor/transform.ts";

/** Lets a ray through a shared edge hit in spite of rounding. */
const SLACK = 1e-7;
/** Covers that, and the rounding of posed vertices. */
const BOX_SLACK = 1e-6;
/** Gives a box some thickness even where all its numbers are 0. */
const TINY = 1e-30;

/** Distances are in lengths of `direction`, so they mean the same in every space. */
export class Ray {
  readonly origin = newVector();
  readonly direction = newVector();
  /** Of the last triangle that was met: the share of each corner, and whether it was the front. */
  readonly shares = newVector();
  metFront = false;
  /** One over `direction`. Only `setMoved` keeps it up to date. */
  private readonly slowness = new Float64Array(3);

  /** Becomes another ray, moved by a matrix if there is one. */
  setMoved(ray: Ray, matrix?: ReadonlyMat4): this {
    const { origin, direction, slowness } = this;
    if (matrix) {
      vec3.transformMat4(origin, ray.origin, matrix);
      transformDirection(direction, ray.direction, matrix);
    } else {
      vec3.copy(origin, ray.origin);
      vec3.copy(direction, ray.direction);
    }
    vec3.inverse(slowness, direction);
    return this;
  }

  /**
   * Where it enters a box that is a little larger, which may be behind its origin. Infinity if it is
   * never inside.
   */
  distanceToBox(box: Box): number {
    const { origin, slowness } = this;
    let enter = -Infinity;
    let leave = Infinity;
    for (let axis = 0; axis < 3; axis++) {
      const least = box[axis];
      const greatest = box[axis + 3];
      const size = Math.abs(least) + Math.abs(greatest) + Math.abs(origin[axis]);
      const slack = BOX_SLACK * size + TINY;
      const toLeast = (least - slack - origin[axis]) * slowness[axis];
      const toGreatest = (greatest + slack - origin[axis]) * slowness[axis];
      // An empty box, or a ray that has overflowed, gives NaN, which stays and counts as a miss.
      enter = Math.max(enter, Math.min(toLeast, toGreatest));
      leave = Math.min(leave, Math.max(toLeast, toGreatest));
    }
    return enter <= leave && leave >= 0 ? enter : Infinity;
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
