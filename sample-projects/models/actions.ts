import { keyed, type PoseCurve, STAND } from "./motion.ts";
import { legScale, type Pose } from "./pose.ts";
import type { Proportions } from "./skeleton.ts";

const arms = (...arm: Pose["LeftArm"]): Partial<Pose> => ({ LeftArm: arm, RightArm: arm });
const PLANTED = { LeftFoot: STAND.LeftFoot, RightFoot: STAND.RightFoot };

/** Both feet, straight above where they stand. */
function raised(up: number, toeDown: number): Partial<Pose> {
  const raise = ([out, , forward, , toeOut]: Pose["LeftFoot"]): Pose["LeftFoot"] => [
    out,
    up,
    forward,
    toeDown,
    toeOut,
  ];
  return { LeftFoot: raise(STAND.LeftFoot), RightFoot: raise(STAND.RightFoot) };
}

// One key a line, as on an animator's timing sheet.
// prettier-ignore
export const jump = keyed(
  [0.1, { ...PLANTED, ...arms(-45, 24, 5, 45, -10, 0), shift: [0, -0.14, -0.03], hips: [16, 0, 0], back: [14, 0, 0], head: [-8, 0, 0], face: [0, 0] }],
  [0.19, { ...raised(0, 40), shift: [0, 0.06, 0], hips: [2, 0, 0], back: [-6, 0, 0], scarf: [0, 0, -10, 0] }],
  [0.27, { ...raised(0.2, 50), ...arms(25, 70, 50, 45, 55, 0), shift: [0, 0.25, 0], head: [-14, 0, 0], face: [1, 0] }],
  [0.42, { shift: [0, 0.36, 0], hips: [-2, -8, 0], back: [4, 12, 0], LeftFoot: [0.02, 0.56, 0.2, 10, 8], RightFoot: [0.02, 0.46, -0.24, 65, 8], scarf: [45, 8, -25, 0] }],
  [0.57, { ...raised(0.19, 25), ...arms(5, 88, 45, 25, 50, 0), shift: [0, 0.22, 0], head: [6, 0, 0], face: [1, 0] }],
  [0.66, { ...PLANTED, shift: [0, -0.02, 0], hips: [4, 0, 0], back: [0, 0, 0], scarf: [85, 0, 35, 0] }],
  [0.74, { ...arms(18, 32, 10, 35, 20, 0), shift: [0, -0.15, -0.03], hips: [15, 0, 0], back: [14, 0, 0] }],
  [0.8, { head: [8, 0, 0], scarf: [10, 0, 30, 0] }],
  [0.96, STAND],
);

/** With the left hand, because the right may hold a sword. */
// prettier-ignore
export const wave = keyed(
  [0.14, { shift: [0, -0.03, 0], LeftArm: [10, 35, 30, 70, 0, 0] }],
  [0.36, { shift: [-0.025, -0.012, 0], hips: [0, -4, -2], back: [-3, -4, 9], head: [-4, 8, 7], LeftArm: [0, 108, 85, 52, 0, 14], face: [1, 0] }],
  [0.56, { LeftArm: [0, 100, 85, 8, 0, 14], back: [-3, -4, 6], scarf: [10, -8, 0, -10] }],
  [0.76, { LeftArm: [0, 110, 85, 54, -14, 14], back: [-3, -4, 10] }],
  [0.96, { LeftArm: [0, 100, 85, 8, 14, 14], back: [-3, -4, 6], scarf: [8, 4, 6, 10] }],
  [1.16, { LeftArm: [0, 110, 85, 54, -14, 14], back: [-3, -4, 10] }],
  [1.38, { LeftArm: [0, 98, 85, 14, 14, 14], shift: [-0.025, -0.012, 0], hips: [0, -4, -2], head: [-2, 6, 10], face: [1, 0] }],
  [1.62, { LeftArm: [6, 34, 25, 45, 0, 0], back: [2, 0, -1] }],
  [1.92, STAND],
);

/** A slash from right to left, which passes straight ahead at 0.25 s. The back does the turning. */
// prettier-ignore
export const attack = keyed(
  [0.14, { shift: [-0.02, -0.03, -0.03], hips: [0, -8, 0], back: [-7, -42, -5], head: [2, 36, 3], RightArm: [0, 100, 85, 55, 50, -15], LeftArm: [45, 28, -10, 60, 0, 0] }],
  [0.18, { back: [-5, -44, -5], RightArm: [0, 104, 70, 45, 50, -18], scarf: [10, -15, 0, -10] }],
  [0.25, { back: [10, 6, 0], RightArm: [0, 96, 8, 8, 72, 74] }],
  [0.31, { shift: [0.02, -0.07, 0.06], hips: [5, 10, 0], back: [14, 40, 5], head: [-10, -32, -3], RightArm: [0, 84, -4, 16, 66, 112], LeftArm: [-42, 38, 5, 45, 0, 0] }],
  [0.38, { back: [12, 42, 4], RightArm: [0, 74, -4, 24, 55, 112], scarf: [45, 30, 15, 25] }],
  [0.55, STAND],
);

// prettier-ignore
export const flinch = keyed(
  [0.07, { shift: [0, -0.035, -0.07], hips: [-6, 0, 0], back: [-20, 10, 4], head: [8, 0, 0], face: [0, 1] }],
  [0.13, { ...arms(32, 44, 15, 55, 25, 0), head: [-18, 10, 6], scarf: [30, 10, -15, 0] }],
  [0.25, { shift: [0, -0.06, -0.04], hips: [3, 0, 0], back: [10, -3, 0], face: [0, 1] }],
  [0.31, { head: [9, -3, -2], scarf: [14, -5, 20, 0] }],
  [0.45, STAND],
);

