const SIDES = ["left", "right"] as const;
const FINGERS = ["Index", "Middle", "Ring", "Little"] as const;
const PHALANGES = ["Proximal", "Intermediate", "Distal"] as const;
const SIDED_BONES = [
  ...(["Eye", "UpperLeg", "LowerLeg", "Foot", "Toes"] as const),
  ...(["Shoulder", "UpperArm", "LowerArm", "Hand"] as const),
  ...(["ThumbMetacarpal", "ThumbProximal", "ThumbDistal"] as const),
  ...FINGERS.flatMap((finger) => PHALANGES.map((phalanx) => `${finger}${phalanx}` as const)),
];

/** The bones of a humanoid, by VRM 1.0's names. A bone comes after its ancestors. */
export const HUMAN_BONES = [
  ...(["hips", "spine", "chest", "upperChest", "neck", "head", "jaw"] as const),
  ...SIDES.flatMap((side) => SIDED_BONES.map((bone) => `${side}${bone}` as const)),
] as const;

export type HumanBone = (typeof HUMAN_BONES)[number];

/** The node of each bone. No node is two bones, and any bone may be missing. */
export type HumanBones = Readonly<Partial<Record<HumanBone, number>>>;

/** What a VRM or a VRM animation says about its character, in the same form for every version. */
export interface Avatar {
  readonly bones: HumanBones;
}

/** An avatar with each node index replaced by `renumbered[index]`. */
export function renumberAvatar(avatar: Avatar, renumbered: ArrayLike<number>): Avatar {
  const bones = Object.entries(avatar.bones).map(([bone, node]) => [bone, renumbered[node]]);
  return { ...avatar, bones: Object.fromEntries(bones) as HumanBones };
}
