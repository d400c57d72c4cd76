import type { Actor, Component, ComponentKind } from "../actor/actor.ts";
import type { ActorRegistry } from "../actor/actor-registry.ts";
import { ActorSubset } from "../actor/actor-subset.ts";

/** The actors of a scene that have a kind of component, so that a scene with none costs nothing. */
export class ComponentIndex<Kind extends Component> {
  private readonly found = new ActorSubset();

  constructor(
    registry: ActorRegistry,
    private readonly kind: ComponentKind<Kind>,
  ) {
    registry.onCreated.add((actor) => actor.component(kind) && this.found.add(actor));
    registry.onDeleted.add((actor) => this.found.delete(actor));
  }

  get actors(): ReadonlySet<Actor> {
    return this.found.set;
  }

  /** Oldest first. */
  get list(): readonly Actor[] {
    return this.found.list;
  }

  /** Null removes the component. */
  set(actor: Actor, component: Kind | null): void {
    actor.setComponent(this.kind, component);
    if (component) this.found.add(actor);
    else this.found.delete(actor);
  }
}
