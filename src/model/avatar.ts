import type { Vector2, Vector3, Vector4 } from "../core/math.ts";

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

/** The expressions that VRM 1.0 names. A file may add its own. */
export const EXPRESSION_GROUPS = {
  emotion: ["happy", "angry", "sad", "relaxed", "surprised", "neutral"],
  mouth: ["aa", "ih", "ou", "ee", "oh"],
  blink: ["blink", "blinkLeft", "blinkRight"],
  lookAt: ["lookUp", "lookDown", "lookLeft", "lookRight"],
} as const satisfies Record<string, readonly string[]>;

/**
 * What a VRM or a VRM animation says about its character, in the same form for every version.
 * Nodes stay as in the file, so a VRM 0 faces -Z. Lengths are in the file's metres.
 */
export interface Avatar {
  readonly bones: HumanBones;
  /** Every VRM has one, and nothing else does. */
  readonly meta?: AvatarMeta;
  /** Each comes after those that it depends on. */
  readonly constraints: readonly NodeConstraint[];
  readonly springs: readonly Spring[];
  readonly colliderGroups: readonly (readonly SpringCollider[])[];
  /** Their names are unique. */
  readonly expressions: readonly Expression[];
  readonly lookAt?: LookAt;
  /** In a VRM animation, each of these nodes has an expression's weight as its X translation. */
  readonly expressionNodes: readonly { readonly name: string; readonly node: number }[];
  /** In a VRM animation, the node whose rotation is the gaze, from +Z. Otherwise -1. */
  readonly gazeNode: number;
}

export const EMPTY_AVATAR: Avatar = {
  bones: {},
  constraints: [],
  springs: [],
  colliderGroups: [],
  expressions: [],
  expressionNodes: [],
  gazeNode: -1,
};

/** What a licence asks for or forbids. */
export type Term =
  | "credit"
  | "share-alike"
  | "no-redistribution"
  | "no-changes"
  | "no-sharing-changes"
  | "no-profit"
  | "no-companies"
  | "not-as-avatar"
  | "no-violence"
  | "other-limits";

export interface AvatarMeta {
  readonly title: string;
  readonly authors: readonly string[];
  readonly copyright: string;
  /** Names or URLs. */
  readonly licences: readonly string[];
  readonly terms: readonly Term[];
  /** Neither version can state the other's terms, so a file is written again with its own. */
  readonly vrmVersion: 0 | 1;
  readonly stated: Readonly<Record<string, string | boolean | readonly string[]>>;
}

/** Replaces a node's rotation with one that follows another node. No node has two. */
export interface NodeConstraint {
  readonly kind: "roll" | "aim" | "rotation";
  readonly node: number;
  readonly source: number;
  /** The node's own axis that it rolls about, or that it aims at the source. */
  readonly axis: Vector3;
  /** From 0 to 1. */
  readonly weight: number;
}

/** A chain of joints, each below the one before it. No node is a joint twice. */
export interface Spring {
  readonly name: string;
  /** Each swings with its tip at the next. There is at least one. */
  readonly joints: readonly SpringJoint[];
  /** The last joint's tip. For -1, that is 7 cm further on from the joint's parent. */
  readonly end: number;
  /** The node whose own movement does not swing the spring, or -1. */
  readonly center: number;
  /** Positions in the avatar's `colliderGroups`. */
  readonly colliderGroups: readonly number[];
}

export interface SpringJoint {
  readonly node: number;
  readonly hitRadius: number;
  readonly stiffness: number;
  /** From 0 to 1. */
  readonly dragForce: number;
  readonly gravityPower: number;
  /** In the world's axes. */
  readonly gravityDir: Vector3;
}

/** Its vectors are in its node's space. */
export type SpringCollider = { readonly node: number; readonly offset: Vector3 } & (
  | { readonly shape: "sphere"; readonly radius: number; readonly inside: boolean }
  | {
      readonly shape: "capsule";
      readonly radius: number;
      readonly inside: boolean;
      readonly tail: Vector3;
    }
  | { readonly shape: "plane"; readonly normal: Vector3 }
);

