import { memoize } from "../../core/memoize.ts";
import type { BlendPoint, Playable } from "../clip/bound-clip.ts";

/** Twice the triangle's area, and negative if it winds clockwise. */
const areaOf = (a: BlendPoint, b: BlendPoint, c: BlendPoint): number =>
  (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);

/**
 * The Delaunay triangles of a 2D blend, as three positions in its `points` each. Points that all lie
 * on a line give its segments, as triangles of no area. A blend has few points, so each three are tried.
 */
const trianglesOf = memoize(({ points }: Playable): number[] => {
  const squares = points.map(({ x, y }) => (x - points[0].x) ** 2 + (y - points[0].y) ** 2);
  const size = Math.max(...squares);
  // Delaunay triangles are the underside of the points lifted onto a paraboloid. The small uneven
  // term picks one diagonal where four points lie on a circle, as a square's corners do.
  const heights = squares.map((square, index) => square / size + 1e-9 * Math.sin(index * index));
  const triangles: number[] = [];
  points.forEach((a, i) => {
    for (let j = i + 1; j < points.length; j++) {
      for (let k = j + 1; k < points.length; k++) {
        const [b, c] = [points[j], points[k]];
        const area = areaOf(a, b, c);
        const isBelow = (point: BlendPoint, index: number): boolean => {
          const plane =
            heights[i] * areaOf(point, b, c) +
            heights[j] * areaOf(a, point, c) +
            heights[k] * areaOf(a, b, point);
          return heights[index] < plane / area - 1e-13;
        };
        if (Math.abs(area) > size * 1e-9 && !points.some(isBelow)) triangles.push(i, j, k);
      }
    }
  });
  if (triangles.length > 0) return triangles;
  return points.flatMap((_, index) => [Math.max(index - 1, 0), index, index]);
});

/** A place in a 2D blend, as a mix of up to three of its points. */
export class BlendPlace {
  x = 0;
  y = 0;
  readonly corners = new Int32Array(3);
  readonly weights = new Float64Array(3);

  /** Sets the corners and their weights. A place outside the triangles moves to the nearest edge. */
  locate(blend: Playable): void {
    const { x, y, corners, weights } = this;
    const { points } = blend;
    const triangles = trianglesOf(blend);
    let nearest = Infinity;
    for (let first = 0; first < triangles.length; first += 3) {
      for (let side = 0; side < 3; side++) {
        const i = triangles[first + side];
        const j = triangles[first + ((side + 1) % 3)];
        const k = triangles[first + ((side + 2) % 3)];
        const from = points[i];
        const edgeX = points[j].x - from.x;
        const edgeY = points[j].y - from.y;
        const otherX = points[k].x - from.x;
        const otherY = points[k].y - from.y;
        const area = edgeX * otherY - otherX * edgeY;
        let along = ((x - from.x) * otherY - otherX * (y - from.y)) / area;
        let across = (edgeX * (y - from.y) - (x - from.x) * edgeY) / area;
        const isInside = along >= 0 && across >= 0 && along + across <= 1;
        if (!isInside) {
          along = ((x - from.x) * edgeX + (y - from.y) * edgeY) / (edgeX * edgeX + edgeY * edgeY);
          along = along > 0 ? Math.min(along, 1) : 0;
          across = 0;
        }
        const foundX = isInside ? x : from.x + edgeX * along;
        const foundY = isInside ? y : from.y + edgeY * along;
        const distance = (foundX - x) ** 2 + (foundY - y) ** 2;
        if (distance >= nearest) continue;
        nearest = distance;
        this.x = foundX;
        this.y = foundY;
        corners[0] = i;
        corners[1] = j;
        corners[2] = k;
        weights[0] = 1 - along - across;
        weights[1] = along;
        weights[2] = across;
        if (isInside) return;
      }
    }
  }
}
