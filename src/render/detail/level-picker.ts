import type { Box } from "../../core/box.ts";
import { largestScale } from "../../core/math.ts";
import type { Actor } from "../../world/actor/actor.ts";
import type { View } from "../../world/camera/view.ts";
import type { ModelResource } from "../../world/model-resource.ts";
import { type LevelSlot, levelSlotOf } from "./level-store.ts";

type Rig = ModelResource["rig"];

/** How far a level may stray from the surface, in pixels. */
const MAX_PIXEL_ERROR = { strict: 0.3, rough: 0.6 };
/** Levels are built once a picture has this many triangles that could gain from them. */
const WORTH_BUILDING = 20_000;
/** A lone actor can gain once this share of its radius is allowed: it is under 200 pixels wide. */
const USEFUL_ERROR = 0.003;

let pictures = 0;

/** Picks the coarsest level of detail whose error does not show, and asks for levels when they pay. */
export class LevelPicker {
  /** Whether it gives up a little of the picture for speed. */
  isRough = false;
  /** The error allowed at a point is this plane's value there, in the world's units. */
  private readonly allowed = new Float64Array(4);
  private slope = 0;
  private picture = 0;
  private trianglesWithoutLevels = 0;
  /** Actors of one model tend to follow each other. */
  private lastRig: Rig | null = null;
  private lastSlot: LevelSlot | null = null;

  /** Starts a picture of this height. Infinity asks for full detail everywhere. */
  setView({ view, projection, orthographic }: View, pixelsHigh: number, isRough = false): void {
    this.isRough = isRough;
    const error =
      (2 * MAX_PIXEL_ERROR[isRough ? "rough" : "strict"]) / (projection[5] * pixelsHigh);
    this.slope = orthographic ? 0 : error;
    for (let at = 0; at < 4; at++) this.allowed[at] = -view[at * 4 + 2] * this.slope;
    if (orthographic) this.allowed[3] = error;
    this.picture = ++pictures;
    this.trianglesWithoutLevels = 0;
    this.lastRig = this.lastSlot = null;
  }

  /** A position in `levelsOf(model).errors`, or 0 while the model has no levels. */
  levelOf({ world: m, skeleton, materialSet }: Actor): number {
    if (materialSet.shaderLayout?.movesVertices) return 0;
    const { allowed } = this;
    const { rig } = skeleton!;
    const atOrigin = allowed[0] * m[12] + allowed[1] * m[13] + allowed[2] * m[14] + allowed[3];
    return this.levelWithin(rig, atOrigin / largestScale(m) - this.slope * rig.bounds.radius, 1);
  }

  /**
   * The level for `count` actors that lie in a box of the world, and are enlarged by at most `scale`.
   * Their shaders must not move vertices.
   */
  levelIn(rig: Rig, box: Box, scale: number, count: number): number {
    const { allowed } = this;
    let error = allowed[3];
    for (let axis = 0; axis < 3; axis++)
      error += allowed[axis] * box[allowed[axis] > 0 ? axis : axis + 3];
    return this.levelWithin(rig, error / scale, count);
  }

  private levelWithin(rig: Rig, error: number, count: number): number {
    if (rig !== this.lastRig) this.lastSlot = levelSlotOf((this.lastRig = rig).model);
    const slot = this.lastSlot!;
    if (slot.levels) {
      const errors = this.isRough ? slot.levels.errors : slot.levels.strictErrors;
      let level = 0;
      while (level + 1 < errors.length && errors[level + 1] < error) level++;
      return level;
    }
    // Near actors gain only from welding and the cache's order, so the first of them does not count.
    const isFree = slot.picture !== this.picture && !(error > USEFUL_ERROR * rig.bounds.radius);
    slot.picture = this.picture;
    const counted = count - Number(isFree);
    if (slot.isRequested || counted === 0) return 0;
    this.trianglesWithoutLevels += counted * slot.triangles;
    if (this.trianglesWithoutLevels >= WORTH_BUILDING) slot.request();
    return 0;
  }
}
