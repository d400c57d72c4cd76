import type { ModelImage } from "../../../model/material.ts";
import type { Frame } from "../frame.ts";
import { InstanceBuffer, ROW, TEXEL } from "../resources/instance-buffer.ts";

/** For one picture. More than this could stall the GPU. */
export const MAX_QUADS = 200_000;
/** Leaves room for each item's index entry in the tallest table that WebGL2 promises. */
const MAX_TABLE_FLOATS = 1900 * ROW;

/** Runs of quads that the transparent queue sorts as one: a billboard, or some particles. */
export class QuadItems {
  count = 0;
  quads = 0;
  /** For each item: the texel where its record starts, its number of quads and its picture. */
  readonly records: number[] = [];
  readonly quadCounts: number[] = [];
  readonly pictures: (ModelImage | null)[] = [];
  /** For each item, a texel that starts with its z in the camera's space. */
  readonly depths = new InstanceBuffer();
  /** The centre and radius of what is to be added next, in the world. */
  readonly sphere = new Float64Array(4);

  clear(): void {
    this.pictures.fill(null, 0, this.count);
    this.count = this.quads = this.depths.used = 0;
  }

  /** Whether `sphere` is in view, and there is room for it. */
  accepts({ frustum, list }: Frame): boolean {
    return (
      this.quads < MAX_QUADS &&
      list.instances.used + this.depths.used < MAX_TABLE_FLOATS &&
      frustum.seesSphere(this.sphere)
    );
  }

  /** Adds an item at `sphere`. Gives where to write its record of `texels`, in floats. */
  add(frame: Frame, texels: number, quads: number, picture: ModelImage | null): number {
    const { sphere, count } = this;
    const { view } = frame.view;
    const record = frame.list.instances.allocate(texels * TEXEL);
    const at = this.depths.allocate(TEXEL);
    this.depths.floats[at] =
      view[2] * sphere[0] + view[6] * sphere[1] + view[10] * sphere[2] + view[14];
    this.records[count] = record / TEXEL;
    this.quadCounts[count] = Math.max(Math.min(quads, MAX_QUADS - this.quads), 0);
    this.pictures[count] = picture;
    this.quads += this.quadCounts[this.count++];
    return record;
  }
}
