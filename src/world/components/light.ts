import type { Vector3 } from "../../core/math.ts";
import type { Component } from "../actor/actor.ts";

/** A point light, or with a cone a spot light. */
export class Light implements Component {
  /**
   * The light fades to nothing at `range`. `cone` is the whole width of a spot light around its
   * actor's forward direction, in degrees.
   */
  constructor(
    readonly color: Vector3,
    readonly range: number,
    readonly cone?: number,
  ) {}

  copy(): this {
    return this;
  }
}
