import type { Actor } from "../../world/actor/actor.ts";
import type { View } from "../../world/camera/view.ts";
import { levelsOf } from "./level-store.ts";

/** How far a level may stray from the surface, in pixels. */
const MAX_PIXEL_ERROR = 0.25;

/** Picks the coarsest level of detail whose error does not show in one picture. */
export class LevelPicker {
  /** The error allowed at a point is this plane's value there, in the world's units. */
  private readonly allowed = new Float64Array(4);
  private slope = 0;

  /** `pixelsHigh` is the picture's height. Infinity asks for full detail everywhere. */
  setView({ view, projection, orthographic }: View, pixelsHigh: number): void {
    const error = (2 * MAX_PIXEL_ERROR) / (projection[5] * pixelsHigh);
    this.slope = orthographic ? 0 : error;
    for (let at = 0; at < 4; at++) this.allowed[at] = -view[at * 4 + 2] * this.slope;
    if (orthographic) this.allowed[3] = error;
  }

  /** A position in `levelsOf(model).errors`, or 0 while the model has no levels. */
  levelOf({ world: m, skeleton }: Actor): number {
    const { model, bounds } = skeleton!.rig;
    const levels = levelsOf(model);
    if (!levels) return 0;
    const { allowed } = this;
    const atOrigin = allowed[0] * m[12] + allowed[1] * m[13] + allowed[2] * m[14] + allowed[3];
    const error = atOrigin / largestScale(m) - this.slope * bounds.radius;
    let level = 0;
    while (levels.errors[level + 1] < error) level++;
    return level;
  }
}

const largestScale = (m: Float32Array): number =>
  Math.sqrt(
    Math.max(
      m[0] * m[0] + m[1] * m[1] + m[2] * m[2],
      m[4] * m[4] + m[5] * m[5] + m[6] * m[6],
      m[8] * m[8] + m[9] * m[9] + m[10] * m[10],
    ),
  );
