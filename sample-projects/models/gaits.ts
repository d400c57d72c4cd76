import { curve, ease, type Key, lerp, wave } from "./curves.ts";
import { type PoseCurve, STAND } from "./motion.ts";
import type { Pose } from "./pose.ts";

/** What one foot does in a cycle that starts as it lands. */
interface Stride {
  /** The ground that a cycle covers. */
  readonly length: number;
  /** The share of the cycle that the foot is on the ground. */
  readonly planted: number;
  readonly landsAt: number;
  /** Above 1, the foot stays behind for longer before it swings through. */
  readonly trail: number;
  readonly lift: readonly Key[];
  readonly toeDown: readonly Key[];
}

function step(stride: Stride, cycle: number): Pose["LeftFoot"] {
  const phase = cycle % 1;
  const { length, planted, landsAt } = stride;
  // The foot always moves back with the ground, and wins a whole stride back while in the air.
  const air = Math.max(0, (phase - planted) / (1 - planted));
  const swing = ease(0, 1, air ** stride.trail);
  const forward = landsAt + length * (lerp(swing, air, 0.3) - phase);
  return [-0.005, curve(stride.lift, phase), forward, curve(stride.toeDown, phase), 4];
}

const feet = (stride: Stride, phase: number): Pick<Pose, "LeftFoot" | "RightFoot"> => ({
  LeftFoot: step(stride, phase),
  RightFoot: step(stride, phase + 0.5),
});

// prettier-ignore
const WALKING: Stride = {
  length: 0.96,
  planted: 0.55,
  trail: 1,
  landsAt: 0.22,
  lift: [[0.55, 0], [0.72, 0.055], [0.9, 0.035], [1, 0]],
  toeDown: [[0, -22], [0.11, 0], [0.32, 0], [0.6, 46], [0.82, 6], [1, -22]],
};

// prettier-ignore
const RUNNING: Stride = {
  length: 2.4,
  planted: 0.25,
  trail: 1.25,
  landsAt: 0.22,
  lift: [[0.25, 0], [0.36, 0.15], [0.54, 0.22], [0.74, 0.17], [0.9, 0.11], [1, 0]],
  toeDown: [[0, -12], [0.06, 0], [0.11, 0], [0.25, 52], [0.48, 108], [0.74, 40], [0.94, -16], [1, -12]],
};

export const walk: PoseCurve = {
  seconds: 0.8,
  at(phase) {
    const arm = (peak: number): Pose["LeftArm"] => {
      const trailing = wave(phase, peak + 0.08);
      return [30 * wave(phase, peak) - 3, 19, 8, 28 + 15 * trailing, 10 + 8 * trailing, 0];
    };
    const twist = wave(phase);
    const sway = wave(phase, 0.27);
    return {
      ...feet(WALKING, phase),
      shift: [0.014 * sway, -0.031 - 0.021 * wave(2 * phase, 0.06), 0],
      hips: [2, -8 * twist, 3 * sway],
      back: [2 + 1.5 * wave(2 * phase, 0.2), 16 * wave(phase, 0.02), -5 * sway],
      head: [-4 + 2 * wave(2 * phase, 0.36), -7 * twist, 3 * wave(phase, 0.36)],
      LeftArm: arm(0.53),
      RightArm: arm(0.03),
      scarf: [20 + 6 * wave(2 * phase), 10 * sway, 12 * wave(2 * phase, 0.25), -14 * twist],
      face: STAND.face,
    };
  },
};

export const run: PoseCurve = {
  seconds: 0.6,
  at(phase) {
    const arm = (peak: number): Pose["LeftArm"] => {
      const trailing = wave(phase, peak + 0.06);
      return [50 * wave(phase, peak) - 8, 24, 12, 72 + 18 * trailing, 18 + 28 * trailing, 0];
    };
    const twist = wave(phase, -0.1);
    const sway = wave(phase, 0.14);
    return {
      ...feet(RUNNING, phase),
      shift: [0.01 * sway, -0.04 - 0.04 * wave(2 * phase, 0.22), 0.02],
      hips: [11, -11 * twist, 3 * sway],
      back: [7 + 3 * wave(2 * phase, 0.35), 27 * wave(phase, -0.08), -4 * sway],
      head: [-15 + 3 * wave(2 * phase, 0.5), -13 * twist, 2 * sway],
      LeftArm: arm(0.42),
      RightArm: arm(-0.08),
      scarf: [56 + 12 * wave(2 * phase), 12 * sway, 26 * wave(2 * phase, 0.25), -18 * twist],
      face: STAND.face,
    };
  },
};

/** The walk, with the body travelling over the ground. */
export const walkForward: PoseCurve = {
  seconds: walk.seconds,
  at(phase) {
    const pose = walk.at(phase);
    const ahead = <List extends readonly number[]>(values: List): List =>
      Object.assign([...values], { 2: values[2] + WALKING.length * phase }) as unknown as List;
    const { shift, LeftFoot, RightFoot } = pose;
    return { ...pose, shift: ahead(shift), LeftFoot: ahead(LeftFoot), RightFoot: ahead(RightFoot) };
  },
};

// prettier-ignore
const BLINK: Key[] = [[29 / 48, 0], [30 / 48, 1], [31 / 48, 1], [33 / 48, 0]];

export const idle: PoseCurve = {
  seconds: 3,
  at(phase) {
    const breath = (lag: number): number => wave(2 * phase, 0.25 + lag);
    const sway = wave(phase, 0.25);
    const arm = ([forward, out, twist, elbow, wrist]: Pose["LeftArm"]): Pose["LeftArm"] => [
      forward + 2 * breath(0.2),
      out + 2.5 * breath(0.1),
      twist,
      elbow + 4 * breath(0.3),
      wrist,
      0,
    ];
    return {
      ...STAND,
      shift: [0.012 * sway, -0.016 + 0.008 * breath(0), 0],
      hips: [0, 2 * sway, 1.5 * sway],
      back: [-2.5 * breath(0.08), 0, -3 * sway],
      head: [-1 + 2 * breath(0.25), 7 * wave(phase, 0.3), 3 * wave(phase, 0.4)],
      LeftArm: arm(STAND.LeftArm),
      RightArm: arm(STAND.RightArm),
      scarf: [8 + 4 * breath(0.3), 6 * sway, 6 * breath(0.5), 8 * wave(phase, 0.45)],
      face: [0, curve(BLINK, phase)],
    };
  },
};
