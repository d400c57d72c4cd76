import type { ModelLevels } from "../../model/detail/levels.ts";
import type { Model } from "../../model/model.ts";

const built = new WeakMap<Model, ModelLevels>();

/** Undefined until they are built. They never change after that. */
export const levelsOf = (model: Model): ModelLevels | undefined => built.get(model);
