import { mat4, quat, vec3 } from "gl-matrix";
import { decompose } from "../../core/decompose.ts";
import type { Actor } from "../../world/actor/actor.ts";
import {
  inverseOf,
  newMatrix,
  parentSpace,
  transformDirection,
} from "../../world/actor/transform.ts";

/** Jolt's floats are too coarse beyond this distance from the origin. */
export const MAX_DISTANCE = 1e6;

const space = newMatrix();
const inverse = newMatrix();
const shift = new Float64Array(3);

export const isInRange = (point: ArrayLike<number>): boolean =>
  Math.abs(point[0]) + Math.abs(point[1]) + Math.abs(point[2]) < MAX_DISTANCE;

/** What blocks did to an actor since physics last placed it. */
export type Edit = "none" | "moved" | "teleported" | "replaced";

/**
 * Where a body that moves itself was in the world after each of the last two steps. It shows its
 * actor between the two, and notices what blocks do to that actor.
 */
export class Placement {
  readonly position = new Float64Array(3);
  readonly rotation = Float64Array.of(0, 0, 0, 1);
  private readonly earlierPosition = new Float64Array(3);
  private readonly earlierRotation = Float64Array.of(0, 0, 0, 1);
  /** The actor's own transform as physics left it. */
  private readonly shownPosition = new Float64Array(3);
  private readonly shownRotation = new Float64Array(4);
  private readonly shownScale: Float64Array;
  private readonly parent: Actor | null;

  /** With `turns` false, the actor's rotation is left to others. */
  constructor(
    private readonly actor: Actor,
    private readonly turns: boolean,
  ) {
    this.shownScale = actor.scale.slice();
    this.parent = actor.parent;
    this.readPosition();
    this.readRotation();
    this.remember();
  }

  /** A move of more than `reach` is a teleport. A shorter one, made in each frame, is steering. */
  readActor(reach: number): Edit {
    const { actor, position, earlierPosition, shownPosition } = this;
    if (actor.parent !== this.parent || !vec3.exactEquals(actor.scale, this.shownScale))
      return "replaced";
    const hasMoved = !vec3.exactEquals(actor.position, shownPosition);
    const hasTurned = this.turns && !quat.exactEquals(actor.rotation, this.shownRotation);
    if (!hasMoved && !hasTurned) return "none";
    if (hasTurned) this.readRotation();
    vec3.subtract(shift, actor.position, shownPosition);
    if (actor.parent) transformDirection(shift, shift, parentSpace(space, actor));
    this.remember();
    const isTeleport = vec3.length(shift) > reach;
    if (isTeleport) this.readPosition();
    else {
      vec3.add(position, position, shift);
      vec3.add(earlierPosition, earlierPosition, shift);
    }
    return !isInRange(position) ? "replaced" : isTeleport ? "teleported" : "moved";
  }

  /** Call it after a step, before writing the new `position` and `rotation`. */
  beginStep(): void {
    vec3.copy(this.earlierPosition, this.position);
    quat.copy(this.earlierRotation, this.rotation);
  }

  writeActor(blend: number): void {
    const { actor, turns } = this;
    const { position, rotation } = actor;
    vec3.lerp(position, this.earlierPosition, this.position, blend);
    if (turns) quat.slerp(rotation, this.earlierRotation, this.rotation, blend);
    if (actor.parent && inverseOf(inverse, parentSpace(space, actor))) {
      vec3.transformMat4(position, position, inverse);
      if (turns) quat.multiply(rotation, decompose(inverse).rotation, rotation);
    }
    const isStill =
      vec3.exactEquals(position, this.shownPosition) &&
      quat.exactEquals(rotation, this.shownRotation);
    if (isStill) return;
    this.remember();
    actor.moved();
  }

  private remember(): void {
    vec3.copy(this.shownPosition, this.actor.position);
    quat.copy(this.shownRotation, this.actor.rotation);
  }

  private readPosition(): void {
    const { actor, position } = this;
    if (actor.parent) mat4.getTranslation(position, actor.world);
    else position.set(actor.position);
    this.earlierPosition.set(position);
  }

  private readRotation(): void {
    const { actor, rotation } = this;
    rotation.set(actor.parent ? decompose(actor.world).rotation : actor.rotation);
    this.earlierRotation.set(rotation);
  }
}
