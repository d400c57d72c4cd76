import { type ReadonlyVec3, vec3 } from "gl-matrix";
import type { Actor } from "../../world/actor/actor.ts";
import { worldPosition } from "../../world/actor/transform.ts";

export type WalkStatus = "onItsWay" | "arrived" | "noWay";

const place = new Float64Array(3);
const targetPlace = new Float64Array(3);

/** Where a character has been told to find its way to, and how that is going. */
export class Destination {
  status: WalkStatus = "onItsWay";
  /** Where the two were when `status` was last confirmed, and how far each may stray from there. */
  private readonly place = new Float64Array(3);
  private readonly targetPlace = new Float64Array(3);
  private slack = 0;
  private targetSlack = 0;

  constructor(
    readonly target: Actor,
    public speed: number,
  ) {}

  confirm(
    place: ReadonlyVec3,
    slack: number,
    targetPlace: ReadonlyVec3,
    targetSlack: number,
  ): void {
    vec3.copy(this.place, place);
    vec3.copy(this.targetPlace, targetPlace);
    this.slack = slack;
    this.targetSlack = targetSlack;
  }

  holdsAt(place: ReadonlyVec3, targetPlace: ReadonlyVec3): boolean {
    return (
      vec3.distance(place, this.place) <= this.slack &&
      vec3.distance(targetPlace, this.targetPlace) <= this.targetSlack
    );
  }

  /** With what blocks have moved in this frame, so that a script can move a target and then wait. */
  statusOf(walker: Actor): WalkStatus | null {
    if (this.target.deleted) return null;
    const holds = this.holdsAt(
      worldPosition(place, walker),
      worldPosition(targetPlace, this.target),
    );
    return holds ? this.status : "onItsWay";
  }
}
