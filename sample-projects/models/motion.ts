import { curve, type Key, range } from "./curves.ts";
import { type Pose, solve } from "./pose.ts";
import type { Proportions } from "./skeleton.ts";

export interface PoseCurve {
  readonly seconds: number;
  /** The pose at a phase from 0 to 1. */
  at(phase: number): Pose;
}

/** Values at even steps, from the start of a clip to its end. */
export interface Track {
  readonly node: string;
  readonly path: "translation" | "rotation" | "weights";
  readonly values: readonly (readonly number[])[];
}

export interface Clip {
  readonly name: string;
  readonly seconds: number;
  readonly tracks: readonly Track[];
}

/** Standing at ease. Clips that play once start from here. */
export const STAND: Pose = {
  shift: [0, -0.012, 0],
  hips: [0, 0, 0],
  back: [0, 0, 0],
  head: [0, 0, 0],
  LeftArm: [-4, 20, 4, 22, 0, 0],
  RightArm: [-4, 20, 10, 22, 10, 0],
  LeftFoot: [0.025, 0, 0.02, 0, 10],
  RightFoot: [0.025, 0, -0.02, 0, 12],
  scarf: [4, 0, 0, 0],
  face: [0, 0],
};

/** Passes smoothly through poses at times in seconds. A control skips the keys that omit it. */
export function keyed(...keys: (readonly [number, Partial<Pose>])[]): PoseCurve {
  const seconds = keys.at(-1)![0];
  const controls = (Object.keys(STAND) as (keyof Pose)[]).map((control) => {
    const curves = STAND[control].map((start, i): Key[] => [
      [0, start],
      ...keys.flatMap(([time, pose]): Key[] => (pose[control] ? [[time, pose[control][i]]] : [])),
    ]);
    return [control, curves] as const;
  });
  const at = (phase: number): Pose =>
    Object.fromEntries(
      controls.map(([name, curves]) => [name, curves.map((one) => curve(one, phase * seconds))]),
    ) as Record<keyof Pose, unknown> as Pose;
  return { seconds, at };
}

/** It has many divisors, so a calm track can keep every second, third or fourth sample. */
const STEPS = 48;

export const sample = <Value>(at: (phase: number) => Value): Value[] =>
  range(STEPS + 1).map((step) => at(step / STEPS));

/** The fewest evenly spaced samples between which straight lines stay close to all the others. */
function thinned(values: Track["values"], mostError: number): Track["values"] {
  // A slight movement, such as breathing, must not be thinned away.
  const travel = Math.max(
    ...values.flatMap((value) => value.map((x, i) => Math.abs(x - values[0][i]))),
  );
  const tolerance = Math.min(mostError, 1e-6 + travel / 7);
  const fits = (stride: number): boolean =>
    values.every((value, step) => {
      const past = step % stride;
      const [from, to = from] = [values[step - past], values[step - past + stride]];
      const error = (i: number): number => from[i] + ((to[i] - from[i]) * past) / stride - value[i];
      return value.every((_, i) => Math.abs(error(i)) < tolerance);
    });
  const stride = [48, 12, 8, 6, 4, 3, 2].find(fits) ?? 1;
  return values.filter((_, step) => step % stride === 0);
}

/** Turns motions into tracks for the given bones, and for the node that holds the face. */
export function bake(
  proportions: Proportions,
  motions: Record<string, PoseCurve>,
  bones: readonly { name: string }[],
  face?: string,
): Clip[] {
  return Object.entries(motions).map(([name, { seconds, at }]) => {
    const poses = sample(at);
    const solved = poses.map((pose) => solve(proportions, pose));
    const moves = ({ name: bone }: { name: string }): boolean =>
      solved.some(({ rotations }) => rotations[bone][3] < 0.999999);
    const tracks = bones.filter(moves).map(({ name: node }): Track => {
      // An error in a leg shows as a foot that slides, so these keep more keys.
      const tolerance = /Hips|Leg|Foot/.test(node) ? 0.004 : 0.016;
      const values = solved.map(({ rotations }) => [...rotations[node]]);
      return { node, path: "rotation", values: thinned(values, tolerance) };
    });
    const path = solved.map(({ hipsAt }) => hipsAt);
    tracks.push({ node: "Hips", path: "translation", values: thinned(path, 0.001) });
    const expressions = poses.map((pose) => pose.face);
    if (face && expressions.flat().some(Boolean)) {
      tracks.push({ node: face, path: "weights", values: thinned(expressions, 0.03) });
    }
    return { name, seconds, tracks };
  });
}
