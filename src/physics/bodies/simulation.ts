import type { vec3 } from "gl-matrix";
import type { Physique } from "../../animation/humanoid/physique.ts";
import type { Model } from "../../model/model.ts";
import type { Space } from "../jolt/space.ts";
import type { Touches } from "../touches.ts";

/** Every step is this long, whatever the frame rate. */
export const STEP_SECONDS = 1 / 60;

/** What all simulations of one world share. */
export interface PhysicsContext {
  readonly space: Space;
  readonly touches: Touches;
  /** Downwards, in units a second for each second. */
  readonly gravity: number;
  /** The time that this frame covers. */
  readonly frameSeconds: number;
  /** How many steps this frame still takes, the running one included. */
  readonly stepsLeft: number;
  /** Where the frame's moment lies between the last two steps, from 0 to 1. */
  readonly blend: number;
  physiqueOf(model: Model): Physique;
  report(error: unknown): void;
}

/**
 * One actor's body inside Jolt. A frame calls `readActor`, then the step hooks around each of
 * its steps, of which there may be none, and then `writeActor`.
 */
export interface Simulation {
  /** Asleep, it keeps its touches although Jolt reports none. */
  readonly isAwake: boolean;
  readonly isGrounded?: boolean;
  /** Takes in what blocks and clips did. False if the simulation must be made anew. */
  readActor(): boolean;
  beforeStep?(): void;
  /** After every `beforeStep`, so that a character rides on this step's motion of a lift. */
  walk?(): void;
  afterStep?(): void;
  writeActor?(): void;
  /** A block has just given the body another kind. */
  release?(): void;
  velocity(out: vec3): vec3;
  dispose(): void;
}
