import type { vec3 } from "gl-matrix";

/** Every step is this long, whatever the frame rate. */
export const STEP_SECONDS = 1 / 60;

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
