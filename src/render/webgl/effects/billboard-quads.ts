import type { ModelImage } from "../../../model/material.ts";
import { UNIT_AT } from "../../../world/billboards/anchor.ts";
import type { Billboards } from "../../../world/billboards/billboards.ts";
import type { State } from "../device/state.ts";
import type { Frame } from "../frame.ts";
import { ANCHOR, ANCHOR_TINT_AT } from "./effect-list.ts";
import { aspectOf } from "./picture-textures.ts";
import type { QuadItems } from "./quad-items.ts";
import { KIND } from "./quad-shader.ts";
import { ATLAS_SIZE, LINE_HEIGHT, MAX_TIER, MIN_TIER, PADDING, TextAtlas } from "./text-atlas.ts";

// In the actor's unit, at a size of 100%.
const GAP = 0.06;
const BAR_WIDTH = 0.9;
const BAR_HEIGHT = 0.13;
const TEXT_EM = 0.24;
const PICTURE_HEIGHT = 0.5;
/** The widest character, in ems. */
const MAX_ADVANCE = 1.5;

/** The next quad's left, bottom, right and top, in the actor's unit. */
const rectangle = new Float64Array(4);

/** Lays out each actor's bar, text and picture, from the bottom up. */
export class BillboardQuads {
  atlas?: TextAtlas;
  /** Lowered while the labels in view would not fit in the atlas. */
  private maxTier = MAX_TIER;
  /** How many runs were in view when it was lowered. */
  private crowd = 0;
  private runs = 0;

  constructor(
    private readonly state: State,
    private readonly items: QuadItems,
  ) {}

  /** Call it before anything else is added, as a full atlas makes it start again. */
  addAll(frame: Frame): void {
    const { instances } = frame.list;
    const { used } = instances;
    for (let attempt = 0; !this.tryAll(frame); attempt++) {
      // What filled the atlas may be old text, so the first retry is at full sharpness.
      if (attempt > 0 && this.maxTier === MIN_TIER) break;
      if (attempt > 0) this.maxTier = Math.max(this.maxTier - 2, MIN_TIER);
      this.crowd = attempt > 0 ? this.runs : this.crowd;
      this.atlas!.clear();
      this.items.clear();
      instances.used = used;
    }
    if (this.runs < this.crowd / 2) this.maxTier = MAX_TIER;
  }

  /** False if some text found no room. */
  private tryAll(frame: Frame): boolean {
    const { billboards, billboardsOnTop, billboardCount } = frame.list.effects;
    let fits = true;
    this.runs = 0;
    for (let index = 0; index < billboardCount; index++)
      if (this.items.takes(frame, billboardsOnTop[index]))
        fits = this.addStack(frame, billboards[index]!, index * ANCHOR, fits);
    return fits;
  }

