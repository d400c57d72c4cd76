import { attack, fall, flinch } from "./actions.ts";
import { arms, atWrist, feet, legs, trunk } from "./body.ts";
import { idle, run } from "./gaits.ts";
import type { Design } from "./glb.ts";
import { feature, round, skin, skull } from "./head.ts";
import { bake } from "./motion.ts";
import { band, box, fade, oval, paint } from "./paint.ts";
import { ball, bind, bothSides, loft, type MeshData, place } from "./shapes.ts";
import { humanoidBones, mixamoName, type Proportions } from "./skeleton.ts";

const PROPORTIONS: Proportions = {
  back: { Hips: 0.43, Spine: 0.5, Chest: 0.61, Neck: 0.73, Head: 0.77 },
  shoulder: [0.145, 0.675, 0],
  armSpread: 90,
  upperArm: 0.17,
  forearm: 0.17,
  hip: [0.09, 0.395, 0],
  knee: 0.225,
  ankle: 0.057,
  toe: 0.16,
  heel: 0.055,
  stoop: 16,
  lying: 0.155,
};

const [GREEN, MOSS, INK, CLOTH] = [0x86bf3f, 0x5f9a34, 0x2c1a22, 0x7a3b8f];

const hide = paint(GREEN, fade(MOSS, 0.3, 1));
const scalp = paint(MOSS, fade(GREEN, 0.15, 0.45));
const belly = paint(
  GREEN,
  oval(0xc5dc78, [0.5, 0.46, 0.3, 0.3], 0.05),
  band(CLOTH, 0.66, 1.1),
  band(0x4d2c1c, 0.6, 0.7),
  box(0xd8d2c0, [0.5, 0.65, 0.09, 0.06]),
);
const ear = paint(GREEN, oval(0xe39a80, [0.5, 0.62, 0.13, 0.3], 0.06));
const forelimb = paint(GREEN, band(0x6b4226, 0.76, 0.93));
const eye = paint(
  0xffe14a,
  oval(INK, [0.42, 0.52, 0.15, 0.26]),
  oval(0xffffff, [0.48, 0.42, 0.06, 0.07]),
);
const ink = paint(INK);
const grin = paint(0x4a1626, oval(0xd9566a, [0.5, 1, 0.2, 0.25]));
const ivory = paint(0xfffbe8);
const wood = paint(0xa9713c, band(0x6e6a72, 0.2, 0.3), fade(0x6b4226, 0.4, 1));
const crest = paint(0xff7a2e, fade(0xc93a22, 0, 0.9));

const on = skull(0.9, [0.225, 0.18, 0.195]);
const scowl = (x: number): number => 14 + 6 * x;

// prettier-ignore
const head: MeshData[] = [
  skin(on, scalp, [12, 8]),
  place(loft(hide, 5, [[0.12, 0, 0, 0.03], [0.05, 0.036], [-0.02, 0.04]]), on(0, -8), [90, 0, 0]),
  ...[70, 100, 130].map((up) =>
    place(loft(crest, 4, [[0.13, 0, 0, -0.03], [-0.02, 0.035, 0.06]]), on(0, up), [90 - up, 0, 0]),
  ),
  ...[
    place(loft(ear, 6, [
      [0.27, 0, 0, -0.04], [0.16, 0.052, 0.016], [0.07, 0.075, 0.026], [-0.03, 0.04, 0.025],
    ]), on(88, 4), [0, 0, -68]),
    place(loft(ivory, 3, [[0.055, 0], [0, 0.022, 0.014]]), on(19, -38, 0.004), [32, 19, 0]),
    feature(on, eye, [6, 2], {
      around: 28, halfWidth: 15, lift: 0.005, edges: (x) => [scowl(x), scowl(x) - 1 - 22 * round(x)],
    }),
    feature(on, ink, [3, 1], {
      around: 28, halfWidth: 18, lift: 0.009, edges: (x) => [scowl(x * 1.2) + 6 - 2 * x, scowl(x * 1.2) - 1],
    }),
  ].flatMap(bothSides),
  feature(on, grin, [6, 2], {
    around: 0, halfWidth: 36, lift: 0.004, edges: (x) => [-28 + 10 * x * x, -19 - 25 * round(x) ** 1.4],
  }),
].map((shape) => bind(shape, "Head"));

// prettier-ignore
const club = loft(wood, 6, [[0.42, 0], [0.39, 0.055], [0.3, 0.068], [0.1, 0.026], [-0.09, 0.022], [-0.1, 0]]);

// prettier-ignore
const body: MeshData[] = [
  trunk(PROPORTIONS, loft(belly, 10, [
    [0.78, 0.05], [0.71, 0.14, 0.1], [0.61, 0.16, 0.14, 0.015], [0.51, 0.175, 0.165, 0.025],
    [0.43, 0.165, 0.145, 0.015], [0.3, 0.185, 0.155, 0.01], [0.35, 0],
  ])),
  ...arms(PROPORTIONS, loft(forelimb, 6, [
    [0.05, 0], [0.025, 0.046], [-0.03, 0.054], [-0.12, 0.038], [-0.17, 0.038], [-0.23, 0.042], [-0.35, 0.036],
  ])),
  ...bothSides(atWrist(PROPORTIONS, place(ball(hide, [6, 4], [0.055, 0.068, 0.064]), [0, -0.045, 0]))),
  bothSides(atWrist(PROPORTIONS, place(club, [0, -0.05, 0], [90, 0, 0])))[1],
  ...legs(PROPORTIONS, loft(hide, 6, [[0.41, 0.06], [0.28, 0.052], [0.225, 0.048], [0.17, 0.044], [0.04, 0.036]])),
  ...feet(PROPORTIONS, hide, 6, 0.072),
];

export function goblin(): Design {
  const bones = humanoidBones(PROPORTIONS);
  const motions = {
    Idle: { ...idle, seconds: 2 },
    Run: { ...run, seconds: 0.52 },
    // Slower than the hero's, so that a player can see it coming.
    Attack: { ...attack, seconds: 0.88 },
    Flinch: flinch,
    Fall: { ...fall(PROPORTIONS), seconds: 1 },
  };
  return {
    meshes: { Body: [{ material: "Goblin", shapes: [...head, ...body] }] },
    paintSize: 64,
    bones,
    renameBone: mixamoName,
    clips: bake(PROPORTIONS, motions, bones),
  };
}
