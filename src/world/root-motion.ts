import { vec3 } from "gl-matrix";
import type { Actor } from "./actor/actor.ts";
import type { PhysicsSystem } from "./physics-system.ts";

const way = new Float64Array(3);

/** Moves the actors whose animations carry them, in their parents' space. */
export function applyRootMotion(actors: readonly Actor[], physics: PhysicsSystem | null): void {
  for (let index = 0; index < actors.length; index++) {
    const actor = actors[index];
    const travelled = actor.skeleton?.animator.travelled;
    if (!travelled || (travelled[0] === 0 && travelled[2] === 0)) continue;
    vec3.multiply(way, travelled, actor.scale);
    vec3.transformQuat(way, way, actor.rotation);
    if (physics?.takeRootMotion(actor, way)) continue;
    vec3.add(actor.position, actor.position, way);
    actor.moved();
  }
}
