// A VRM 1.0 avatar with twin tails and a skirt that swing. She has no clips, and borrows them.
import { withJson } from "../../src/cli/pack/write-vrm.ts";
import { parseGlb } from "../../src/formats/gltf/container/glb.ts";
import { arms, atWrist, feet, legs, trunk } from "./body.ts";
import { DEGREE, range, TAU } from "./curves.ts";
import { type Design, writeGlb } from "./glb.ts";
import { face, hair, head, SKIN } from "./hero-head.ts";
import { band, oval, paint } from "./paint.ts";
import {
  ball,
  bind,
  bothSides,
  chain,
  loft,
  type MeshData,
  place,
  type Triple,
  warp,
  type Weights,
} from "./shapes.ts";
import { boneChain, humanoidBones, onSide, type Proportions, SIDES } from "./skeleton.ts";

const PROPORTIONS: Proportions = {
  back: { Hips: 0.68, Spine: 0.75, Chest: 0.86, Neck: 1.01, Head: 1.07 },
  shoulder: [0.13, 0.95, 0],
  armSpread: 90,
  upperArm: 0.18,
  forearm: 0.16,
  hip: [0.075, 0.64, 0],
  knee: 0.36,
  ankle: 0.08,
  toe: 0.13,
  heel: 0.06,
  stoop: 0,
  lying: 0.15,
};

const [WHITE, VIOLET, PINK] = [0xfffaf2, 0x6a4fc4, 0xf0568c];
const blouse = paint(WHITE, band(VIOLET, -1, 0.14), oval(PINK, [0.5, 0.28, 0.12, 0.09]));
const sleeve = paint(WHITE, band(VIOLET, 0.32, 0.4), band(SKIN, 0.4, 1.1));
const stocking = paint(VIOLET, band(SKIN, 0.2, 0.5), band(WHITE, 0.5, 1.1));
const cloth = paint(VIOLET, band(WHITE, 0.8, 0.88));
const [ribbon, bare] = [paint(PINK), paint(SKIN)];

/** The left tail's joints, from its root to its tip. */
const TAIL = [1.44, 1.28, 1.12, 0.96, 0.8].map((y, joint): Triple => [
  [0.27, 0.36, 0.38, 0.37, 0.35][joint],
  y,
  -0.12 - 0.02 * joint,
]);
const tailNames = (side: string): string[] => TAIL.map((_, joint) => `${side}Tail${joint + 1}`);

function tail(): MeshData {
  const widths = [0.04, 0.085, 0.08, 0.055, 0];
  const rings = TAIL.map(([, y, z], joint) => [y, widths[joint], widths[joint], z] as const);
  const shape = warp(loft(hair, 8, [[1.47, 0, 0, -0.12], ...rings]), ([x, y, z]) => [
    x + (TAIL.find((joint) => joint[1] === y) ?? TAIL[0])[0],
    y,
    z,
  ]);
  const links = tailNames("Left").map((name, joint) => [name, TAIL[joint][1], 0.05] as const);
  return bind(shape, chain("Head", ...links.slice(0, -1)));
}

const PLEATS = 8;
const [WAIST, HEM] = [0.72, 0.46];
const pleatNames = (pleat: number): string[] => [`Skirt${pleat + 1}`, `Hem${pleat + 1}`];

function pleatBones(pleat: number): Record<string, Triple> {
  const [x, z] = [Math.sin((TAU * pleat) / PLEATS), Math.cos((TAU * pleat) / PLEATS)];
  const [top, hem] = pleatNames(pleat);
  return { [top]: [0.125 * x, WAIST, 0.105 * z], [hem]: [0.26 * x, HEM, 0.23 * z] };
}

/** Each vertex goes with the two pleats beside it. */
function skirtWeights([x, y, z]: Triple): Weights {
  if (y >= WAIST) return { Hips: 1 };
  const around = (Math.atan2(x, z) / DEGREE / 360 + 1) * PLEATS;
  const [before, after] = [0, 1].map((next) => pleatNames((Math.floor(around) + next) % PLEATS)[0]);
  return { [before]: 1 - (around % 1), [after]: around % 1 };
}

