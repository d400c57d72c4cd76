import type { Actor } from "../../src/world/actor/actor.ts";
import type { Engine, Feature } from "./engine.ts";
import { MYSELF } from "./sprite-bindings.ts";

interface Cloneable {
  makeClone(this: VM.Target): VM.Target | null;
}

/** Gives each new clone a copy of its parent's actor, and deletes an actor with its owner. */
export class Clones implements Feature {
  private watching = false;
  /** Models that were loaded as `_myself_` by a sprite or clone that is gone. */
  private readonly orphans = new Set<string>();

  constructor(private readonly engine: Engine) {
    const { runtime } = engine;
    runtime.on("targetWasCreated", (target) => this.watch(target));
    runtime.on(
      "targetWasRemoved",
      engine.guarded((target) => this.remove(target)),
    );
    if (runtime.targets.length > 0) this.watch(runtime.targets[0]);
  }

  projectStarted(): void {
    const { scene, loader } = this.engine;
    for (const resource of scene.models.values())
      if (this.orphans.has(resource.name)) loader.unload(resource);
    this.orphans.clear();
  }

  /** `targetWasCreated` names the original sprite even when a clone was cloned, so it cannot serve. */
  private watch(anyTarget: VM.Target): void {
    if (this.watching) return;
    this.watching = true;
    const prototype = Object.getPrototypeOf(anyTarget) as Cloneable;
    const { makeClone } = prototype;
    const copy = this.engine.guarded((parent: VM.Target, clone: VM.Target) =>
      this.copy(parent, clone),
    );
    prototype.makeClone = function () {
      const clone = makeClone.call(this);
      if (clone) copy(this, clone);
      return clone;
    };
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
