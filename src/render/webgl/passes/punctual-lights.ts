import { glMatrix } from "gl-matrix";
import type { Actor } from "../../../world/actor/actor.ts";
import type { Frustum } from "../../../world/camera/frustum.ts";
import type { View } from "../../../world/camera/view.ts";
import { Light } from "../../../world/components/light.ts";
import { FRAME_AT, MAX_LIGHTS } from "../shaders/frame.ts";

/** A cone is at full strength within this fraction of its angle. */
const INNER_CONE = 0.7;

const chosen: Actor[] = [];

function isShown(actor: Actor): boolean {
  for (let above: Actor | null = actor; above; above = above.parent) if (!above.shown) return false;
  return true;
}

const distanceTo = ({ world }: Actor, { position }: View): number =>
  Math.hypot(world[12] - position[0], world[13] - position[1], world[14] - position[2]);

/** Writes the nearest lights that reach into view to the frame's uniforms. Gives how many. */
export function writePunctualLights(
  frame: Float32Array,
  lit: ReadonlySet<Actor>,
  view: View,
  frustum: Frustum,
): number {
  if (lit.size === 0) return 0;
  for (const actor of lit) {
    if (isShown(actor) && frustum.inset(actor.world) > -actor.component(Light)!.range)
      chosen.push(actor);
  }
  if (chosen.length > MAX_LIGHTS) chosen.sort((a, b) => distanceTo(a, view) - distanceTo(b, view));
  const count = Math.min(chosen.length, MAX_LIGHTS);
  for (let index = 0, at = FRAME_AT.lights; index < count; index++, at += 12) {
    const { world } = chosen[index];
    const { color, range, cone } = chosen[index].component(Light)!;
    const length = Math.hypot(world[8], world[9], world[10]) || 1;
    for (let axis = 0; axis < 3; axis++) {
      frame[at + axis] = world[12 + axis] - view.position[axis];
      frame[at + 4 + axis] = color[axis];
      frame[at + 8 + axis] = world[8 + axis] / length;
    }
    const angle = glMatrix.toRadian(cone ?? 0) / 2;
    const slope = cone ? 1 / Math.max(Math.cos(angle * INNER_CONE) - Math.cos(angle), 1e-6) : 0;
    frame[at + 3] = 1 / range ** 2;
    frame[at + 7] = slope;
    frame[at + 11] = cone ? -Math.cos(angle) * slope : 1;
  }
  chosen.length = 0;
  return count;
}
