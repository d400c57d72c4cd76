// Which way a character faces: a level direction of length 1, in model space.
import { mat4, vec3 } from "gl-matrix";
import type { Vector3 } from "../../core/math.ts";
import { memoize } from "../../core/memoize.ts";
import type { Model } from "../../model/model.ts";
import { between } from "../rotations.ts";
import { withoutPrefix } from "./bone-names.ts";
import { LIMBS, pairOf, SIDES } from "./bones.ts";
import { humanoidOf, shapeOf } from "./humanoid.ts";

type Nodes = number | readonly number[];

/** A span counts as level within about 35 degrees. */
const MIN_LEVEL = 0.8;
/** A front within 10 degrees of an axis is that axis, as few skeletons are quite even. */
const MIN_ALONG_AXIS = 0.985;
/** A foot that reaches less far from its ankle than this share of the height points nowhere. */
const MIN_FOOT = 0.025;

/** The direction in the bind pose from the middle of some joints to that of others, if it is level. */
function levelSpan(model: Model, from: Nodes = [], to: Nodes = []): vec3[] {
  const ends = [from, to].map((nodes) => [nodes].flat().filter((node) => node >= 0));
  if (ends.some((nodes) => nodes.length === 0)) return [];
  const shape = shapeOf(model);
  const [start, end] = ends.map((nodes) =>
    vec3.lerp([0, 0, 0], shape.joint(nodes[0]), shape.joint(nodes[nodes.length - 1]), 0.5),
  );
  const span = between(start, end);
  const level = Math.hypot(span[0], span[2]);
  if (!(level > Math.max(MIN_LEVEL * vec3.length(span), 1e-6))) return [];
  return [[span[0] / level, 0, span[2] / level]];
}

/** Undefined if there are no directions, or they cancel out. */
function meanOf(directions: readonly vec3[]): Vector3 | undefined {
  const [x, , z] = directions.reduce((sum, each) => vec3.add(sum, sum, each), [0, 0, 0]);
  const length = Math.hypot(x, z);
  if (length < 0.5) return undefined;
  const isAlongAxis = Math.max(Math.abs(x), Math.abs(z)) > MIN_ALONG_AXIS * length;
  const part = (value: number): number => (isAlongAxis ? Math.round(value) : value) || 0;
  return [part(x / length), 0, part(z / length)];
}

/** An animal's head is ahead of its tail, and its forelegs are ahead of its hind legs. */
export function frontByLength(model: Model): Vector3 | undefined {
  const bones = humanoidOf(model);
  const tail = model.nodes.names.findIndex((name) =>
    /^([a-z]+[-_. ])?tail[-_. \d]*$/i.test(withoutPrefix(name)),
  );
  return meanOf([
    ...levelSpan(model, tail, bones.get("head")),
    ...levelSpan(model, bones.get("hips"), bones.get("head")),
    ...levelSpan(model, pairOf(bones, "UpperLeg"), pairOf(bones, "UpperArm")),
  ]);
}

/** Facing +Z, a character has its left side towards +X. */
export function frontBySides(model: Model): Vector3 | undefined {
  const bones = humanoidOf(model);
  const rightwards = LIMBS.flat().flatMap((bone) =>
    levelSpan(model, ...(pairOf(bones, bone) ?? [])),
  );
  return meanOf(rightwards.map(([x, , z]) => [z, 0, -x]));
}

/** For a head with no body: the eyes are ahead of it. */
function frontByEyes(model: Model): Vector3 | undefined {
  const [bones, shape] = [humanoidOf(model), shapeOf(model)];
  const [head, eyes] = [bones.get("head"), pairOf(bones, "Eye")];
  const [right] = levelSpan(model, ...(eyes ?? []));
  if (head === undefined || !right) return undefined;
  const front: vec3 = [right[2], 0, -right[0]];
  const ahead = vec3.dot(front, between(shape.joint(head), shape.joint(eyes![0])));
  return meanOf([ahead < 0 ? vec3.negate(front, front) : front]);
}

/** Sides give the line along which a body faces. Feet say which way, as sides may be misnamed. */
function frontByBody(model: Model): Vector3 | undefined {
  const front = frontBySides(model);
  if (!front || model.avatar?.meta) return front;
  const [bones, shape] = [humanoidOf(model), shapeOf(model)];
  const [left, right] = SIDES.map((side) => {
    const [foot, toes] = [bones.get(`${side}Foot`), bones.get(`${side}Toes`)];
    if (foot === undefined) return 0;
    const end = toes === undefined ? shape.middle(foot) : shape.joint(toes);
    const reach = vec3.dot(between(shape.joint(foot), end), front);
    return Math.abs(reach) > MIN_FOOT * shape.height ? Math.sign(reach) : 0;
  });
  // Without feet to go by, a mirror has swapped the sides.
  const [limb] = LIMBS.flat().flatMap((bone) => pairOf(bones, bone) ?? []);
  const agreement =
    left === right && left !== 0 ? left : mat4.determinant(shape.space.matrix(limb));
  return agreement < 0 ? meanOf([[-front[0], 0, -front[2]]]) : front;
}

/** +Z unless the skeleton says otherwise. A VRM's table of bones is trusted. */
export const frontOf = memoize(
  (model: Model): Vector3 =>
    (model.avatar?.meta ? undefined : frontByLength(model)) ??
    frontByBody(model) ??
    frontByEyes(model) ?? [0, 0, 1],
);
