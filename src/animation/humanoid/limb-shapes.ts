// Finds arms, legs and fingers by the skeleton's shape alone. It takes Y to be up.
import { vec3 } from "gl-matrix";
import { between } from "../rotations.ts";
import { centerOf, type SkeletonShape } from "./skeleton-shape.ts";

const [X, Y, Z] = [0, 1, 2];
/** Among more siblings than this, as in a level, nobody looks for a pair of limbs. */
const MAX_SIBLINGS = 40;
/** No limb has more bones, even with twist bones and a finger. */
const MAX_CHAIN = 16;

export type Pair = readonly [number, number];

export interface FoundLimb {
  /** The upper bone, the lower bone and the hand or foot, for as far as the limb has them. */
  readonly parts: readonly number[];
  /** An arm's shoulder or a leg's toes. */
  readonly extra?: number;
}

/** The horizontal axis that runs through a left and a right bone. */
export function axisThrough(shape: SkeletonShape, [a, b]: Pair): number {
  const span = vec3.subtract(vec3.create(), shape.middle(a), shape.middle(b));
  return Math.abs(span[X]) >= Math.abs(span[Z]) ? X : Z;
}

/** The siblings with the highest score above 0, among those that start at about the same height. */
function bestPair(shape: SkeletonShape, score: (pair: Pair) => number): Pair | undefined {
  let [best, found]: [number, Pair?] = [0];
  for (const parent of [-1, ...shape.bones]) {
    const children = shape.children(parent).filter((node) => !shape.isControl(node));
    if (children.length > MAX_SIBLINGS) continue;
    children.forEach((a, at) => {
      for (const b of children.slice(0, at)) {
        const isLevel = Math.abs(shape.joint(a)[Y] - shape.joint(b)[Y]) < 0.1 * shape.height;
        const value = isLevel ? score([a, b]) : 0;
        if (value > best) [best, found] = [value, [a, b]];
      }
    });
  }
  return found;
}

/** Legs start in the lower part of the body, and go furthest down. */
export function findLegRoots(shape: SkeletonShape): Pair | undefined {
  const { bottom, height } = shape;
  return bestPair(shape, (pair) => {
    const scores = pair.map((root) => {
      const box = shape.treeBox(root);
      const [gap, top] = [box[Y] - bottom, box[Y + 3] - bottom];
      return gap < 0.25 * height && top < 0.8 * height ? top - 2 * gap : 0;
    });
    return Math.min(...scores);
  });
}

const fingersOf = (shape: SkeletonShape, hand: number): number[] =>
  shape.children(hand).filter((node) => shape.children(node).length > 0);

/** Arms reach furthest to both sides above the legs. Fingers tell them from wings and plaits. */
export function findArmRoots(shape: SkeletonShape, legs: Pair): Pair | undefined {
  const axis = axisThrough(shape, legs);
  const middle = (shape.middle(legs[0])[axis] + shape.middle(legs[1])[axis]) / 2;
  const waist = shape.treeBox(legs[0])[Y + 3];
  return bestPair(shape, (pair) => {
    const boxes = pair.map((root) => shape.treeBox(root));
    const sides = boxes.map((box) => centerOf(box)[axis] - middle);
    const isLeg = (root: number): boolean => legs.some((leg) => shape.contains(root, leg));
    if (sides[0] * sides[1] >= 0 || pair.some(isLeg) || boxes.some((box) => box[Y + 3] <= waist))
      return 0;
    const hasFingers = shape.chain(pair[0]).some((node) => fingersOf(shape, node).length >= 3);
    return Math.min(...sides.map(Math.abs)) * (hasFingers ? 3 : 1);
  });
}

/** The chain's joints, and for a short chain the far end of its last bone, as its vertices show it. */
function pointsOf(shape: SkeletonShape, chain: readonly number[]): vec3[] {
  const points = chain.map((node) => shape.joint(node));
  const last = chain[chain.length - 1];
  if (chain.length > 3) return points;
  return [...points, vec3.lerp(vec3.create(), shape.joint(last), shape.middle(last), 2)];
}

/**
 * Where in the chain the two long bones start and end. They are about equally long, and each may be
 * split by a twist bone. A limb of one piece gives one position.
 */
