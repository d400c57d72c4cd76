import { glMatrix, quat, vec3 } from "gl-matrix";
import type { Vector3, Vector4 } from "../../core/math.ts";
import type { Channel } from "../../model/model.ts";
import { failure } from "../problems.ts";
import { type Easing, EASINGS } from "./easing.ts";

/** Where each kind of tween is at the ends of its legs: 0 is the start, and 1 the peak. */
const STOPS = { linear: [0, 1], rebound: [0, 1, 0], shake: [0, 1, 0, -1, 0] };

export type TweenType = keyof typeof STOPS;

/** A way to move a node, in its own axes, away from its default pose. */
export interface Tween {
  readonly node: number;
  readonly type: TweenType;
  /** Seconds. */
  readonly from: number;
  readonly to: number;
  readonly direction: Vector3;
  readonly distance: number;
  readonly axis: Vector3;
  /** Degrees. */
  readonly angle: number;
  /** A whole number, 1 or more. */
  readonly repeats: number;
  readonly easing: Easing;
}

/** Takes axes by name, such as "xy", too. */
export const vectorOf = (axis: string | Vector3): Vector3 =>
  typeof axis === "string"
    ? [Number(axis.includes("x")), Number(axis.includes("y")), Number(axis.includes("z"))]
    : axis;

export interface RestTransform {
  readonly translation: Vector3;
  readonly rotation: Vector4;
}

const MAX_KEYS = 50_000;
export const MAX_TWEENS = 200;
const KEYS_IN_AN_EASED_LEG = 44;
/** Keys where tweens overlap must be close, as two turns together follow no single arc. */
const KEYS_IN_A_PLAIN_LEG = 4;
const DEGREES_BETWEEN_KEYS = 10;
/** The share of a cycle in which a repeating linear tween snaps back. Key times must differ. */
const SNAP = 1e-3;

/** How far a tween is towards its peak. A linear one stays there, so that the next builds on it. */
function amountAt({ type, from, to, repeats, easing }: Tween, time: number): number {
  const stops = STOPS[type];
  if (time <= from) return 0;
  if (time >= to) return stops[stops.length - 1];
  const cycles = ((time - from) / (to - from)) * repeats;
  const cycle = Math.min(Math.floor(cycles + SNAP / 2), repeats - 1);
  const legs = Math.max(cycles - cycle, 0) * (stops.length - 1);
  const leg = Math.min(Math.floor(legs), stops.length - 2);
  // A return leg runs the curve backwards.
  const ease = EASINGS[easing];
  return stops[leg] === 0 ? stops[leg + 1] * ease(legs - leg) : stops[leg] * ease(leg + 1 - legs);
}

function keysInACycle({ type, angle, easing }: Tween): number {
  const forTurning = Math.ceil(Math.abs(angle) / DEGREES_BETWEEN_KEYS);
  const inLeg =
    easing === "none"
      ? Math.max(KEYS_IN_A_PLAIN_LEG, forTurning)
      : Math.max(KEYS_IN_AN_EASED_LEG, forTurning);
  return inLeg * (STOPS[type].length - 1);
}

function keyTimes(tween: Tween): number[] {
  const { type, from, to, repeats } = tween;
  const keys = keysInACycle(tween);
  const times = [to];
  for (let cycle = 0; cycle < repeats; cycle++) {
    const at = (share: number): number => from + ((to - from) * (cycle + share)) / repeats;
    for (let key = 0; key < keys; key++) times.push(at(key / keys));
    if (type === "linear" && cycle < repeats - 1) times.push(at(1 - SNAP));
  }
  return times;
}

/**
 * Bakes tweens into ordinary channels that start at 0 and last at least `duration`. Tweens of
 * one node add up, in their order.
 */
export function bakeTweens(
  tweens: readonly Tween[],
  restOf: (node: number) => RestTransform,
  duration = 0,
): Channel[] {
  if (!tweens.every(({ from, to }) => from >= 0 && to > from)) throw failure("motion-empty");
  const keys = tweens.reduce((sum, tween) => sum + keysInACycle(tween) * tween.repeats, 0);
  if (tweens.length > MAX_TWEENS) throw failure("too-many-motions", { limit: MAX_TWEENS });
  if (keys > MAX_KEYS) throw failure("motion-too-detailed", { limit: MAX_KEYS });
  const end = Math.max(duration, ...tweens.map(({ to }) => to));
  return [...new Set(tweens.map(({ node }) => node))].flatMap((node) =>
    bakeNode(
      node,
      tweens.filter((tween) => tween.node === node),
      restOf(node),
      end,
    ),
  );
}

function bakeNode(node: number, tweens: Tween[], rest: RestTransform, end: number): Channel[] {
  const exact = [0, end, ...tweens.flatMap(keyTimes)].sort((a, b) => a - b);
  const moments = exact.filter(
    (time, key) => key === 0 || Math.fround(time) > Math.fround(exact[key - 1]),
  );
  const translations = new Float32Array(moments.length * 3);
  const rotations = new Float32Array(moments.length * 4);
  const [unit, offset, turn] = [vec3.create(), vec3.create(), quat.create()];
  moments.forEach((time, key) => {
    const rotation = quat.copy(rotations.subarray(key * 4), rest.rotation);
    vec3.zero(offset);
    for (const tween of tweens) {
      const amount = amountAt(tween, time);
      vec3.scaleAndAdd(
        offset,
        offset,
        vec3.normalize(unit, tween.direction),
        tween.distance * amount,
      );
      quat.setAxisAngle(
        turn,
        vec3.normalize(unit, tween.axis),
        glMatrix.toRadian(tween.angle * amount),
      );
      quat.multiply(rotation, rotation, turn);
    }
    quat.normalize(rotation, rotation);
    vec3.add(
      translations.subarray(key * 3),
      rest.translation,
      vec3.transformQuat(offset, offset, rest.rotation),
    );
  });
  const shared = { node, interpolation: "LINEAR", times: Float32Array.from(moments) } as const;
  const rotation: Channel = { ...shared, path: "rotation", values: rotations };
  const moves = tweens.some(({ distance }) => distance !== 0);
  return moves ? [{ ...shared, path: "translation", values: translations }, rotation] : [rotation];
}
