// Describes each node's translation, rotation and scale as a function of a take's time. The
// default pose is the same with no take.
import { vec3 } from "gl-matrix";
import type { Curve } from "./curve.ts";
import { ALONG_OWN_AXES, AS_A_MATRIX, type FbxNode, NOT_AT_ALL } from "./hierarchy.ts";
import {
  LocalTransform,
  PIVOTS,
  SHIFTS,
  TRANSFORM_PROPERTIES,
  type TransformProperty,
  TURNS,
} from "./local-transform.ts";
import type { Space } from "./space.ts";
import { type AnimatedProperty, SCALING, type Take } from "./take.ts";

/** A few numbers over time. */
export interface Motion {
  /** Whether the take sets it, if only to one value. */
  readonly isKeyed: boolean;
  readonly curves: readonly Curve[];
  /** Whether it changes evenly while its curves do. */
  readonly isStraight: boolean;
  /** How many layers of properties one evaluation reads, for the budget. */
  readonly cost: number;
  evaluate(out: number[], time: number): void;
}

export interface NodeMotion {
  readonly translation: Motion;
  readonly rotation: Motion;
  /** The node's scale once its parent's is taken away, along its own axes. */
  readonly fullScale: Motion;
  /** What a node that does not inherit as a matrix has in the place of its parent's scale. */
  readonly inherited?: Motion;
  /** The scale that it has from its own properties. */
  readonly ownScale: Motion;
}

/** A child cannot undo a scale of 0, so a parent whose scale is undone stops just short of it. */
const MIN_UNDONE_SCALE = 1e-4;
/** Products of scales nest, one for each ancestor. Past this, a scale is taken as it starts. */
const MAX_SCALE_COST = 256;

/** Combines two scales axis by axis. The result is worked out once if neither changes. */
export function combined(
  first: Motion,
  second: Motion,
  operation: typeof vec3.multiply,
  start: number,
): Motion {
  const other = [1, 1, 1];
  const evaluate = (out: number[], time: number): void => {
    first.evaluate(out, time);
    second.evaluate(other, time);
    operation(out, out, other);
  };
  const isKeyed = first.isKeyed || second.isKeyed;
  const curves = [...first.curves, ...second.curves];
  const cost = first.cost + second.cost;
  if (curves.length > 0 && cost <= MAX_SCALE_COST) {
    return { isKeyed, curves, isStraight: false, cost, evaluate };
  }
  const value = [1, 1, 1];
  evaluate(value, start);
  return fixed(value, isKeyed);
}

export const fixed = (value: readonly number[], isKeyed = false): Motion => ({
  isKeyed,
  curves: [],
  isStraight: true,
  cost: 1,
  evaluate: (out) => void vec3.copy(out, value as vec3),
});

/** `nodes` has parents first. The result is in the file's order. */
export function nodeMotions(nodes: readonly FbxNode[], space: Space, take?: Take): NodeMotion[] {
  const motions = Array<NodeMotion>(nodes.length);
  for (const node of nodes) {
    const { translation, rotation, ownScale } = ownMotions(node, space, take);
    const parent = node.parent && motions[node.parent.position];
    const { inheritType } = node;
    const inherited =
      inheritType === NOT_AT_ALL
        ? parent?.inherited
        : inheritType === ALONG_OWN_AXES
          ? parent?.fullScale
          : undefined;
    const fullScale = inherited
      ? combined(ownScale, inherited, vec3.multiply, take?.start ?? 0)
      : ownScale;
    motions[node.position] = { translation, rotation, ownScale, fullScale, inherited };
  }
  return motions;
}

function ownMotions(
  { object, parent, children }: FbxNode,
  space: Space,
  take: Take | undefined,
): Pick<NodeMotion, "translation" | "rotation" | "ownScale"> {
  const transform = new LocalTransform(object, space, !parent);
  const { values, order } = transform;
  const animated = take?.properties.get(object);
  const movesFixedTurns = animated?.has("PreRotation") || animated?.has("PostRotation");
  const motionOf = (
    names: readonly TransformProperty[],
    isStraight: boolean,
    read: (out: number[]) => void,
  ): Motion => {
    const inputs: { property: AnimatedProperty; rest: number[]; value: number[] }[] = [];
    let curves: Curve[] = [];
    let cost = 0;
    for (const name of names) {
      const property = animated?.get(name);
      if (!property) continue;
      inputs.push({ property, rest: values[name].slice(), value: values[name] });
      curves = curves.concat(property.curves);
      cost += property.tracks.length;
    }
    return {
      isKeyed: inputs.length > 0,
      curves,
      isStraight: isStraight && cost === inputs.length,
      cost: cost || 1,
      evaluate(out, time) {
        for (const { property, rest, value } of inputs) property.evaluate(value, time, rest, order);
        if (movesFixedTurns) transform.updateFixedTurns();
        read(out);
      },
    };
  };

  const hasPivots = PIVOTS.some((name) => animated?.has(name) || values[name].some(Boolean));
  const isUndone = children.some(({ inheritType }) => inheritType !== AS_A_MATRIX);
  return {
    translation: motionOf(hasPivots ? TRANSFORM_PROPERTIES : SHIFTS, !hasPivots, (out) =>
      transform.translation(out, hasPivots),
    ),
    rotation: motionOf(TURNS, false, (out) => transform.rotation(out)),
    ownScale: motionOf([SCALING], true, (out) => {
      for (let axis = 0; axis < 3; axis++) {
        const scale = values[SCALING][axis];
        out[axis] = isUndone && Math.abs(scale) < MIN_UNDONE_SCALE ? MIN_UNDONE_SCALE : scale;
      }
    }),
  };
}