  private addStack(frame: Frame, stack: Billboards, anchor: number, fits: boolean): boolean {
    const { sphere } = this.items;
    const { floats } = frame.list.effects.anchors;
    const { bar, barSize, text, textSize, picture, pictureSize } = stack;
    const aspect = picture ? aspectOf(picture) : 0;
    const unit = floats[anchor + UNIT_AT];
    for (let axis = 0; axis < 3; axis++) sphere[axis] = floats[anchor + axis];
    sphere[1] += stack.lift;
    const textReach = TEXT_EM * textSize * (LINE_HEIGHT + (MAX_ADVANCE * text.length) / 2);
    sphere[3] = unit * (BAR_WIDTH * barSize + textReach + pictureSize * (1 + aspect));
    if (!(unit > 0) || !this.items.accepts(frame)) return fits;

    // A picture by itself stands on its anchor, so that one on an empty actor stands on the ground.
    rectangle[3] = 0;
    if (bar !== null) {
      rectangle[0] = -(rectangle[2] = (BAR_WIDTH * barSize) / 2);
      rectangle[3] = (rectangle[1] = 2 * GAP) + BAR_HEIGHT * barSize;
      const at = this.addQuad(frame, anchor, KIND.bar, null);
      const out = frame.list.instances.floats;
      for (let channel = 0; channel < 3; channel++)
        out[at + 1 + channel] = ((stack.barColor >> (16 - 8 * channel)) & 255) / 255;
      out[at + 12] = bar;
      out[at + 13] = BAR_WIDTH / BAR_HEIGHT;
    }
    if (text !== "") fits = this.addText(frame, stack, anchor, fits);
    if (picture) {
      rectangle[0] = -(rectangle[2] = (PICTURE_HEIGHT * pictureSize * aspect) / 2);
      rectangle[1] = rectangle[3] > 0 ? rectangle[3] + GAP / 2 : 0;
      rectangle[3] = rectangle[1] + PICTURE_HEIGHT * pictureSize;
      const at = this.addQuad(frame, anchor, KIND.picture, picture);
      const out = frame.list.instances.floats;
      for (let channel = 0; channel < 3; channel++)
        out[at + 1 + channel] = floats[anchor + ANCHOR_TINT_AT + channel];
      out[at + 12] = out[at + 15] = 0;
      out[at + 13] = out[at + 14] = 1;
    }
    return fits;
  }

  private addText(frame: Frame, stack: Billboards, anchor: number, fits: boolean): boolean {
    const { textRuns, textColor } = stack;
    const em = TEXT_EM * stack.textSize;
    rectangle[1] = rectangle[3];
    rectangle[3] += LINE_HEIGHT * em;
    this.runs += textRuns.length;
    if (!fits && this.maxTier > MIN_TIER) return false;

    const atlas = (this.atlas ??= new TextAtlas(this.state));
    if (this.items.depthIn(frame) <= 0) return fits;
    const height = em * frame.list.effects.anchors.floats[anchor + UNIT_AT];
    const pixels = this.items.pixelsOf(frame, height);
    const tier = Math.min(Math.max(Math.ceil(2 * Math.log2(pixels)), MIN_TIER), this.maxTier);
    let pen = 0;
    for (let index = 0; index < textRuns.length; index++)
      pen -= atlas.runOf(textRuns[index]).advance / 2;
    for (let index = 0; index < textRuns.length; index++) {
      const run = atlas.runOf(textRuns[index]);
      const cell = atlas.cellOf(run, textColor, tier);
      if (!cell) return false;
      rectangle[0] = (pen - PADDING) * em;
      rectangle[2] = ((pen += run.advance) + PADDING) * em;
      const at = this.addQuad(frame, anchor, KIND.text, null);
      const out = frame.list.instances.floats;
      out.fill(1, at + 1, at + 4);
      // Half a texel in, so that no neighbour is filtered in.
      out[at + 12] = (cell.x + 0.5) / ATLAS_SIZE;
      out[at + 13] = (cell.y + cell.height - 0.5) / ATLAS_SIZE;
      out[at + 14] = (cell.x + cell.width - 0.5) / ATLAS_SIZE;
      out[at + 15] = (cell.y + 0.5) / ATLAS_SIZE;
    }
    return fits;
  }

  /** Writes the kind, the anchor and `rectangle`. The caller adds the colour and the last texel. */
  private addQuad(frame: Frame, anchor: number, kind: number, picture: ModelImage | null): number {
    const at = this.items.add(frame, 4, 1, picture);
    const { floats } = frame.list.instances;
    const anchors = frame.list.effects.anchors.floats;
    floats[at] = kind;
    for (let axis = 0; axis < 3; axis++)
      floats[at + 4 + axis] = this.items.sphere[axis] - frame.view.position[axis];
    floats[at + 7] = anchors[anchor + ANCHOR_TINT_AT + 3];
    for (let side = 0; side < 4; side++)
      floats[at + 8 + side] = rectangle[side] * anchors[anchor + UNIT_AT];
    return at;
  }
}
