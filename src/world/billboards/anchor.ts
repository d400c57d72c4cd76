import { emptyBox, includeMovedBox, isEmptyBox } from "../../core/box.ts";
import type { Actor } from "../actor/actor.ts";
import { steadyBox } from "../camera/actor-size.ts";

/** Models between these radii are about as large as a person, and share one unit. */
const [MIN_RADIUS, MAX_RADIUS] = [0.5, 2];

/** Where `measureAnchor` puts the unit, after x, y and z. */
export const UNIT_AT = 3;

const worldBox = emptyBox();

/**
 * Gives the point on top of an actor, and a length that suits the actor's size: 1 for a person in
 * metres. No animation changes either. An empty actor gives its origin and its scale.
 */
export function measureAnchor(out: Float64Array, actor: Actor): Float64Array {
  const { world: m } = actor;
  let squaredScale = 0;
  for (let at = 0; at < 12; at += 4)
    squaredScale = Math.max(squaredScale, m[at] ** 2 + m[at + 1] ** 2 + m[at + 2] ** 2);
  const box = actor.resource && steadyBox(actor);
  if (!box || isEmptyBox(box)) {
    for (let axis = 0; axis < 3; axis++) out[axis] = m[12 + axis];
    out[UNIT_AT] = Math.sqrt(squaredScale);
    return out;
  }
  includeMovedBox(emptyBox(worldBox), box, 0, m, 0);
  out[0] = (worldBox[0] + worldBox[3]) / 2;
  out[1] = worldBox[4];
  out[2] = (worldBox[2] + worldBox[5]) / 2;
  const squaredSize = (box[3] - box[0]) ** 2 + (box[4] - box[1]) ** 2 + (box[5] - box[2]) ** 2;
  const radius = Math.sqrt(squaredSize * squaredScale) / 2;
  out[UNIT_AT] = radius / Math.min(Math.max(radius, MIN_RADIUS), MAX_RADIUS);
  return out;
}
