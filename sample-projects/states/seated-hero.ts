import { wave } from "../models/curves.ts";
import { writeGlb } from "../models/glb.ts";
import { hero, PROPORTIONS } from "../models/hero.ts";
import { bake, keyed, type PoseCurve, STAND } from "../models/motion.ts";
import type { Pose } from "../models/pose.ts";

const arms = (...arm: Pose["LeftArm"]): Partial<Pose> => ({ LeftArm: arm, RightArm: arm });

// prettier-ignore
const sitDown = keyed(
  [0.45, { ...arms(48, 18, 0, 25, 0, 0), shift: [0, -0.17, -0.17], hips: [22, 0, 0], back: [22, 0, 0], head: [-18, 0, 0] }],
  [0.65, { shift: [0, -0.25, -0.25], hips: [10, 0, 0], back: [16, 0, 0] }],
  [0.9, { ...STAND, ...arms(22, 16, -10, 42, 10, 0), shift: [0, -0.25, -0.26], hips: [-4, 0, 0], back: [5, 0, 0] }],
);

const standUp: PoseCurve = { seconds: 0.8, at: (phase) => sitDown.at(1 - phase) };

/** Looks about, and comes back to the pose that the other two share. */
const sit: PoseCurve = {
  seconds: 4,
  at: (phase) => ({ ...sitDown.at(1), head: [0, 22 * wave(phase, 0.25), 0] }),
};

/** The hero as a GLB, with three more clips. */
export function seatedHero(): Promise<Uint8Array> {
  const design = hero();
  const more = bake(PROPORTIONS, { SitDown: sitDown, Sit: sit, StandUp: standUp }, design.bones!);
  return writeGlb("hero", { ...design, clips: [...design.clips!, ...more] });
}
