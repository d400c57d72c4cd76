import type { Model } from "../../model/model.ts";
import { measurePhysique, type Physique } from "../humanoid/physique.ts";

const physiques = new WeakMap<Model, Physique>();

export function physiqueOf(model: Model): Physique {
  if (!physiques.has(model)) physiques.set(model, measurePhysique(model));
  return physiques.get(model)!;
}

/** A model that lends as this one does, without the meshes and images that take the memory. */
export function skeletonOf(model: Model, clips: Model["clips"] = []): Model {
  const meshes = model.meshes.map((mesh) => ({ ...mesh, primitives: [] }));
  const skeleton = { ...model, meshes, images: [], clips };
  physiques.set(skeleton, physiqueOf(model));
  return skeleton;
}
