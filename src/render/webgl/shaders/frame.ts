import { LIGHT_SIZE, MAX_UNIFORM_LIGHTS } from "./punctual-lights.ts";

/** The uniforms of a whole frame, in order, with their sizes in floats. */
const FIELDS = {
  /** Positions are relative to the eye, which keeps them precise far from the origin. */
  toScreen: 16,
  toShadow: 16,
  /** w: 1 for perspective, 0 for orthographic. */
  eye: 4,
  /** The camera's axes. Their w: half the sky's width and height in view, and a point's size. */
  right: 4,
  up: 4,
  back: 4,
  /** w: the width of a shadow texel. */
  toSun: 4,
  /** w: 1 over the shadow map's side. */
  sun: 4,
  /** w: the number of punctual lights. */
  ambient: 4,
  /** sRGB, as are the sky and the outline. */
  fog: 4,
  /** The fog's amount is x * distance + y. */
  fogRamp: 4,
  /** x: the animation clock's seconds. zw: the target's size in pixels. */
  clock: 4,
  skyTop: 4,
  skyHorizon: 4,
  /** What a sky map's light is multiplied by, besides `ambient`. w: its last level. */
  skyScale: 4,
  /** x: the exposure. y: the tone mapping's place in its list. */
  grading: 4,
  /** x: the threshold. y: the strength. */
  bloom: 4,
  /** w: the width at a distance of 1. */
  outline: 4,
  /** xy: where the eye is among the tiles. z: tiles to a unit. */
  tiles: 4,
  /** x: the depth at which the slices of light clusters start. y: 1 over their span. */
  slices: 4,
  lights: MAX_UNIFORM_LIGHTS * LIGHT_SIZE,
};

type Field = keyof typeof FIELDS;

const fields = Object.entries(FIELDS);
const sizeOf = (some: typeof fields): number => some.reduce((sum, [, size]) => sum + size, 0);

export const FRAME_SIZE = sizeOf(fields);
export const FRAME_AT = Object.fromEntries(
  fields.map(([name], position) => [name, sizeOf(fields.slice(0, position))]),
) as Record<Field, number>;

const declare = ([name, size]: [string, number]): string =>
  size === 4 ? `vec4 ${name};` : size === 16 ? `mat4 ${name};` : `vec4 ${name}[${size / 4}];`;

/** What every shader starts with. */
export const PRELUDE = `
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DShadow;
layout(std140) uniform Frame { ${fields.map(declare).join(" ")} };
`;
