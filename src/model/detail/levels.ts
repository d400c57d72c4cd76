import { memoize } from "../../core/memoize.ts";
import type { Level, Model, Primitive } from "../model.ts";
import { drawCost } from "./draw-cost.ts";
import { measureModel } from "./model-scale.ts";

/** A level of a model must cost at most this share of the one before it. */
const MAX_COST_SHARE = 0.92;
/**
 * A small picture is mostly edges, so even a sub-pixel error changes it. A level is rough if its error
 * is beyond this share of the model's size, or if it loses this share of the surface, and so of the
 * outline. Its strict error keeps it for actors of a few pixels: it is twice the error, and `penalty`.
 */
const ROUGH = { error: 0.008, lostArea: 0.015, penalty: 0.02 };

/**
 * A model's levels of detail. Level 0 is full detail, and each later one is coarser. A level only
 * picks other triangles among the same vertices, so skins and morphs apply to it as they are.
 */
export interface ModelLevels {
  /** How far each level strays from the surface, in the model's units. They rise from 0. */
  readonly errors: readonly number[];
  /** How far each counts as straying while the picture must look as it does at full detail. */
  readonly strictErrors: readonly number[];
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
      (levelsOf(primitive) ?? []).map((level) => ({
        primitive,
        level,
        error: level.error * scale,
      })),
    )
    .sort((a, b) => a.error - b.error);
  const current = new Map<Primitive, Level>();
  const indices = new Map<Primitive, Uint32Array[]>();
  for (const primitive of primitives.keys()) {
    current.set(primitive, { error: 0, area: 1, indices: ownIndices(primitive) });
    indices.set(primitive, []);
  }
  const errors: number[] = [];
  const strictErrors: number[] = [];
  let lastCost = Infinity;
  let isRough = false;
  const addLevel = (error: number): void => {
    let [cost, wholeArea, keptArea] = [0, 0, 0];
    for (const [primitive, { uses, area }] of primitives) {
      const level = current.get(primitive)!;
      cost += costOf(level.indices) * uses;
      wholeArea += area;
      keptArea += area * level.area;
    }
    if (cost > MAX_COST_SHARE * lastCost) return;
    lastCost = cost;
    isRough ||= error > ROUGH.error * size || keptArea < (1 - ROUGH.lostArea) * wholeArea;
    errors.push(error);
    strictErrors.push(error > 0 && isRough ? 2 * error + ROUGH.penalty * size : error);
    current.forEach((level, primitive) => indices.get(primitive)!.push(level.indices));
  };
  let error = 0;
  for (const step of steps) {
    // Errors that were meant to be equal differ by rounding.
    if (step.error > error * 1.01) {
      addLevel(error);
      error = step.error;
    }
    current.set(step.primitive, step.level);
  }
  addLevel(error);
  return { errors, strictErrors, indices };
}
