import { memoize } from "../../core/memoize.ts";
import type { Level, Model, Primitive } from "../model.ts";
import { drawCost } from "./draw-cost.ts";
import { measureModel } from "./model-scale.ts";

/** A level of a model must cost at most this share of the one before it. */
const MAX_COST_SHARE = 0.9;
/**
 * Edges are most of a small picture, so even a sub-pixel error changes it. An error beyond this share
 * of the model's size therefore counts as its square.
 */
const QUIET_ERROR = 2 ** -7;

/**
 * A model's levels of detail. Level 0 is full detail, and each later one is coarser. A level only
 * picks other triangles among the same vertices, so skins and morphs apply to it as they are.
 */
export interface ModelLevels {
  /** How far each level counts as straying from the surface, in the model's units. They rise from 0. */
  readonly errors: readonly number[];
  /**
   * A primitive's triangles at each level, as indices into the vertices of `withNormals(primitive)`.
   * Levels that are alike share one array. It has every drawn primitive of triangles.
   */
  readonly indices: ReadonlyMap<Primitive, readonly Uint32Array[]>;
}

const costOf = memoize(drawCost);

/** The indices of `withNormals(primitive)`. */
const ownIndices = ({ normals, indices }: Primitive): Uint32Array =>
  normals ? indices : indices.map((_, corner) => corner);

/** Puts the levels of single primitives together, by the size of their errors in the model. */
export function combineLevels(
  model: Model,
  levelsOf: (primitive: Primitive) => readonly Level[] | undefined,
): ModelLevels {
  const { size, primitives } = measureModel(model);
  const steps = [...primitives]
    .flatMap(([primitive, { scale }]) =>
      (levelsOf(primitive) ?? []).map(({ error, indices }) => ({
        primitive,
        indices,
        error: error * scale,
      })),
    )
    .sort((a, b) => a.error - b.error);
  const current = new Map([...primitives.keys()].map((each) => [each, ownIndices(each)]));
  const indices = new Map([...primitives.keys()].map((each) => [each, [] as Uint32Array[]]));
  const errors: number[] = [];
  let cost = 0;
  for (const [primitive, { uses }] of primitives) cost += costOf(current.get(primitive)!) * uses;
  let lastCost = Infinity;
  let error = 0;
  const keepLevel = (): void => {
    if (cost > MAX_COST_SHARE * lastCost) return;
    lastCost = cost;
    errors.push(error && error * Math.max(1, error / (QUIET_ERROR * size)));
    current.forEach((own, primitive) => indices.get(primitive)!.push(own));
  };
  for (const step of steps) {
    // Errors that were meant to be equal differ by rounding.
    if (step.error > error * 1.01) {
      keepLevel();
      error = step.error;
    }
    const saved = costOf(current.get(step.primitive)!) - costOf(step.indices);
    cost -= saved * primitives.get(step.primitive)!.uses;
    current.set(step.primitive, step.indices);
  }
  keepLevel();
  return { errors, indices };
}
