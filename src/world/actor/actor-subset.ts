import type { Actor } from "./actor.ts";

const byAge = (a: Actor, b: Actor): number => a.age - b.age;

/** Some of a scene's actors, for a system that goes by age but must not walk all of them. */
export class ActorSubset {
  private readonly members = new Set<Actor>();
  private sorted: readonly Actor[] | null = null;

  get set(): ReadonlySet<Actor> {
    return this.members;
  }

  /** Oldest first. A change makes a new array, so the members may change during a walk. */
  get list(): readonly Actor[] {
    return (this.sorted ??= [...this.members].sort(byAge));
  }

  add(actor: Actor): void {
    if (this.members.has(actor)) return;
    this.members.add(actor);
    this.sorted = null;
  }

  delete(actor: Actor): void {
    if (this.members.delete(actor)) this.sorted = null;
  }
}
