import { mat4, vec3 } from "gl-matrix";
import { Frustum } from "../../../world/camera/frustum.ts";
import { View } from "../../../world/camera/view.ts";
import type { Scene } from "../../../world/scene.ts";
import { LevelPicker } from "../../detail/level-picker.ts";

/** How far the volume reaches towards the sun and away from it, in half-widths. */
const DEPTH = 4;
const ORIGIN: vec3 = [0, 0, 0];
const UP: vec3 = [0, 1, 0];
const NORTH: vec3 = [0, 0, -1];

const crop = mat4.identity(new Float64Array(16));
const cropped = new Float64Array(16);

/** In texels of the shadow map. */
export type Rectangle = Record<"left" | "bottom" | "right" | "top", number>;

/** Grows only in steps: a width that followed the camera smoothly would make shadows crawl. */
const stepped = (distance: number): number => 1.5 ** Math.ceil(Math.log(distance) / Math.log(1.5));

/** The default shadow distance covers the camera's focus, and ten times the first model's size. */
function suitableDistance({ models, actors }: Scene, view: View): number {
  if (view.orthographic) return stepped(3 / Math.min(view.projection[0], view.projection[5]));
  const [first] = models.values();
  const world = first && actors.get(first.name)?.world;
  const scale = world ? Math.hypot(world[4], world[5], world[6]) : 1;
  const radius = first?.rig.bounds.radius || 1;
  // A shrunken actor means a small world only if the camera has come close too.
  const size = Math.min(Math.max(scale * radius || 0, Math.min(radius, view.focusDistance)), 1.5);
  return stepped(Math.max(2.5 * view.focusDistance, 10 * size));
}

/** The box that the shadow map covers. It moves by whole texels, so shadows do not shimmer. */
export class ShadowVolume {
  /** From positions relative to the eye. */
  readonly toShadow = new Float64Array(16);
  readonly frustum = new Frustum();
  texelWidth = 0;
  /** The map's side, in texels. */
  size = 0;
  /** Where its centre is: in texels across and up, and in half-widths towards the sun. */
  readonly place = new Float64Array(3);
  readonly fromWorld = new Float64Array(16);
  /** For what is drawn into the map alone. */
  readonly levels = new LevelPicker();
  hasFullDetail = false;
  private readonly lens = Object.assign(new View(), { orthographic: true });
  private readonly center = new Float64Array(3);

  fit(scene: Scene, view: View, mapSize: number): void {
    const { fromWorld, center } = this;
    const { sunDirection, shadowDistance } = scene.environment;
    const distance = shadowDistance || suitableDistance(scene, view);
    const half = distance * 0.6;
    const ahead = view.orthographic ? view.focusDistance : distance * 0.45;
    const texel = (this.texelWidth = (2 * half) / (this.size = mapSize));
    this.lens.projection[5] = 1 / half;
    this.hasFullDetail = scene.quality === "full";
    this.levels.setView(this.lens, this.hasFullDetail ? Infinity : mapSize);
    for (let axis = 0; axis < 3; axis++) {
      center[axis] = view.position[axis] - view.view[axis * 4 + 2] * ahead;
    }
    mat4.lookAt(fromWorld, sunDirection, ORIGIN, Math.abs(sunDirection[1]) > 0.999 ? NORTH : UP);
    fromWorld.fill(0, 12, 15);
    vec3.transformMat4(center, center, fromWorld);
    for (let row = 0; row < 3; row++) {
      // A step towards the sun changes every depth in the map, so those steps are long.
      const step = row < 2 ? texel : half;
      fromWorld[12 + row] = -(this.place[row] = Math.round(center[row] / step)) * step;
      const scale = row < 2 ? 1 / half : -1 / (DEPTH * half);
      for (let at = row; at < 16; at += 4) fromWorld[at] *= scale;
    }
    this.frustum.setFrom(fromWorld);
    mat4.translate(this.toShadow, fromWorld, view.position);
  }

  /** Sets `out` to the part of the volume that a rectangle of the map shows, and a texel more. */
  frustumOf({ left, bottom, right, top }: Rectangle, out: Frustum): void {
    const { size } = this;
    crop[0] = size / (right - left + 2);
    crop[5] = size / (top - bottom + 2);
    crop[12] = (1 - (left + right) / size) * crop[0];
    crop[13] = (1 - (bottom + top) / size) * crop[5];
    out.setFrom(mat4.multiply(cropped, crop, this.fromWorld));
  }
}
