import { Signal } from "../../core/signal.ts";
import type { Actor } from "./actor.ts";

/** A scene's actors, by name and in the order of age. */
export class ActorRegistry {
  size = 0;
  readonly onCreated = new Signal<Actor>();
  readonly onDeleted = new Signal<Actor>();
  /**
   * A freed name stays as a key: V8 slows with a map's size when one key is often deleted and set.
   */
  private named = new Map<string, Actor | undefined>();
  private listed: Actor[] = [];
  private created = 0;

  /** Oldest first. Walking an array allocates nothing, unlike walking a map. */
  get list(): readonly Actor[] {
    if (this.listed.length > this.size) this.dropDeleted();
    return this.listed;
  }

  get(name: string): Actor | undefined {
    return this.named.get(name);
  }

  has(name: string): boolean {
    return this.named.get(name) !== undefined;
  }

  keys(): string[] {
    return this.list.map(({ name }) => name);
  }

  /** Its name must be free. */
  add(actor: Actor): void {
    actor.age = this.created++;
    this.named.set(actor.name, actor);
    this.listed.push(actor);
    this.size++;
    this.onCreated.emit(actor);
  }

  remove(actor: Actor): void {
    actor.dispose();
    this.named.set(actor.name, undefined);
    this.size--;
    if (this.listed.length > 2 * this.size) this.dropDeleted();
    if (this.named.size > 2 * this.size)
      this.named = new Map(this.list.map((each) => [each.name, each]));
    this.onDeleted.emit(actor);
  }

  /** Makes a new array, because someone may be walking the old one. */
  private dropDeleted(): void {
    this.listed = this.listed.filter((actor) => !actor.deleted);
  }
}
