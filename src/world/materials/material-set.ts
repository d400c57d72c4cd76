import { isDeepEqual } from "../../core/records.ts";
import type { Material, ModelImage } from "../../model/material.ts";
import { type ShaderLayout, shaderLayoutOf } from "./shader-values.ts";

/** Never changed, only replaced: actors that share one can be drawn together. */
export interface MaterialSet {
  /** One for each of the model's materials, then one for primitives that have none. */
  readonly materials: readonly Material[];
  /** The model's images, then any that blocks have added. */
  readonly images: readonly ModelImage[];
  /** Present if a material has a shader. */
  readonly shaderLayout?: ShaderLayout;
}

export const materialSetOf = (
  materials: readonly Material[],
  images: readonly ModelImage[],
): MaterialSet => ({ materials, images, shaderLayout: shaderLayoutOf(materials) });

const isSameList = <Item>(a: readonly Item[] = [], b: readonly Item[] = []): boolean =>
  a.length === b.length && a.every((item, at) => item === b[at]);

/** Whether the two have equal materials, with the very same images and shaders. */
export const isSameSet = (a: MaterialSet, b: MaterialSet): boolean =>
  isSameList(a.images, b.images) &&
  isSameList(a.shaderLayout?.shaders, b.shaderLayout?.shaders) &&
  isDeepEqual(a.materials, b.materials);

/** The material for a primitive's or a merged mesh's `material`. */
export const materialOf = ({ materials }: MaterialSet, material: number): Material =>
  materials[material < 0 ? materials.length - 1 : material];
