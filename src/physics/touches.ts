import type { Actor } from "../world/actor/actor.ts";
import { type Body, movesItself } from "./body.ts";

/** A contact often lapses for a step or two, as a body rolls or walks over a seam. */
const STEPS_TO_END = 3;

export interface TouchEvent {
  readonly begins: boolean;
  readonly a: Actor;
  readonly b: Actor;
}

export interface Touch {
  readonly a: Body;
  readonly b: Body;
  /** The last step in which they were in contact, or -1 once it has ended. */
  step: number;
}

/** Which bodies touch, from the contacts of each step. */
export class Touches {
  private readonly all: Touch[] = [];
  private readonly byBody = new Map<Body, Map<Body, Touch>>();
  private events: TouchEvent[] = [];
  private step = 0;

  /** Two bodies are in contact in this step. What it gave for `a` before may save a search. */
  mark(a: Body, b: Body, earlier?: Touch): Touch | undefined {
    const isSame = earlier !== undefined && earlier.b === b && earlier.step >= 0;
    const known = isSame ? earlier : this.byBody.get(a)?.get(b);
    if (known) {
      known.step = this.step;
      return known;
    }
    // A sensor on a sword is always inside whoever holds it.
    if (holds(a, b) || holds(b, a)) return undefined;
    const touch = { a, b, step: this.step };
    this.all.push(touch);
    this.link(a, b, touch);
    this.link(b, a, touch);
    this.events.push({ begins: true, a: a.actor, b: b.actor });
    return touch;
  }

  has(a: Body, b: Body): boolean {
    return this.byBody.get(a)?.has(b) ?? false;
  }

  /** A deleted actor is left out at once, although its touch ends only with the next step. */
  touchedBy(body: Body): Body[] {
    return [...(this.byBody.get(body)?.keys() ?? [])].filter(({ actor }) => !actor.deleted);
  }

  endStep(): void {
    const { all, step } = this;
    let kept = 0;
    for (let index = 0; index < all.length; index++) {
      const touch = all[index];
      const a = touch.a.simulation;
      const b = touch.b.simulation;
      // Solids and sensors are never awake at rest, but only a body that moves itself sleeps.
      const isAsleep =
        a &&
        b &&
        !a.isAwake &&
        !b.isAwake &&
        (movesItself(touch.a.kind) || movesItself(touch.b.kind));
      if (isAsleep) touch.step = step;
      if (a && b && step - touch.step < STEPS_TO_END) all[kept++] = touch;
      else this.end(touch);
    }
    all.length = kept;
    this.step++;
  }

  /** What began and ended since the last call, in order. Undefined for nothing. */
  takeEvents(): TouchEvent[] | undefined {
    const { events } = this;
    if (events.length === 0) return undefined;
    this.events = [];
    return events;
  }

  /** Forgets every touch, with no event. */
  clear(): void {
    for (const touch of this.all) touch.step = -1;
    this.all.length = this.events.length = 0;
    this.byBody.clear();
  }

  private link(body: Body, other: Body, touch: Touch): void {
    this.byBody.set(body, (this.byBody.get(body) ?? new Map<Body, Touch>()).set(other, touch));
  }

  private unlink(body: Body, other: Body): void {
    const touches = this.byBody.get(body)!;
    touches.delete(other);
    if (touches.size === 0) this.byBody.delete(body);
  }

  private end(touch: Touch): void {
    const { a, b } = touch;
    touch.step = -1;
    this.unlink(a, b);
    this.unlink(b, a);
    this.events.push({ begins: false, a: a.actor, b: b.actor });
  }
}

const holds = (holder: Body, held: Body): boolean =>
  holder === held || (held.kind === "sensor" && holder.actor.contains(held.actor));
