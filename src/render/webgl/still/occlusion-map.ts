import { mat4 } from "gl-matrix";
import type { Box } from "../../../core/box.ts";
import type { View } from "../../../world/camera/view.ts";

const WIDTH = 256;
export const HEIGHT = 192;

const matrix = new Float64Array(16);
/** Each is a column, a row and a depth. Depths are those of clip space, which grow with distance. */
const points = new Float64Array(9);

/** Gives false for a point that the near plane cuts off. */
function project(to: number, m: Float64Array, x: number, y: number, z: number): boolean {
  const w = m[3] * x + m[7] * y + m[11] * z + m[15];
  points[to] = (((m[0] * x + m[4] * y + m[8] * z + m[12]) / w + 1) * WIDTH) / 2;
  points[to + 1] = (((m[1] * x + m[5] * y + m[9] * z + m[13]) / w + 1) * HEIGHT) / 2;
  return (points[to + 2] = m[2] * x + m[6] * y + m[10] * z + m[14]) > -w;
}

/** A small picture, drawn on the CPU, of the depths behind which nothing shows. */
export class OcclusionMap {
  private readonly depths = new Float32Array(WIDTH * HEIGHT);
  private readonly toClip = new Float64Array(16);

  clear({ projection, view }: View): void {
    this.depths.fill(Infinity);
    mat4.multiply(this.toClip, projection, view);
  }

  /** `corners` holds nine numbers for each triangle, of which the first `count` are drawn. */
  draw(corners: Float32Array, count: number, toWorld: Float64Array, doubleSided: boolean): void {
    const front = mat4.determinant(toWorld);
    mat4.multiply(matrix, this.toClip, toWorld);
    for (let at = 0; at < 9 * count; at += 9) {
      let to = 0;
      while (
        to < 9 &&
        project(to, matrix, corners[at + to], corners[at + to + 1], corners[at + to + 2])
      )
        to += 3;
      if (to < 9) continue;
      const area =
        (points[3] - points[0]) * (points[7] - points[1]) -
        (points[6] - points[0]) * (points[4] - points[1]);
      if (doubleSided || area * front > 0) this.fillTriangle();
    }
  }

  /** Whether all the texels around a box's outline have something in front of it. */
  hides(box: Box): boolean {
    let left = Infinity;
    let bottom = Infinity;
    let right = -Infinity;
    let top = -Infinity;
    let nearest = Infinity;
    for (let corner = 0; corner < 8; corner++) {
      const x = box[corner & 1 ? 3 : 0];
      if (!project(0, this.toClip, x, box[corner & 2 ? 4 : 1], box[corner & 4 ? 5 : 2]))
        return false;
      left = Math.min(left, points[0]);
      right = Math.max(right, points[0]);
      bottom = Math.min(bottom, points[1]);
      top = Math.max(top, points[1]);
      nearest = Math.min(nearest, points[2]);
    }
    // Allows for rounding, so that nothing hides what lies on it.
    nearest -= 1e-4 * Math.abs(nearest);
    const { depths } = this;
    const first = Math.max(Math.floor(left - 0.5), 0);
    const last = Math.min(Math.ceil(right), WIDTH - 1);
    const lowest = Math.max(Math.floor(bottom - 0.5), 0);
    for (let row = Math.min(Math.ceil(top), HEIGHT - 1); row >= lowest; row--) {
      for (let at = row * WIDTH + first, end = row * WIDTH + last; at <= end; at++)
        if (depths[at] >= nearest) return false;
    }
    return true;
  }

  /** Gives the depth of the farthest of `points` to each texel whose centre is among them. */
  private fillTriangle(): void {
    const { depths } = this;
    const depth = Math.max(points[2], points[5], points[8]);
    const top = Math.min(Math.max(points[1], points[4], points[7]), HEIGHT);
    const bottom = Math.max(Math.min(points[1], points[4], points[7]), 0);
    for (let y = Math.round(bottom) + 0.5; y < top; y++) {
      let left = Infinity;
      let right = -Infinity;
      for (let from = 6, to = 0; to < 9; from = to, to += 3) {
        const along = (y - points[from + 1]) / (points[to + 1] - points[from + 1]);
        if (!(along >= 0 && along <= 1)) continue;
        const x = points[from] + along * (points[to] - points[from]);
        left = Math.min(left, x);
        right = Math.max(right, x);
      }
      const row = (y - 0.5) * WIDTH;
      const end = (row + Math.min(Math.max(right, 0), WIDTH) + 0.5) | 0;
      for (let at = (row + Math.min(Math.max(left, 0), WIDTH) + 0.5) | 0; at < end; at++)
        if (depth < depths[at]) depths[at] = depth;
    }
  }
}