// prettier-ignore
const clothes: MeshData[] = [
  trunk(PROPORTIONS, loft(blouse, 12, [
    [1.07, 0.045], [1.01, 0.05], [0.99, 0.11, 0.08], [0.93, 0.135, 0.1], [0.85, 0.13, 0.105],
    [0.76, 0.115, 0.095], [0.7, 0.115, 0.095],
  ])),
  bind(loft(cloth, 16, [
    [0.75, 0.118, 0.098], [WAIST, 0.128, 0.108], [0.6, 0.205, 0.18], [HEM, 0.26, 0.23],
    [0.6, 0.19, 0.165], [WAIST, 0],
  ]), skirtWeights),
  ...arms(PROPORTIONS, loft(sleeve, 8, [
    [0.045, 0], [0.025, 0.042], [-0.02, 0.056], [-0.1, 0.052], [-0.11, 0.036], [-0.18, 0.034],
    [-0.25, 0.032], [-0.35, 0.026],
  ])),
  ...bothSides(atWrist(PROPORTIONS, place(ball(bare, [8, 6], [0.03, 0.055, 0.042]), [0, -0.04, 0]))),
  ...legs(PROPORTIONS, loft(stocking, 8, [
    [0.67, 0.04], [0.56, 0.06], [0.43, 0.052], [0.36, 0.047], [0.29, 0.05], [0.14, 0.038],
    [0.06, 0.038],
  ])),
  ...feet(PROPORTIONS, ribbon, 10, 0.055),
  ...bothSides(tail()),
  ...bothSides(bind(place(ball(ribbon, [8, 4], [0.06, 0.06, 0.06]), [0.24, 1.43, -0.11]), "Head")),
];

/** By VRM's names for their expressions. */
const MORPHS = { happy: face(1, 0), blink: face(0, 1), aa: face(0, 0, 1) };

function design(): Design {
  const tailBones = SIDES.flatMap((side) => {
    const joints = tailNames(side).map((name, joint) => [name, onSide(side, TAIL[joint])]);
    return boneChain("Head", Object.fromEntries(joints));
  });
  return {
    meshes: {
      Body: [{ material: "Avatar", shapes: [...head, ...clothes] }],
      Face: [{ material: "Avatar", shapes: face(0, 0), morphs: MORPHS }],
    },
    paintSize: 64,
    bones: [
      ...humanoidBones(PROPORTIONS),
      ...tailBones,
      ...range(PLEATS).flatMap((pleat) => boneChain("Hips", pleatBones(pleat))),
    ],
  };
}

function vrmExtensions(nodeOf: (name: string) => number): Record<string, unknown> {
  const humanBones = humanoidBones(PROPORTIONS).map(({ name }) => [
    name[0].toLowerCase() + name.slice(1),
    { node: nodeOf(name) },
  ]);
  const preset = Object.keys(MORPHS).map((name, index) => [
    name,
    { morphTargetBinds: [{ node: nodeOf("Face"), index, weight: 1 }] },
  ]);
  const capsule = (name: string, offset: Triple, end: Triple, radius: number): object => ({
    node: nodeOf(name),
    shape: { capsule: { offset, tail: end, radius } },
  });
  const spring = (names: string[], group: number, settings: object): object => ({
    name: names[0],
    joints: names.map((name) => ({ node: nodeOf(name), ...settings })),
    colliderGroups: [group],
  });
  const ofHair = { hitRadius: 0.05, stiffness: 0.7, dragForce: 0.3, gravityPower: 0.15 };
  const ofCloth = { hitRadius: 0.03, stiffness: 1.5, dragForce: 0.25, gravityPower: 0 };
  return {
    VRMC_vrm: {
      specVersion: "1.0",
      meta: {
        name: "Avatar",
        authors: ["Rig3D"],
        licenseUrl: "https://vrm.dev/licenses/1.0/",
        avatarPermission: "everyone",
        commercialUsage: "corporation",
        creditNotation: "unnecessary",
        allowRedistribution: true,
        modification: "allowModificationRedistribution",
      },
      humanoid: { humanBones: Object.fromEntries(humanBones) },
      expressions: { preset: Object.fromEntries(preset) },
    },
    VRMC_springBone: {
      specVersion: "1.0",
      colliders: [
        { node: nodeOf("Head"), shape: { sphere: { offset: [0, 0.21, 0], radius: 0.27 } } },
        capsule("Spine", [0, -0.1, 0], [0, 0.18, 0], 0.13),
        // Wide and near the middle, so that a raised knee lifts the front pleat and does not part it.
        ...SIDES.map((side) =>
          capsule(
            `${side}UpperLeg`,
            onSide(side, [-0.06, 0, 0]),
            onSide(side, [-0.06, -0.28, 0]),
            0.14,
          ),
        ),
      ],
      colliderGroups: [{ colliders: [0, 1] }, { colliders: [2, 3] }],
      springs: [
        ...SIDES.map((side) => spring(tailNames(side), 0, ofHair)),
        ...range(PLEATS).map((pleat) => spring(pleatNames(pleat), 1, ofCloth)),
      ],
    },
  };
}

export async function buildAvatarFile(): Promise<Uint8Array> {
  const glb = await writeGlb("avatar", design());
  const { json } = parseGlb(glb);
  const nodes = json.nodes as { name: string }[];
  const extensions = vrmExtensions((name) => nodes.findIndex((node) => node.name === name));
  return withJson(glb, { ...json, extensions, extensionsUsed: Object.keys(extensions) });
}
