import type { ReadonlyVec3 } from "gl-matrix";
import type { Actor } from "./actor/actor.ts";

/** What the physics extension adds to a world. */
export interface PhysicsSystem {
  /** Gives whether it will move the actor by `way`, which is in the space of the actor's parent. */
  takeRootMotion(actor: Actor, way: ReadonlyVec3): boolean;
  /** Whether an actor is, or is part of, a solid body. Undefined if it is part of no body. */
  isSolid(actor: Actor): boolean | undefined;
  /** Whether a character has no ground under it. Undefined for any other actor. */
  isAirborne(actor: Actor): boolean | undefined;
  advance(seconds: number): void;
  restart(): void;
  dispose(): void;
}
