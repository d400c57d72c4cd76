import type { Actor } from "./actor.ts";
import type { ActorRegistry } from "./actor-registry.ts";
import { ActorSubset } from "./actor-subset.ts";

/** Not every step, or an actor that only blocks pose would leave and return in each. */
const STEPS_BETWEEN_SWEEPS = 32;

/**
 * The actors that the animation clock may change. One that plays nothing is left out until its
 * skeleton is touched, so the pieces of a level cost the schedule nothing.
 */
export class AnimatedActors {
  private readonly awake = new ActorSubset();
  private steps = 0;

  constructor(registry: ActorRegistry) {
    registry.onCreated.add((actor) => this.awake.add(actor));
    registry.onDeleted.add((actor) => this.awake.delete(actor));
  }

  /** Oldest first. */
  get list(): readonly Actor[] {
    return this.awake.list;
  }

  /** Call it before each step of the clock. */
  sweep(): void {
    if (this.steps++ % STEPS_BETWEEN_SWEEPS > 0) return;
    const { list } = this;
    for (let index = 0; index < list.length; index++) {
      const { skeleton } = list[index];
      if (!skeleton || (skeleton.animator.isIdle && !skeleton.isSimulated))
        this.putToSleep(list[index]);
    }
  }

  private putToSleep(actor: Actor): void {
    const onTouched = actor.skeleton?.onTouched;
    const wake = (): void => {
      onTouched!.remove(wake);
      if (!actor.deleted) this.awake.add(actor);
    };
    onTouched?.add(wake);
    this.awake.delete(actor);
  }
}
