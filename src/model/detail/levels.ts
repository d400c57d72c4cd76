import type { Primitive } from "../model.ts";

/**
 * A model's levels of detail. Level 0 is full detail, and each later one is coarser. A level only
 * picks other triangles among the same vertices, so skins and morphs apply to it as they are.
 */
export interface ModelLevels {
  /** How far each level strays from the surface, in the model's units. They rise from 0. */
  readonly errors: readonly number[];
  /**
   * A primitive's triangles at each level, as indices into the vertices of `withNormals(primitive)`.
   * Levels that are alike share one array, and one may be empty. It has every drawn primitive of
   * triangles, and no points or lines.
   */
  readonly indices: ReadonlyMap<Primitive, readonly Uint32Array[]>;
}
