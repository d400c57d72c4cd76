import type { Model } from "../../../src/model/model.ts";
import { boundsOf, posed } from "../../unit/formats/fbx/posed.ts";

interface State {
  bounds?: number[] | null;
  nodes: Record<string, number[]>;
}

/** How ufbx evaluates a file, in metres with Y up. */
export interface Answer {
  triangles: number;
  rest: State;
  clips: { name: string; duration: number; samples: (State & { time: number })[] }[];
}

/** The furthest that a node or a side of the bounds is off, as a share of the file's longest side. */
export function worstError(model: Model, { rest, clips }: Answer): number {
  const states = [
    { ...rest, clip: undefined, time: 0 },
    ...clips.flatMap(({ name, samples }) => samples.map((each) => ({ ...each, clip: name }))),
  ];
  const sizeOf = ({ bounds, nodes }: State) => {
    const box = bounds ?? boundsOf(Object.values(nodes));
    return Math.max(...[0, 1, 2].map((axis) => box[axis + 3] - box[axis]));
  };
  const errors = states.flatMap(({ clip, time, bounds, nodes }) => {
    const actual = posed(model, clip, time);
    const box = boundsOf(Object.values(actual.vertices).flat());
    return [
      ...(bounds ?? []).map((side, at) => Math.abs(side - box[at])),
      ...Object.entries(nodes).map(([name, position]) =>
        Math.hypot(...position.map((value, axis) => value - actual.nodes[name]?.[axis])),
      ),
    ];
  });
  return Math.max(0, ...errors) / (sizeOf(rest) || Math.max(...states.map(sizeOf)) || 1);
}
