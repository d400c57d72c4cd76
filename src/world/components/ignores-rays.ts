import type { Component } from "../actor/actor.ts";

/** Lets rays pass through an actor and what is attached to it. The mouse still finds them. */
export class IgnoresRays implements Component {
  copy(): this {
    return this;
  }
}

export const IGNORES_RAYS = new IgnoresRays();
