import { failure } from "../../../../src/assets/problems.ts";
import { EXTENSION_ID } from "../../../../src/assets/project/starter-script.ts";
import { isAnimationOnly } from "../../../../src/assets/store/bundle.ts";
import type { Failure } from "../../../../src/core/problem.ts";
import type { ModelResource } from "../../../../src/world/model-resource.ts";
import type { Engine } from "../../engine.ts";

/**
 * Explains why an animation file that was loaded as an actor shows nothing. Loading one is no
 * error, since that is how a script borrows from it.
 */
export function adviseOnAnimationFiles(engine: Engine, advise: (advice: Failure) => void): void {
  const { runtime, opcodes } = engine;
  const seen = new WeakSet<ModelResource>();
  runtime.on("AFTER_EXECUTE", () => {
    const { models, actors } = engine.scene;
    for (const resource of models.values()) {
      if (seen.has(resource)) continue;
      seen.add(resource);
      const { name, model } = resource;
      if (
        isAnimationOnly(model) &&
        actors.has(name) &&
        !opcodes.inScript(`${EXTENSION_ID}_borrowAnimation`)
      )
        advise(failure("only-animations", { name }));
    }
  });
}
