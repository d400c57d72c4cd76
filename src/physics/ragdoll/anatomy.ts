// What a ragdoll's parts weigh, and how far their joints go. Angles are in degrees.

/** A knee or an elbow. */
export interface HingeLimits {
  readonly min: number;
  readonly max: number;
  /** 1 if it bends to the front, and -1 if to the back. */
  readonly way: number;
}

/** A ball joint, whose bone stays within an oval cone. */
export interface ConeLimits {
  /** The cone's middle, by how far it points outwards, upwards and forwards. */
  readonly middle: readonly [number, number, number];
  /** From the middle to the edge: forwards or backwards, and across that. */
  readonly swing: readonly [number, number];
  readonly twist: number;
}

export interface Segment {
  /** In hundredths of a whole human. Small parts have more than in life, which steadies them. */
  readonly mass: number;
  /** Where it points in a T pose: outwards, upwards and forwards. */
  readonly along: readonly [number, number, number];
  /** How fast its tip swings forwards as the figure goes limp, where 1 is a pendulum of its size. */
  readonly slump?: number;
  readonly limits: HingeLimits | ConeLimits;
}

const [OUT, UP, DOWN] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, -1, 0],
] as const;

export const TRUNK: Segment = {
  mass: 14,
  along: UP,
  slump: 0.3,
  limits: { middle: [0, 1, 0.18], swing: [25, 18], twist: 20 },
};

export const HEAD: Segment = {
  mass: 8,
  along: UP,
  limits: { middle: [0, 1, 0.09], swing: [45, 35], twist: 55 },
};

/** A hand is part of its forearm. */
export const LIMB_SEGMENTS = {
  UpperArm: {
    mass: 4,
    along: OUT,
    limits: { middle: [0.8, -0.3, 0.5], swing: [85, 100], twist: 60 },
  },
  LowerArm: { mass: 3, along: OUT, limits: { min: 0, max: 140, way: 1 } },
  UpperLeg: {
    mass: 10,
    along: DOWN,
    slump: 1.5,
    limits: { middle: [0.2, -1, 0.85], swing: [65, 35], twist: 30 },
  },
  // A knee that could lock straight would leave the figure standing.
  LowerLeg: { mass: 5, along: DOWN, slump: -1.5, limits: { min: 4, max: 140, way: -1 } },
  Foot: { mass: 3, along: DOWN, limits: { middle: [0, -1, -0.18], swing: [35, 15], twist: 12 } },
} as const satisfies Record<string, Segment>;
