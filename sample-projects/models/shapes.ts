import { mat4, quat, vec3 } from "gl-matrix";
import { ease, range, TAU } from "./curves.ts";
import type { Paint } from "./paint.ts";

export type Triple = readonly [number, number, number];
/** How much each bone moves a vertex. */
export type Weights = Readonly<Record<string, number>>;

export interface Vertex {
  readonly position: Triple;
  readonly uv: readonly [number, number];
  readonly weights: Weights;
}

export interface MeshData {
  readonly vertices: readonly Vertex[];
  readonly triangles: readonly Triple[];
  readonly paint: Paint;
}

export type Grid = readonly [columns: number, rows: number];

export const triple = (vector: ArrayLike<number>): Triple => [vector[0], vector[1], vector[2]];

const mapVertices = (shape: MeshData, change: (vertex: Vertex) => Partial<Vertex>): MeshData => ({
  ...shape,
  vertices: shape.vertices.map((vertex) => ({ ...vertex, ...change(vertex) })),
});

/** A sheet of quads. Seen from outside, u runs to the right and v down. */
export function sheet(
  paint: Paint,
  [columns, rows]: Grid,
  at: (u: number, v: number) => Triple,
): MeshData {
  const vertices = range(rows + 1).flatMap((row) =>
    range(columns + 1).map((column): Vertex => {
      const uv = [column / columns, row / rows] as const;
      return { position: at(...uv), uv, weights: {} };
    }),
  );
  const triangles = range(rows * columns).flatMap((quad): Triple[] => {
    const top = quad + Math.floor(quad / columns);
    const bottom = top + columns + 1;
    return [
      [top, bottom, top + 1],
      [top + 1, bottom, bottom + 1],
    ];
  });
  const hasArea = (corners: Triple): boolean => vec3.length(areaNormal(vertices, corners)) > 1e-8;
  return { vertices, triangles: triangles.filter(hasArea), paint };
}

export type Ring = readonly [y: number, halfWidth: number, halfDepth?: number, z?: number];

/** A skin over level rings, given from the top down. The paint's middle faces +Z; v follows y. */
export function loft(paint: Paint, sides: number, rings: readonly Ring[]): MeshData {
  const shape = sheet(paint, [sides, rings.length - 1], (u, v) => {
    const [y, width, depth = width, z = 0] = rings[Math.round(v * (rings.length - 1))];
    return [-width * Math.sin(TAU * u), y, z - depth * Math.cos(TAU * u)];
  });
  const heights = rings.map(([y]) => y);
  const [top, bottom] = [Math.max(...heights), Math.min(...heights)];
  return mapVertices(shape, ({ position, uv }) => ({
    uv: [uv[0], (top - position[1]) / (top - bottom)],
  }));
}

export function ball(paint: Paint, [sides, rows]: Grid, [x, y, z]: Triple): MeshData {
  const rings = range(rows + 1).map((row): Ring => {
    const angle = (Math.PI * row) / rows;
    return [y * Math.cos(angle), x * Math.sin(angle), z * Math.sin(angle)];
  });
  return loft(paint, sides, rings);
}

/** Spends more of the paint on the front, where the details are: `zoom` times as much. */
export const favourFront = (shape: MeshData, zoom: number): MeshData =>
  mapVertices(shape, ({ uv: [u, v] }) => {
    const side = 2 * u - 1;
    return { uv: [0.5 + (0.5 * zoom * side) / (1 + (zoom - 1) * Math.abs(side)), v] };
  });

export const warp = (shape: MeshData, move: (position: Triple) => Triple): MeshData =>
  mapVertices(shape, ({ position }) => ({ position: move(position) }));

/** Turns a shape, in degrees about X, then Y, then Z, and moves it. */
export function place(shape: MeshData, at: Triple, turn: Triple = [0, 0, 0]): MeshData {
  const rotation = quat.fromEuler(quat.create(), ...turn);
  const matrix = mat4.fromRotationTranslation(mat4.create(), rotation, at);
  return warp(shape, (position) => triple(vec3.transformMat4(vec3.create(), position, matrix)));
}

/** A shape of the left side, and its mirror image on the right side's bones. */
export function bothSides(left: MeshData): MeshData[] {
  const right = mapVertices(left, ({ position: [x, y, z], weights }) => ({
    position: [-x, y, z],
    weights: Object.fromEntries(
      Object.entries(weights).map(([bone, weight]) => [bone.replace("Left", "Right"), weight]),
    ),
  }));
  return [left, { ...right, triangles: left.triangles.map(([a, b, c]) => [a, c, b]) }];
}

export const bind = (shape: MeshData, to: string | ((position: Triple) => Weights)): MeshData =>
  mapVertices(shape, ({ position }) => ({
    weights: typeof to === "string" ? { [to]: 1 } : to(position),
  }));

/** Weights down a chain: each bone takes over at a height, blending for `reach` on either side. */
export function chain(
  first: string,
  ...links: (readonly [bone: string, y: number, reach: number])[]
): (position: Triple) => Weights {
  return ([, height]) => {
    const weights: Record<string, number> = { [first]: 1 };
    for (const [bone, y, reach] of links) {
      const share = ease(y + reach, y - reach, height);
      for (const above in weights) weights[above] *= 1 - share;
      weights[bone] = share;
    }
    return weights;
  };
}

function areaNormal(vertices: readonly Vertex[], corners: Triple): vec3 {
  const [a, b, c] = corners.map((index) => vertices[index].position);
  const edge = (to: Triple): vec3 => vec3.subtract(vec3.create(), to, a);
  return vec3.cross(vec3.create(), edge(b), edge(c));
}

/** Normals that are smooth across seams and poles, or else those of each vertex's own triangles. */
export function normalsOf({ vertices, triangles }: MeshData, smooth: boolean): Triple[] {
  const shared = new Map<string | number, vec3>();
  const sums = vertices.map(({ position }, index) => {
    const key = smooth ? position.map((value) => Math.round(value * 9973)).join() : index;
    if (!shared.has(key)) shared.set(key, vec3.fromValues(0, 1e-12, 0));
    return shared.get(key)!;
  });
  for (const corners of triangles) {
    const normal = areaNormal(vertices, corners);
    for (const index of corners) vec3.add(sums[index], sums[index], normal);
  }
  return sums.map((sum) => triple(vec3.normalize(vec3.create(), sum)));
}

/** Gives each triangle vertices of its own, so that it can be shaded flat. */
export const faceted = ({ vertices, triangles, paint }: MeshData): MeshData => ({
  vertices: triangles.flat().map((index) => vertices[index]),
  triangles: triangles.map((_, i) => [3 * i, 3 * i + 1, 3 * i + 2]),
  paint,
});
