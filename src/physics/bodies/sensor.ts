import { vec3 } from "gl-matrix";
import { decompose } from "../../core/decompose.ts";
import type { Body } from "../body.ts";
import type { JoltTypes } from "../jolt/jolt.ts";
import { SENSOR } from "../jolt/space.ts";
import { convexShape } from "../shapes/convex-shape.ts";
import { isInRange } from "./placement.ts";
import type { PhysicsContext, Simulation } from "./simulation.ts";

/** A region that goes with its actor, stops nothing, and reports the moving bodies in it. */
export class Sensor implements Simulation {
  readonly isAwake = false;
  /** Null while the actor has no size, as one that grows from nothing starts. */
  private readonly native: JoltTypes.Body | null;
  private readonly scale: vec3;
  private timesResolved: number;

  constructor(
    private readonly body: Body,
    private readonly context: PhysicsContext,
  ) {
    const { space } = context;
    const { translation: position, rotation, scale } = decompose(body.actor.world);
    this.scale = scale;
    this.timesResolved = body.actor.timesResolved;
    const shape = convexShape(space.shapes, body.actor);
    const configure = (native: JoltTypes.BodyCreationSettings): void =>
      void (native.mIsSensor = true);
    this.native =
      shape && space.add({ owner: body, shape, position, rotation, layer: SENSOR, configure });
  }

  readActor(): boolean {
    const { actor } = this.body;
    const { world } = actor;
    if (actor.timesResolved === this.timesResolved) return true;
    this.timesResolved = actor.timesResolved;
    const { translation, rotation, scale } = decompose(world);
    const isResized = vec3.distance(scale, this.scale) > vec3.length(scale) * 1e-4;
    if (isResized || !isInRange(translation)) return false;
    if (this.native) this.context.space.teleport(this.native, translation, rotation);
    return true;
  }

  velocity(out: vec3): vec3 {
    return vec3.zero(out);
  }

  dispose(): void {
    if (this.native) this.context.space.remove(this.native);
  }
}