/** Staggers, topples backwards, bounces once and lies still. */
export function fall(proportions: Proportions): PoseCurve {
  const down = (proportions.lying - proportions.back.Hips) / legScale(proportions);
  const flat = -proportions.stoop;
  const chin = 24 + proportions.stoop;
  // prettier-ignore
  return keyed(
    [0.12, { ...PLANTED, ...arms(35, 45, 15, 45, 20, 0), shift: [0, -0.03, -0.08], hips: [-8, 0, 0], back: [-18, 0, 0], head: [-14, 0, 0], face: [0, 1] }],
    [0.32, { ...arms(60, 60, 20, 35, 20, 0), shift: [0, -0.13, -0.26], hips: [-35, 0, 0], back: [6, 0, 0], LeftFoot: [0.04, 0.16, 0.14, -40, 10], RightFoot: [0.03, 0, -0.02, -25, 12], scarf: [25, 0, 0, 0] }],
    [0.52, { shift: [0, down, -0.42], hips: [-78, 0, 0], back: [flat + 12, 0, 0], head: [chin + 4, 0, 0], LeftFoot: [0.06, 0.26, -0.02, -80, 15], RightFoot: [0.06, 0.12, 0.02, -65, 15], scarf: [-10, 50, 0, 0] }],
    [0.64, { ...arms(4, 80, 60, 25, 10, 0), shift: [0, down + 0.06, -0.45], hips: [-88, 0, 0], head: [chin - 4, 0, 0], LeftFoot: [0.08, 0.34, -0.06, -90, 15], RightFoot: [0.08, 0.3, -0.04, -85, 15] }],
    [0.78, { shift: [0, down, -0.47], hips: [-84, 0, 0], back: [flat + 4, 0, 0], head: [chin + 2, 8, 0], RightFoot: [0.09, 0, 0.02, -65, 25] }],
    [0.86, { LeftFoot: [0.1, 0, 0.03, -68, 25] }],
    [1.2, { ...arms(-14, 68, 85, 20, 10, 0), head: [chin - 4, 16, 0], scarf: [-14, 60, -8, 15] }],
  );
}

/** A hop with both fists in the air. It loops. */
// prettier-ignore
export const cheer = keyed(
  [0.18, { ...PLANTED, ...arms(10, 28, 15, 95, 45, 0), shift: [0, -0.12, -0.02], hips: [10, 0, 0], back: [12, 0, 0], head: [6, 0, 0], face: [1, 0] }],
  [0.3, { ...raised(0, 35), shift: [0, 0.05, 0], scarf: [0, 0, -10, 0] }],
  [0.45, { ...raised(0.25, 45), ...arms(0, 128, 85, 12, 55, 18), shift: [0, 0.2, 0], hips: [-3, 0, 0], back: [-10, 0, 0], head: [-14, 0, 0], face: [1, 1] }],
  [0.62, { ...PLANTED, shift: [0, -0.01, 0], scarf: [70, 0, 30, 0] }],
  [0.72, { ...arms(0, 92, 80, 52, 55, 22), shift: [0, -0.09, 0], back: [5, 0, 0], head: [2, 0, 0] }],
  [0.92, { ...arms(0, 126, 85, 14, 55, 18), shift: [0, -0.008, 0], back: [-8, 0, 4], head: [-10, 0, 6], scarf: [8, 0, -6, 0], face: [1, 1] }],
  [1.12, { ...arms(0, 118, 85, 22, 55, 18), back: [-5, 0, -3], head: [-8, 0, -4], face: [1, 0] }],
  [1.44, STAND],
);

/** Steps to each side with a swing of the hips, and then a hop. It loops. */
// prettier-ignore
export const dance = keyed(
  [0.25, { ...PLANTED, shift: [0.09, -0.09, 0], hips: [4, 22, -8], back: [2, 16, 16], head: [0, 14, 10], LeftArm: [0, 120, 85, 25, 40, 0], RightArm: [30, 25, 10, 95, 20, 0], face: [1, 0] }],
  [0.45, { shift: [0, -0.01, 0] }],
  [0.65, { shift: [-0.09, -0.09, 0], hips: [4, -22, 8], back: [2, -16, -16], head: [0, -14, -10], RightArm: [0, 120, 85, 25, 40, 0], LeftArm: [30, 25, 10, 95, 20, 0] }],
  [0.85, { shift: [0, -0.01, 0] }],
  [1.05, { shift: [0.09, -0.09, 0], hips: [4, 22, -8], back: [2, 16, 16], head: [0, 14, 10], LeftArm: [0, 120, 85, 25, 40, 0], RightArm: [30, 25, 10, 95, 20, 0] }],
  [1.35, { ...PLANTED, ...arms(-30, 28, 10, 50, 0, 0), shift: [0, -0.13, -0.02], hips: [12, 0, 0], back: [12, 0, 0], head: [4, 0, 0] }],
  [1.48, { ...raised(0, 35), shift: [0, 0.05, 0] }],
  [1.64, { ...raised(0.25, 45), ...arms(0, 115, 85, 12, 55, 18), shift: [0, 0.2, 0], hips: [-3, 0, 0], back: [-10, 0, 0], head: [-12, 0, 0], face: [1, 1] }],
  [1.82, { ...PLANTED, shift: [0, -0.01, 0] }],
  [1.92, { shift: [0, -0.09, 0], back: [6, 0, 0], face: [1, 0] }],
  [2.16, STAND],
);
