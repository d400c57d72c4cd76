import { mat4, vec3 } from "gl-matrix";
import { between } from "../../animation/rotations.ts";
import { decompose } from "../../core/decompose.ts";
import type { Actor } from "../../world/actor/actor.ts";
import {
  inverseOf,
  newMatrix,
  newVector,
  transformDirection,
} from "../../world/actor/transform.ts";
import { STEP_SECONDS } from "../bodies/simulation.ts";
import { readVec3, toVec3 } from "../jolt/jolt.ts";
import { TRUNK } from "./anatomy.ts";
import { frameThrough, type Part, partToWorld } from "./part.ts";

/** In radians a second. A part that turns faster is at a cut in its clip. */
const MAX_SPIN = 40;
const SLUMP = 1.5;

/**
 * Gives new parts the motion that the actor's clips have within its body, which adds up to none.
 * Gives the velocity of the clips' root motion.
 */
export function takeClipMotion(actor: Actor, parts: readonly Part[]): vec3 {
  const twin = actor.copy(actor.name);
  const { animator } = twin.skeleton!;
  const toWorld = mat4.multiply([], actor.world, inverseOf(newMatrix(), twin.world)!);
  const poseNow = (): mat4[] =>
    parts.map(({ plan }) => mat4.multiply([], toWorld, partToWorld(twin, plan)));
  const before = poseNow();
  animator.advance({ seconds: STEP_SECONDS });
  const spins = poseNow().map((after, index) => {
    const change = mat4.multiply(after, after, inverseOf(newMatrix(), before[index]) ?? after);
    const { rotation } = decompose(change);
    const spin = vec3.scale([], rotation, (2 * Math.sign(rotation[3])) / STEP_SECONDS);
    return vec3.length(spin) < MAX_SPIN ? spin : newVector();
  });

  const pivotVelocities: vec3[] = [];
  const velocityAt = (index: number, point: vec3): vec3 => {
    const turning = vec3.cross([], spins[index], between(parts[index].pivot, point));
    return vec3.add(turning, turning, pivotVelocities[index]);
  };
  const mean = newVector();
  parts.forEach(({ native, plan, pivot, share }, index) => {
    pivotVelocities.push(plan.parent < 0 ? newVector() : velocityAt(plan.parent, pivot));
    const velocity = velocityAt(index, readVec3([], native.GetCenterOfMassPosition()));
    vec3.scaleAndAdd(mean, mean, velocity, -share);
    native.SetLinearVelocityClamped(toVec3(velocity));
    native.SetAngularVelocityClamped(toVec3(spins[index]));
  });
  for (const part of parts) part.addVelocity(mean);
  const way = transformDirection([], animator.travelled ?? newVector(), actor.world);
  return vec3.scale(way, way, 1 / STEP_SECONDS);
}

/** Tips the trunk forwards. A figure that stands in perfect balance would otherwise stay up. */
export function slump(parts: readonly Part[]): void {
  for (const { native, plan, start } of parts) {
    if (plan.segment !== TRUNK) continue;
    const { along, front } = frameThrough(plan.frame, start);
    const spin = readVec3(newVector(), native.GetAngularVelocity());
    vec3.scaleAndAdd(spin, spin, vec3.cross([], along, front), SLUMP);
    native.SetAngularVelocityClamped(toVec3(spin));
  }
}
