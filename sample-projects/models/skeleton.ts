import { quat, vec3 } from "gl-matrix";
import { DEGREE } from "./curves.ts";
import { triple, type Triple } from "./shapes.ts";

/** A character's measurements. It stands on y = 0 and faces +Z, so its left is +X. */
export interface Proportions {
  /** The heights of the bones along the back. */
  readonly back: Readonly<Record<"Hips" | "Spine" | "Chest" | "Neck" | "Head", number>>;
  readonly shoulder: Triple;
  /** Degrees from hanging down, at rest: 90 is a T pose. */
  readonly armSpread: number;
  readonly upperArm: number;
  readonly forearm: number;
  readonly hip: Triple;
  readonly knee: number;
  readonly ankle: number;
  /** How far the sole reaches in front of the ankle, and behind it. */
  readonly toe: number;
  readonly heel: number;
  /** Degrees by which the back is bent in every clip. */
  readonly stoop: number;
  /** The height of the hips when lying on the back. */
  readonly lying: number;
}

export interface Bone {
  readonly name: string;
  readonly parent?: string;
  /** In the model's space, at rest, where no bone is turned. */
  readonly position: Triple;
}

export const SIDES = ["Left", "Right"] as const;
export type Side = (typeof SIDES)[number];

export const onSide = (side: Side, [x, y, z]: Triple): Triple => [side === "Left" ? x : -x, y, z];

/** Turns in degrees, each about the axes that the ones before it left. */
export function turns(...steps: (readonly ["X" | "Y" | "Z", number])[]): quat {
  const result = quat.create();
  for (const [axis, degrees] of steps) quat[`rotate${axis}`](result, result, degrees * DEGREE);
  return result;
}

/** Where a point of the left arm, measured as if it hung from the shoulder, is at rest. */
export function alongArm(proportions: Proportions, point: Triple): Triple {
  const turned = vec3.transformQuat(vec3.create(), point, turns(["Z", proportions.armSpread]));
  return triple(vec3.add(turned, turned, proportions.shoulder));
}

/** Bones that each hang from the one before. */
export function boneChain(parent: string | undefined, bones: Record<string, Triple>): Bone[] {
  return Object.entries(bones).map(([name, position], i, all) => ({
    name,
    position,
    parent: i === 0 ? parent : all[i - 1][0],
  }));
}

export function humanoidBones(proportions: Proportions): Bone[] {
  const { back, shoulder, upperArm, forearm, hip, knee, ankle } = proportions;
  const limb = (side: Side, parent: string, bones: Record<string, Triple>): Bone[] => {
    const sided = Object.entries(bones).map(([name, at]) => [side + name, onSide(side, at)]);
    return boneChain(parent, Object.fromEntries(sided));
  };
  const upright = Object.entries(back).map(([name, y]) => [name, [0, y, 0]]);
  return [
    ...boneChain(undefined, Object.fromEntries(upright)),
    ...SIDES.flatMap((side) => [
      ...limb(side, "Chest", {
        Shoulder: [shoulder[0] / 4, shoulder[1], 0],
        UpperArm: shoulder,
        LowerArm: alongArm(proportions, [0, -upperArm, 0]),
        Hand: alongArm(proportions, [0, -upperArm - forearm, 0]),
      }),
      ...limb(side, "Hips", {
        UpperLeg: hip,
        LowerLeg: [hip[0], knee, 0],
        Foot: [hip[0], ankle, 0],
      }),
    ]),
  ];
}

const MIXAMO_WORDS = {
  Chest: "Spine1",
  UpperArm: "Arm",
  LowerArm: "ForeArm",
  UpperLeg: "UpLeg",
  LowerLeg: "Leg",
};

export const mixamoName = (bone: string): string =>
  Object.entries(MIXAMO_WORDS).reduce(
    (name, [ours, theirs]) => name.replace(ours, theirs),
    `mixamorig:${bone}`,
  );
