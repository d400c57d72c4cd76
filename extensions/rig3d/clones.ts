import type { Actor } from "../../src/world/actor/actor.ts";
import { watchClones } from "../turbowarp/clones.ts";
import { checkFeatures } from "../turbowarp/feature-check.ts";
import { HOST_FEATURES } from "../turbowarp/features.ts";
import type { Engine, Feature } from "./engine.ts";
import { MYSELF } from "./sprite-bindings.ts";

/** Gives each new clone a copy of its parent's actor, and deletes an actor with its owner. */
export class Clones implements Feature {
  /** Models that were loaded as `_myself_` by a sprite or clone that is gone. */
  private readonly orphans = new Set<string>();

  constructor(private readonly engine: Engine) {
    const { runtime } = engine;
    checkFeatures(HOST_FEATURES, engine.errors);
    watchClones(
      runtime,
      engine.guarded((parent, clone) => this.copy(parent, clone)),
    );
    runtime.on(
      "targetWasRemoved",
      engine.guarded((target) => this.remove(target)),
    );
  }

  projectStarted(): void {
    const { scene, loader } = this.engine;
    for (const resource of scene.models.values())
      if (this.orphans.has(resource.name)) loader.unload(resource);
    this.orphans.clear();
  }

  private copy(parent: VM.Target, clone: VM.Target): void {
    const { scene, sprites } = this.engine;
    const name = sprites.nameOf(parent);
    const actor = name === undefined ? undefined : scene.actors.get(name);
    // Clones that attach themselves to their parent would otherwise double with each new one.
    const isSibling = (part: Actor): boolean =>
      sprites.ownerOf(part.name)?.sprite === parent.sprite;
    if (actor) scene.copyActor(actor, sprites.resolve(MYSELF, clone), isSibling);
  }

  private remove(target: VM.Target): void {
    const { scene, sprites, loader } = this.engine;
    const name = sprites.nameOf(target);
    if (name === undefined) return;
    sprites.release(name);
    loader.cancel(name);
    const actor = scene.actors.get(name);
    if (actor) scene.deleteActor(actor);
    if (scene.models.has(name)) this.orphans.add(name);
  }
}
