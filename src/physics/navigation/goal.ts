import { vec3 } from "gl-matrix";
import { emptyBox, includePoints, isEmptyBox } from "../../core/box.ts";
import type { Actor } from "../../world/actor/actor.ts";
import { worldPosition } from "../../world/actor/transform.ts";
import { Character } from "../bodies/character.ts";
import { Solid } from "../bodies/solid.ts";
import { Body } from "../body.ts";
import type { Level } from "./level.ts";
import type { Point } from "./tiled-mesh.ts";

/** What a search aims at, in the world. */
export interface Goal {
  /** The middle of its underside. */
  readonly point: Point;
  /** Half of its width, its height, and half of its depth. Only a solid has any. */
  readonly extent: Point;
  /** A character that jumps is out of reach only for a moment. */
  readonly isAirborne: boolean;
}

/** A character's actor is placed only once a frame, and its capsule in every step. */
export function placeOf(out: vec3, actor: Actor): vec3 {
  const simulation = actor.component(Body)?.simulation;
  if (simulation instanceof Character) return vec3.copy(out, simulation.placement.position);
  return worldPosition(out, actor);
}

export function goalOf(target: Actor, level: Level): Goal {
  const simulation = target.component(Body)?.simulation;
  const point = placeOf([0, 0, 0], target) as Point;
  if (simulation instanceof Character) {
    point[1] += simulation.capsule.size.bottom;
    return { point, extent: [0, 0, 0], isAirborne: !simulation.isGrounded };
  }
  const box = emptyBox();
  for (const part of simulation instanceof Solid ? simulation.parts : [])
    includePoints(box, level.boxOf(part) ?? []);
  if (isEmptyBox(box)) return { point, extent: [0, 0, 0], isAirborne: false };
  return {
    point: [(box[0] + box[3]) / 2, box[1], (box[2] + box[5]) / 2],
    extent: [(box[3] - box[0]) / 2, box[4] - box[1], (box[5] - box[2]) / 2],
    isAirborne: false,
  };
}
