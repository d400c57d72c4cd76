import earcut from "earcut";
import type { Budget } from "../limits.ts";

/** As much of a mesh as it takes to cut it up. */
interface Outlines {
  readonly points: Float32Array;
  readonly corners: Int32Array;
  readonly starts: Int32Array;
  readonly isMirrored?: boolean;
}

/** Twice a face's area, along its normal. This is Newell's method, which suits any shape. */
export function faceNormal(
  out: number[],
  { points, corners, starts }: Outlines,
  face: number,
): void {
  out[0] = out[1] = out[2] = 0;
  const end = starts[face + 1];
  for (let corner = starts[face], before = end - 1; corner < end; before = corner++) {
    const a = corners[before] * 3;
    const b = corners[corner] * 3;
    out[0] += (points[a + 1] - points[b + 1]) * (points[a + 2] + points[b + 2]);
    out[1] += (points[a + 2] - points[b + 2]) * (points[a] + points[b]);
    out[2] += (points[a] - points[b]) * (points[a + 1] + points[b + 1]);
  }
}

/** Cuts faces of any shape into triangles that face the same way. */
export class Triangulator {
  private readonly normal = [0, 0, 0];
  /** The face as seen along its normal: two numbers a corner, running anticlockwise. */
  private readonly flat: number[] = [];

  constructor(
    private readonly mesh: Outlines,
    private readonly budget: Budget,
  ) {}

  /** Three corners for each triangle. */
  triangulate(faces: readonly number[]): Uint32Array {
    const { starts, isMirrored } = this.mesh;
    let most = 0;
    for (const face of faces) most += Math.max(0, starts[face + 1] - starts[face] - 2) * 3;
    this.budget.spend("indices", most);
    const out = new Uint32Array(most);
    let length = 0;
    const add = (a: number, b: number, c: number): void => {
      out[length++] = a;
      out[length++] = isMirrored ? c : b;
      out[length++] = isMirrored ? b : c;
    };
    for (const face of faces) {
      const first = starts[face];
      const count = starts[face + 1] - first;
      const hub = count > 3 ? this.findHub(face, count) : 0;
      if (hub >= 0) {
        for (let step = 1; step < count - 1; step++) {
          add(first + hub, first + ((hub + step) % count), first + ((hub + step + 1) % count));
        }
        continue;
      }
      // Ear clipping takes time by the square of the corners.
      this.budget.spend("polygonWork", count ** 2);
      const cut = earcut(this.flat);
      for (let at = 0; at < Math.min(cut.length, (count - 2) * 3); at += 3) {
        const [a, b, c] = cut.slice(at, at + 3);
        if (this.turn(a, b, c) >= 0) add(first + a, first + b, first + c);
        else add(first + a, first + c, first + b);
      }
    }
    return length < most ? out.slice(0, length) : out;
  }

  /** A corner from which a fan covers the face, or -1 if the face needs ear clipping. */
  private findHub(face: number, count: number): number {
    this.flatten(face, count);
    if (count === 4) return this.turn(0, 1, 2) < 0 || this.turn(0, 2, 3) < 0 ? 1 : 0;
    for (let corner = 1; corner < count - 1; corner++) {
      if (this.turn(0, corner, corner + 1) < 0) return -1;
    }
    return 0;
  }

  private flatten(face: number, count: number): void {
    const { normal, flat } = this;
    const { points, corners, starts } = this.mesh;
    faceNormal(normal, this.mesh, face);
    let axis = Math.abs(normal[0]) > Math.abs(normal[1]) ? 0 : 1;
    if (Math.abs(normal[2]) > Math.abs(normal[axis])) axis = 2;
    const across = (axis + (normal[axis] < 0 ? 2 : 1)) % 3;
    const up = 3 - axis - across;
    if (flat.length > count * 2) flat.length = count * 2;
    for (let corner = 0; corner < count; corner++) {
      const at = corners[starts[face] + corner] * 3;
      flat[corner * 2] = points[at + across];
      flat[corner * 2 + 1] = points[at + up];
    }
  }

  /** Positive if three corners of the flattened face run anticlockwise. */
  private turn(a: number, b: number, c: number): number {
    const { flat } = this;
    const x = flat[a * 2];
    const y = flat[a * 2 + 1];
    return (flat[b * 2] - x) * (flat[c * 2 + 1] - y) - (flat[b * 2 + 1] - y) * (flat[c * 2] - x);
  }
}
