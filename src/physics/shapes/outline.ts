import { vec3 } from "gl-matrix";

/** Two triangles lie in one plane if their normals' dot product is above this. */
const SAME_PLANE = 0.9999;
const CIRCLE_SEGMENTS = 16;

/**
 * The edges of some triangles, six numbers each, once each. An edge inside a flat face is left out,
 * so a box has twelve.
 */
export function outlineOf(corners: Float32Array): Float32Array {
  const count = corners.length / 3;
  const point = (corner: number): Float32Array => corners.subarray(corner * 3, corner * 3 + 3);
  const next = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
  const firstAtPlace = new Map<string, number>();
  const welded = Array.from({ length: count }, (_, corner) => {
    const place = point(corner).join();
    return firstAtPlace.get(place) ?? (firstAtPlace.set(place, corner), corner);
  });
  const edges = new Map<number, { corner: number; normal: vec3; isInside?: boolean }>();
  for (let first = 0; first < count; first += 3) {
    const [a, b, c] = [point(first), point(first + 1), point(first + 2)];
    const normal = vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a));
    if (vec3.length(vec3.normalize(normal, normal)) === 0) continue;
    for (let corner = first; corner < first + 3; corner++) {
      const [from, to] = [welded[corner], welded[next(corner)]];
      const key = Math.min(from, to) * count + Math.max(from, to);
      const edge = edges.get(key);
      if (!edge) edges.set(key, { corner, normal });
      else edge.isInside = edge.isInside !== false && vec3.dot(edge.normal, normal) > SAME_PLANE;
    }
  }
  const kept = [...edges.values()].filter(({ isInside }) => !isInside);
  const outline = new Float32Array(kept.length * 6);
  kept.forEach(({ corner }, index) => {
    outline.set(point(corner), index * 6);
    outline.set(point(next(corner)), index * 6 + 3);
  });
  return outline;
}

/** Two upright loops and two rings, since all of a capsule's triangles would hide what is in it. */
export function capsuleOutline(radius: number, halfCylinder: number): Float32Array {
  const numbers: number[] = [];
  const onCircle = (step: number): number[] => {
    const angle = (step / CIRCLE_SEGMENTS) * 2 * Math.PI;
    return [Math.cos(angle) * radius, Math.sin(angle) * radius];
  };
  for (const end of [halfCylinder, -halfCylinder]) {
    for (let step = 0; step < CIRCLE_SEGMENTS; step++) {
      const [[a, b], [c, d]] = [onCircle(step), onCircle(step + 1)];
      numbers.push(a, end, b, c, end, d);
    }
  }
  for (let step = 0; step < CIRCLE_SEGMENTS; step++) {
    const [[a, b], [c, d]] = [onCircle(step), onCircle(step + 1)];
    const end = step < CIRCLE_SEGMENTS / 2 ? halfCylinder : -halfCylinder;
    numbers.push(a, b + end, 0, c, d + end, 0, 0, b + end, a, 0, d + end, c);
    if (step % (CIRCLE_SEGMENTS / 4) === 0) numbers.push(a, halfCylinder, b, a, -halfCylinder, b);
  }
  return Float32Array.from(numbers);
}
