import { glMatrix } from "gl-matrix";
import type { Vector3 } from "../../core/math.ts";
import type { SkyMap } from "./sky-map.ts";

// Colours are linear. A light's colour is what a white surface that faces it gives back.

/** The strength of each kind of light at a brightness of 100%. */
export const FULL_SUN = 0.72;
export const FULL_AMBIENT = 0.38;
export const FULL_LAMP = 1.5;

const HAZE: Vector3 = [0.68, 0.82, 0.96];

/** `bones` and `bounds` are debug views. */
export type Effect =
  "shadows" | "toon" | "outlines" | "fog" | "sky" | "ground" | "bloom" | "bones" | "bounds";

export const TONE_MAPPINGS = ["neutral", "filmic", "aces", "none"] as const;
export type ToneMapping = (typeof TONE_MAPPINGS)[number];

/** From degrees: `direction` turns from +Z towards +X, and `height` rises from the horizon. */
export function towardsSun(direction: number, height: number): Vector3 {
  const [around, up] = [direction, height].map(glMatrix.toRadian);
  return [Math.sin(around) * Math.cos(up), Math.sin(up), Math.cos(around) * Math.cos(up)];
}

/** The light that falls on everything, and what surrounds the actors. Vectors are only replaced. */
export class Environment {
  /** Towards the sun, of length 1. */
  sunDirection: Vector3 = towardsSun(45, 40);
  sun: Vector3 = [FULL_SUN, FULL_SUN, FULL_SUN];
  /** The average over all directions: about 1.4 times this from above, and 0.6 from below. */
  ambient: Vector3 = [FULL_AMBIENT, FULL_AMBIENT, FULL_AMBIENT];
  /** An effect's settings are kept while it is off. */
  readonly on: Record<Effect, boolean> = {
    shadows: false,
    toon: false,
    outlines: false,
    fog: false,
    sky: false,
    ground: false,
    bloom: false,
    bones: false,
    bounds: false,
  };
  /** How far from the camera shadows reach. 0: chosen to suit the view. */
  shadowDistance = 0;
  /** The width is in stage units, as for the pen. */
  outlines: { color: Vector3; width: number } = { color: [0.01, 0.01, 0.015], width: 1.5 };
  /** Fog thickens evenly between these distances from the camera. */
  fog: { color: Vector3; near: number; far: number } = { color: HAZE, near: 10, far: 60 };
  sky: { top: Vector3; horizon: Vector3 } = { top: [0.07, 0.28, 0.81], horizon: HAZE };
  /** With one, `sky` is not used, and `ambient` scales the map's light. */
  skyMap: SkyMap | null = null;
  /** Multiplies every colour of the picture. */
  exposure = 1;
  toneMapping: ToneMapping = "neutral";
  /** Light glows where it is above the threshold, for which 1 is white. */
  bloom = { strength: 0.5, threshold: 0.8 };
  /** A `tile` of 0 leaves the ground plain. */
  ground: { color: Vector3; height: number; tile: number } = {
    color: [0.2, 0.43, 0.11],
    height: 0,
    tile: 1,
  };
}
