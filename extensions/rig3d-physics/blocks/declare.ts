import { Body, movesItself } from "../../../src/physics/body.ts";
import type { Actor } from "../../../src/world/actor/actor.ts";
import { actorInput } from "../../rig3d/arguments/actors.ts";
import { blockMaker, type Section } from "../../shared/block.ts";
import type { PhysicsEngine } from "../physics-engine.ts";
import { failure } from "../problems.ts";

export const block = blockMaker<PhysicsEngine>();

export type PhysicsSection = Section<PhysicsEngine>;

export const NAME = actorInput("hero");

/** The most that a speed, a height or a push may be. */
export const MAX_AMOUNT = 10_000;

/** Less than this counts as 0. Its square would vanish in Jolt's floats, which then give NaN. */
const MIN_AMOUNT = 1e-6;

export function inRange(value: number, min: number, max: number): number {
  if (value < min || value > max) throw failure("body-value-out-of-range", { value, min, max });
  return Math.abs(value) < MIN_AMOUNT ? 0 : value;
}

export function characterOf(actor: Actor): Body {
  const body = actor.component(Body);
  if (body?.kind !== "character") throw failure("not-a-character", { name: actor.name });
  return body;
}

export function movingBodyOf(actor: Actor): Body {
  const body = actor.component(Body);
  if (!body || !movesItself(body.kind)) throw failure("not-a-moving-body", { name: actor.name });
  return body;
}
