import type { View } from "../../../world/camera/view.ts";
import { LIGHT_SIZE, MASK_WORDS, MAX_LIGHTS, SLABS } from "../shaders/punctual-lights.ts";
import type { PunctualLights } from "./punctual-lights.ts";

/** Widens each sphere by more than the shader's rounding can move a point. */
const PADDING = 1.002;
const DEPTH = 2;
const RADIUS = 3;

/**
 * Sorts lights into the columns, rows and depth slices of a view. A mask for each slab is far less
 * to fill and upload than a list for each cluster where three slabs cross. The outer slabs have no
 * outer side, so every point is in one.
 */
export class LightClusters {
  /** The slices start at the first depth, and the second is 1 over their span. Near ones are thinner. */
  readonly slices = new Float32Array(2);
  /** Around all that each light reaches: right, up, depth and radius. */
  private readonly spheres = new Float64Array(MAX_LIGHTS * 4);
  /** For each side between two slabs, a plane: its normal across and in depth, and its offset. */
  private readonly planes = new Float64Array(SLABS * 3);

  /** `masks` holds the columns', then the rows', then the slices'. */
  constructor(readonly masks: Uint32Array) {}

  assign(lights: PunctualLights, view: View): void {
    this.masks.fill(0);
    this.enclose(lights, view);
    for (let axis = 0; axis < 3; axis++) {
      if (axis === DEPTH) this.cutDepth(lights.count, view);
      else this.cutPicture(axis, view);
      this.fillMasks(axis, lights.count);
    }
  }

  private enclose({ floats, count }: PunctualLights, { view }: View): void {
    const { spheres } = this;
    for (let light = 0, at = 0; light < count; light++, at += LIGHT_SIZE) {
      let radius = Math.min(1 / Math.sqrt(floats[at + 3]), 1e30);
      let ahead = 0;
      if (floats[at + 7] > 0) {
        const cosine = Math.min(-floats[at + 11] / floats[at + 7], 1);
        const isNarrow = cosine > Math.SQRT1_2;
        ahead = isNarrow ? radius / (2 * cosine) : radius * cosine;
        radius = isNarrow ? ahead : radius * Math.sqrt(1 - cosine * cosine);
      }
      for (let row = 0; row < 3; row++) {
        let sum = 0;
        for (let axis = 0; axis < 3; axis++)
          sum += view[axis * 4 + row] * (floats[at + axis] + ahead * floats[at + 8 + axis]);
        spheres[light * 4 + row] = row === DEPTH ? -sum : sum;
      }
      spheres[light * 4 + RADIUS] = radius * PADDING;
    }
  }

  private cutPicture(axis: number, { projection, orthographic }: View): void {
    const { planes } = this;
    for (let side = 1; side < SLABS; side++) {
      const across = ((2 * side) / SLABS - 1) / projection[axis * 5];
      const cosine = orthographic ? 1 : 1 / Math.sqrt(1 + across * across);
      planes[side * 3] = cosine;
      planes[side * 3 + 1] = orthographic ? 0 : -across * cosine;
      planes[side * 3 + 2] = orthographic ? -across : 0;
    }
  }

  /** The slices span the lights' centres, so that one light of great range does not coarsen them. */
  private cutDepth(count: number, { far }: View): void {
    const { planes, spheres, slices } = this;
    let start = far;
    let end = 0;
    for (let at = 0; at < count * 4; at += 4) {
      start = Math.min(start, spheres[at + DEPTH] - spheres[at + RADIUS]);
      end = Math.max(end, spheres[at + DEPTH]);
    }
    slices[0] = Math.max(start, 0);
    slices[1] = 1 / Math.max(1.25 * (end - slices[0]), 1e-6);
    for (let side = 1; side < SLABS; side++) {
      planes[side * 3] = 1;
      planes[side * 3 + 1] = 0;
      planes[side * 3 + 2] = -slices[0] - (side / SLABS) ** 2 / slices[1];
    }
  }

  private fillMasks(axis: number, count: number): void {
    const { planes, spheres, masks } = this;
    for (let light = 0; light < count; light++) {
      const across = spheres[light * 4 + axis];
      const depth = spheres[light * 4 + DEPTH];
      const radius = spheres[light * 4 + RADIUS];
      // How far the centre is past the slab's two sides.
      let pastStart = Infinity;
      for (let slab = 0, at = 3; slab < SLABS; slab++, at += 3) {
        const pastEnd =
          slab < SLABS - 1
            ? across * planes[at] + depth * planes[at + 1] + planes[at + 2]
            : -Infinity;
        if (pastStart > -radius && pastEnd < radius)
          masks[(axis * SLABS + slab) * MASK_WORDS + (light >> 5)] |= 1 << (light & 31);
        pastStart = pastEnd;
      }
    }
  }
}
