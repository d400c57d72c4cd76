import { memoize } from "../core/memoize.ts";
import type { Model } from "../model/model.ts";
import { isWithin } from "./model-space.ts";

const FINGER_WORDS = ["thumb", "index", "middle", "ring", "pinky|little"];

/** A sided bone takes the first of its word's roles that is free: a second "leg" is the shin. */
const SIDED_ROLES: [RegExp, string[]][] = [
  [/^(shoulder|clavicle|collar)$/, ["shoulder"]],
  [/^up(per)?arm$/, ["upperArm"]],
  [/^arm$/, ["upperArm", "lowerArm", "hand"]],
  [/^((fore|low(er)?)arm|elbow)$/, ["lowerArm"]],
  [/^(hand|wrist)$/, ["hand"]],
  [/^(up(per)?leg|thigh|hip)$/, ["upperLeg"]],
  [/^leg$/, ["upperLeg", "lowerLeg", "foot"]],
  [/^(low(er)?leg|shin|calf|knee)$/, ["lowerLeg"]],
  [/^(foot|ankle)$/, ["foot"]],
  [/^(toes?|toebase|ball)$/, ["toes"]],
  ...FINGER_WORDS.map((word, finger): [RegExp, string[]] => [
    new RegExp(`^(hand|f)?(${word})(finger)?(proximal|intermediate|distal)?$`),
    [1, 2, 3].map((joint) => `finger${finger}${joint}`),
  ]),
];
const MIDDLE_ROLES: [RegExp, string[]][] = [
  [/^(hips?|pelvis)$/, ["hips"]],
  [/^(spine|torso|abdomen)$/, ["spine"]],
  [/^neck$/, ["neck"]],
  [/^head$/, ["head"]],
];
const FILLER = /^(def|b|j|c|cc|bip|bone|joint|jnt|armature)$/;
const SIDE = /^(l|r|left|right)$/;

export const SIDES = ["l", "r"];
export const LIMBS = [
  ["upperArm", "lowerArm", "hand"],
  ["upperLeg", "lowerLeg", "foot"],
];

/** Without a namespace such as `mixamorig:`, `mixamorig1_` or `Armature|`. */
export const withoutPrefix = (name: string): string =>
  name
    .slice(Math.max(name.lastIndexOf(":"), name.lastIndexOf("|")) + 1)
    .replace(/^mixamorig\d*_?/i, "");

function rolesFor(name: string): string[] {
  const words = withoutPrefix(name)
    .replace(/^CC_Base/, "")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);
  const side = words.find((word) => SIDE.test(word))?.[0];
  const word = words.filter((part) => !SIDE.test(part) && !FILLER.test(part)).join("");
  const roles = (side ? SIDED_ROLES : MIDDLE_ROLES).find(([pattern]) => pattern.test(word));
  return roles?.[1].map((role) => (side ? `${role}.${side}` : role)) ?? [];
}

function commonAncestor(model: Model, a = -1, b = -1): number {
  let node = b < 0 ? -1 : a;
  while (node >= 0 && !isWithin(model, b, node)) node = model.nodes.parents[node];
  return node;
}

/** A model's nodes by their humanoid role, such as `hips` or `lowerArm.l`, going by their names. */
export const humanoidOf = memoize((model: Model): ReadonlyMap<string, number> => {
  const { names, fileNames } = model.nodes;
  // A skinned model's meshes are often named after the limbs that they dress.
  const meshes = new Set(model.skins.length > 0 ? model.meshInstances.map(({ node }) => node) : []);
  const bones = new Map<string, number>();
  names.forEach((name, node) => {
    const role = rolesFor(fileNames[node] || name).find((candidate) => !bones.has(candidate));
    if (role && !meshes.has(node)) bones.set(role, node);
  });
  const between = (role: string): number =>
    commonAncestor(model, bones.get(`${role}.l`), bones.get(`${role}.r`));
  // Backbones have from one to five bones, so their ends are found by what hangs from them.
  const hips = bones.get("hips") ?? between("upperLeg");
  if (hips >= 0) bones.set("hips", hips);
  if (bones.get("spine") === hips) bones.delete("spine");
  const chest = between("upperArm");
  if (chest >= 0 && ![...bones.values()].includes(chest)) bones.set("chest", chest);
  return bones;
});
