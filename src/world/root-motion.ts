import { quat, vec3 } from "gl-matrix";
import { YAW } from "../animation/clip/travel.ts";
import type { Actor } from "./actor/actor.ts";
import type { PhysicsSystem } from "./physics-system.ts";

const way = new Float64Array(3);
const turn = Float64Array.of(0, 0, 0, 1);

/** Whether an actor's clips carried it in the last step. */
export function hasTravelled({ skeleton }: Actor): boolean {
  const travel = skeleton?.animator.travelled;
  return !!travel && (travel[0] !== 0 || travel[1] !== 0 || travel[2] !== 0 || travel[YAW] !== 0);
}

/** Turns an actor as its clips did in the last step. */
export function applyRootTurn(actor: Actor): void {
  const { rotation, scale } = actor;
  const yaw = actor.skeleton!.animator.travelled![YAW];
  if (yaw === 0) return;
  // A mirrored model turns the other way.
  turn[1] = Math.sin(scale[0] * scale[2] < 0 ? -yaw / 2 : yaw / 2);
  turn[3] = Math.cos(yaw / 2);
  quat.normalize(rotation, quat.multiply(rotation, rotation, turn));
  actor.moved();
}

/** Moves the actors whose animations carry them, in their parents' space. */
export function applyRootMotion(actors: readonly Actor[], physics: PhysicsSystem | null): void {
  for (let index = 0; index < actors.length; index++) {
    const actor = actors[index];
    if (!hasTravelled(actor)) continue;
    vec3.multiply(way, actor.skeleton!.animator.travelled!, actor.scale);
    vec3.transformQuat(way, way, actor.rotation);
    if (physics?.takeRootMotion(actor, way)) continue;
    vec3.add(actor.position, actor.position, way);
    applyRootTurn(actor);
    actor.moved();
  }
}