function divide(points: readonly vec3[], joints: number): number[] {
  const length = (from: number, to: number): number => {
    if (to >= points.length) return 0;
    const [whole, first] = [to, from + 1].map((at) => vec3.distance(points[from], points[at]));
    const isStraight = first + vec3.distance(points[from + 1], points[to]) < 1.03 * whole;
    return to === from + 1 || (isStraight && Math.abs(first / whole - 0.5) < 0.16) ? whole : 0;
  };
  let [best, found] = [0, [0]];
  const consider = (score: number, positions: number[]): void => {
    if (score > best) [best, found] = [score, positions];
  };
  for (let upper = 0; upper < points.length - 1; upper++) {
    consider(0.12 * length(upper, upper + 1), [upper]);
    for (const lower of [upper + 1, upper + 2]) {
      for (const tip of [lower + 1, lower + 2]) {
        const [a, b] = [length(upper, lower), length(lower, tip)];
        if (a * b === 0) continue;
        const bend = vec3.angle(
          between(points[upper], points[lower]),
          between(points[lower], points[tip]),
        );
        const straightness = Math.max(Math.cos(bend / 1.2), 0.25);
        // A shoulder or a hand must not pass for a long bone, or for half of one.
        const isDoubtful = lower - upper !== tip - lower || tip === joints;
        consider((Math.min(a, b) - 0.3 * Math.abs(a - b)) * (isDoubtful ? 0.7 : 1) * straightness, [
          upper,
          lower,
          tip,
        ]);
      }
    }
  }
  return found;
}

export function legFrom(shape: SkeletonShape, root: number): FoundLimb {
  const chain = shape.chain(root).slice(0, MAX_CHAIN);
  const span = (from: number, to: number): vec3 =>
    vec3.subtract(vec3.create(), shape.joint(chain[to]), shape.joint(chain[from]));
  // A bone that leads sideways to the hip joint belongs to the pelvis.
  while (chain.length > 1 && span(0, 1)[Y] > -0.5 * vec3.length(span(0, 1))) chain.shift();
  const last = chain.length - 1;
  const ankle = chain.findIndex(
    (_, at) =>
      at >= 2 &&
      at < last &&
      vec3.length(span(0, at)) > 0.55 * vec3.length(span(0, last)) &&
      vec3.angle(span(0, at), span(at, at + 1)) > 0.6,
  );
  const positions = divide(
    pointsOf(shape, chain).slice(0, ankle < 0 ? undefined : ankle + 1),
    chain.length,
  );
  const parts = positions.filter((at) => at <= last).map((at) => chain[at]);
  const foot = parts[2];
  if (foot !== undefined && shape.isControl(foot)) {
    // A rig that was made for IK hangs its feet from the root, and only marks the leg's end.
    const reach = 0.1 * shape.distance(parts[0], foot);
    const isFoot = (node: number): boolean =>
      !!shape.ownBox(node) && !shape.contains(node, foot) && shape.distance(node, foot) < reach;
    parts[2] = shape.bones.find(isFoot) ?? foot;
  }
  return { parts, extra: chain[positions[2] + 1] };
}

export function armFrom(shape: SkeletonShape, root: number, roots: Pair): FoundLimb {
  const whole = shape.chain(root);
  // A palm is short. Fingers may also hang from a forearm, which is not.
  const handAt = whole.findIndex(
    (node, at) =>
      at >= 2 &&
      fingersOf(shape, node).length >= 3 &&
      shape.distance(node, whole[at + 1]) < shape.distance(node, whole[at - 2]) / 2,
  );
  // Bones that start side by side at the spine are collar bones.
  const hasCollar =
    whole.length > 1 && shape.distance(...roots) < 0.6 * shape.distance(root, whole[1]);
  const chain = whole.slice(Number(hasCollar), handAt < 0 ? MAX_CHAIN : handAt + 1);
  const positions = divide(pointsOf(shape, chain), chain.length);
  const parts = positions.filter((at) => at < chain.length).map((at) => chain[at]);
  const [, lower, hand] = parts;
  // Fingers that hang from the forearm itself are not a hand.
  const isAtWrist = (node: number): boolean =>
    shape.distance(node, lower) > 0.8 * shape.distance(hand, lower);
  if (parts.length === 3 && fingersOf(shape, lower).filter(isAtWrist).length > 2) parts.pop();
  return { parts, extra: whole[whole.indexOf(parts[0]) - 1] };
}

/** A hand's fingers from the thumb outwards, each as its bones. Two chains could be anything. */
export function fingerChains(shape: SkeletonShape, hand: number): number[][] {
  const roots = fingersOf(shape, hand).filter((node) => !shape.isControl(node));
  if (roots.length < 3 || roots.length > 5) return [];
  const chains = roots.map((root) => shape.chain(root));
  const reach = (chain: number[]): number => shape.distance(hand, chain[1]);
  const [thumb, ...others] = chains.sort((a, b) => reach(a) - reach(b));
  const fingers = others.map((chain) =>
    // A bone that runs through the palm comes before the knuckle.
    shape.distance(hand, chain[0]) < shape.distance(chain[0], chain[1]) ? chain.slice(1) : chain,
  );
  const fromThumb = ([root]: number[]): number => shape.distance(root, thumb[1]);
  return [thumb, ...fingers.sort((a, b) => fromThumb(a) - fromThumb(b))];
}
