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
import { LIMB_SEGMENTS } from "./anatomy.ts";
import { frameThrough, type Part, partToWorld } from "./part.ts";

/** In radians a second. A part that turns faster is at a cut in its clip. */
const MAX_SPIN = 40;
/** The slump of every part of a figure that has no knees to give way. It falls on its back. */
const TOPPLE = -1;

/** How fast the clips turn each part and carry the actor, found by playing a copy on for a step. */
function clipMotionOf(actor: Actor, parts: readonly Part[]): { spins: vec3[]; travel: vec3 } {
  const twin = actor.copy(actor.name);
  const { animator } = twin.skeleton!;
  const toWorld = mat4.multiply([], actor.world, inverseOf(newMatrix(), twin.world)!);
  const poseNow = (): mat4[] =>
    parts.map(({ plan }) => mat4.multiply([], toWorld, partToWorld(twin, plan)));
  const before = poseNow();
  animator.advance({ seconds: STEP_SECONDS });
  const spins = poseNow().map((after, index) => {
    const undo = inverseOf(newMatrix(), before[index]);
    if (!undo) return newVector();
    const { rotation } = decompose(mat4.multiply(after, after, undo));
    const spin = vec3.scale([], rotation, (2 * Math.sign(rotation[3])) / STEP_SECONDS);
    return vec3.length(spin) < MAX_SPIN ? spin : newVector();
  });
  const way = transformDirection([], animator.travelled ?? newVector(), actor.world);
  return { spins, travel: vec3.scale(way, way, 1 / STEP_SECONDS) };
}

/**
 * Sets new parts moving about their centre of mass: as the clips do, and giving way at the hips and
 * knees, without which a figure that stands in balance would stay up. `pendulum` is the angular
 * frequency of one of the figure's size. Gives the velocity of the clips' root motion.
 */
export function startMotion(actor: Actor, parts: readonly Part[], pendulum: number): vec3 {
  const { spins, travel } = clipMotionOf(actor, parts);
  const pivotVelocities: vec3[] = [];
  const velocityAt = (index: number, point: vec3): vec3 => {
    const turning = vec3.cross([], spins[index], between(parts[index].pivot, point));
    return vec3.add(turning, turning, pivotVelocities[index]);
  };
  const hasKnees = parts.some(({ plan }) => plan.segment === LIMB_SEGMENTS.LowerLeg);
  const drift = newVector();
  parts.forEach(({ native, plan, pivot, share }, index) => {
    const leader = parts[hasKnees ? index : 0];
    const { along, front } = frameThrough(leader.plan.frame, leader.start);
    const slump = (hasKnees ? (plan.segment.slump ?? 0) : TOPPLE) * pendulum;
    vec3.scaleAndAdd(spins[index], spins[index], vec3.cross([], along, front), slump);
    pivotVelocities.push(plan.parent < 0 ? newVector() : velocityAt(plan.parent, pivot));
    const velocity = velocityAt(index, readVec3([], native.GetCenterOfMassPosition()));
    vec3.scaleAndAdd(drift, drift, velocity, share);
    native.SetLinearVelocityClamped(toVec3(velocity));
    native.SetAngularVelocityClamped(toVec3(spins[index]));
  });
  vec3.negate(drift, drift);
  for (const part of parts) part.addVelocity(drift);
  return travel;
}