/** What an expression does to a group of others: nothing, stops them, or fades them out. */
export type ExpressionOverride = "none" | "block" | "blend";

export const EXPRESSION_COLORS = [
  "color",
  "emissionColor",
  "shadeColor",
  "matcapColor",
  "rimColor",
  "outlineColor",
] as const;

export interface Expression {
  /** One of `EXPRESSION_GROUPS`, or the file's own. */
  readonly name: string;
  /** It is off up to a weight of 0.5, and fully on above that. */
  readonly isBinary: boolean;
  readonly overrides: Readonly<Record<"mouth" | "blink" | "lookAt", ExpressionOverride>>;
  /** `target` is a position in the morph targets of the node's mesh. `weight` is from 0 to 1. */
  readonly morphs: readonly {
    readonly node: number;
    readonly target: number;
    readonly weight: number;
  }[];
  /** Linear RGBA, which the material's colour reaches at full weight. */
  readonly colors: readonly {
    readonly material: number;
    readonly property: (typeof EXPRESSION_COLORS)[number];
    readonly value: Vector4;
  }[];
  /** The transform that the material's textures reach at full weight. */
  readonly textures: readonly {
    readonly material: number;
    readonly offset: Vector2;
    readonly scale: Vector2;
  }[];
}

/** A gaze of `input` degrees or more gives `output`: degrees of an eye, or an expression's weight. */
export interface GazeRange {
  /** More than 0. */
  readonly input: number;
  readonly output: number;
}

export interface LookAt {
  /** Whether the eye bones turn, or the four look expressions are set. */
  readonly kind: "bone" | "expression";
  /** The point between the eyes, in the head's space. */
  readonly offset: Vector3;
  /** Towards the nose, and away from it. Expressions use `outer` for both sides. */
  readonly inner: GazeRange;
  readonly outer: GazeRange;
  readonly down: GazeRange;
  readonly up: GazeRange;
}

/**
 * An avatar with each node index replaced by `renumbered[index]`. What needs a node that becomes -1
 * is left out. The nodes below such a node must go with it.
 */
export function renumberAvatar(avatar: Avatar, renumbered: ArrayLike<number>): Avatar {
  const at = (node: number): number => renumbered[node] ?? -1;
  const moved = <Item extends { node: number }>(items: readonly Item[]): Item[] =>
    items.map((item) => ({ ...item, node: at(item.node) })).filter(({ node }) => node >= 0);
  const bones = Object.entries(avatar.bones).flatMap(([bone, node]) =>
    at(node) < 0 ? [] : [[bone, at(node)]],
  );
  const springs = avatar.springs.map((spring) => ({
    ...spring,
    joints: moved(spring.joints),
    end: at(spring.end),
    center: at(spring.center),
  }));
  return {
    ...avatar,
    bones: Object.fromEntries(bones) as HumanBones,
    constraints: moved(avatar.constraints)
      .map((each) => ({ ...each, source: at(each.source) }))
      .filter(({ source }) => source >= 0),
    springs: springs.filter(({ joints }) => joints.length > 0),
    colliderGroups: avatar.colliderGroups.map(moved),
    expressions: avatar.expressions.map((each) => ({ ...each, morphs: moved(each.morphs) })),
    expressionNodes: moved(avatar.expressionNodes),
    gazeNode: at(avatar.gazeNode),
  };
}

/** Follows a change of meshes or materials. `materialAt` gives a new position, or -1. */
export function rebindExpressions(
  avatar: Avatar,
  hasMesh: (node: number) => boolean,
  materialAt = (material: number): number => material,
): Avatar {
  const moved = <Item extends { material: number }>(items: readonly Item[]): Item[] =>
    items
      .map((item) => ({ ...item, material: materialAt(item.material) }))
      .filter(({ material }) => material >= 0);
  const expressions = avatar.expressions.map((each) => ({
    ...each,
    morphs: each.morphs.filter(({ node }) => hasMesh(node)),
    colors: moved(each.colors),
    textures: moved(each.textures),
  }));
  return { ...avatar, expressions };
}
