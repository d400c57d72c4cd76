/** What one trial is given. Each runs in a frame of its own, so none warms up or litters another. */
export interface Setup {
  readonly modelUrl: string;
  readonly actors: number;
  /** Counts WebGL's draw calls without making them. */
  readonly stubDraws: boolean;
  readonly renderer?: "builtin" | "simple3d";
  readonly simple3DUrl?: string;
  /** One `draw` block for each actor, instead of `draw all actors`. */
  readonly separateDraws?: boolean;
  /** As default quality draws once frames have come late, at full resolution. */
  readonly isLate?: boolean;
  readonly quality?: "auto" | "full";
  readonly bloom?: boolean;
  readonly lights?: { readonly count: number; readonly range: number };
}

export const WIDTH = 480;
export const HEIGHT = 360;
export const FIELD_OF_VIEW = 45;
export const STEP = 1 / 60;

/** A clip that moves the whole body. */
export const chooseClip = (names: readonly string[]): number =>
  Math.max(
    0,
    names.findIndex((name) => /^(run|fly)/i.test(name)),
  );

/** Actors stand in a square, and each is at its own point in the clip. */
export function placeInCrowd(
  index: number,
  count: number,
  size: number,
): { x: number; z: number; phase: number } {
  const side = Math.ceil(Math.sqrt(count));
  const middle = (side - 1) / 2;
  return {
    x: ((index % side) - middle) * size,
    z: (Math.floor(index / side) - middle) * size,
    phase: (index * 0.618034) % 1,
  };
}

/** A camera that looks at the origin and has the whole crowd in view. */
export function crowdCamera(
  count: number,
  size: number,
): { y: number; z: number; near: number; far: number } {
  const span = (Math.ceil(Math.sqrt(count)) + 2) * size;
  return { y: span, z: span * 1.2, near: span / 10, far: span * 10 };
}
