import { isTransparent, DEFAULT_MATERIAL } from "../material.ts";
import type { Model, Primitive } from "../model.ts";
import { measureModel } from "./model-scale.ts";

/** A smaller primitive has nothing to gain. */
const MIN_TRIANGLES = 16;

export interface PrimitiveJob {
  readonly primitive: Primitive;
  /** The model's size, in the primitive's own units. */
  readonly modelSize: number;
  /** It blends, so the order of its triangles shows. */
  readonly keepsOrder: boolean;
  /** It may have to meet other models edge to edge, as the pieces of a kit do. */
  readonly isScenery: boolean;
}

/** What the simplifier needs to know of each of a model's primitives that can have levels. */
export function levelJobsOf(model: Model): PrimitiveJob[] {
  const { size, primitives } = measureModel(model);
  return [...primitives]
    .map(([primitive, { scale }]) => ({
      primitive,
      modelSize: size / scale,
      keepsOrder: isTransparent(model.materials[primitive.material] ?? DEFAULT_MATERIAL),
      isScenery: model.skins.length === 0,
    }))
    .filter(
      ({ primitive, modelSize }) =>
        primitive.indices.length >= 3 * MIN_TRIANGLES && modelSize > 0 && modelSize < Infinity,
    );
}
