import type { Actor, Component } from "../actor/actor.ts";

/** Draws an actor, and what is attached to it, in front of all else that the main camera sees. */
export class OnTop implements Component {
  copy(): this {
    return this;
  }
}

export function isOnTop(actor: Actor | null): boolean {
  while (actor && !actor.component(OnTop)) actor = actor.parent;
  return actor !== null;
}
