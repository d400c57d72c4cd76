import { DEGREE, lerp } from "./curves.ts";
import type { Paint } from "./paint.ts";
import { type Grid, type MeshData, sheet, type Triple } from "./shapes.ts";

/** A point at degrees around from the nose and up from the middle, lifted off the skin. */
export type Skull = (around: number, up: number, lift?: number) => Triple;

/** An egg with full cheeks. */
export function skull(height: number, [width, tall, depth]: Triple): Skull {
  return (around, up, lift = 0) => {
    const rise = Math.sin(up * DEGREE);
    const girth = Math.cos(up * DEGREE) * (1 + 0.16 * Math.min(0, rise) ** 2);
    return [
      (width + lift) * girth * Math.sin(around * DEGREE),
      height + (tall + lift) * rise,
      (depth + lift) * girth * Math.cos(around * DEGREE),
    ];
  };
}

/** The skin. The face gets more of the vertices and of the paint than the back does. */
export const skin = (on: Skull, paint: Paint, grid: Grid): MeshData =>
  sheet(paint, grid, (u, v) => {
    const side = 2 * u - 1;
    return on(120 * side + 60 * side ** 3, lerp(90, -90, v));
  });

export interface Feature {
  readonly around: number;
  readonly halfWidth: number;
  readonly lift: number;
  /** The upper and lower edge in degrees, for x from -1 to 1. */
  edges(x: number): readonly [number, number];
}

/** An eye, a brow or a mouth, lying on the skin. The paint is not bent by its outline. */
export function feature(on: Skull, paint: Paint, grid: Grid, outline: Feature): MeshData {
  const flat = sheet(paint, grid, (u, v) => {
    const x = -Math.cos(Math.PI * u);
    return [x, lerp(...outline.edges(x), v), 0];
  });
  const heights = flat.vertices.map(({ position }) => position[1]);
  const [top, bottom] = [Math.max(...heights), Math.min(...heights)];
  const vertices = flat.vertices.map(({ position: [x, up], weights }) => ({
    position: on(outline.around + x * outline.halfWidth, up, outline.lift),
    uv: [(x + 1) / 2, (top - up) / (top - bottom)] as const,
    weights,
  }));
  return { ...flat, vertices };
}

/** The height of a circle of radius 1. */
export const round = (x: number): number => Math.sqrt(Math.max(0, 1 - x * x));
