import type { BoundClip } from "../clip/bound-clip.ts";
import type { Travel } from "../clip/travel.ts";
import { Cursor } from "../jobs/sample.ts";

/** One of a playback's clips. Its time is `offset` + the playback's time × `stretch`. */
export class ClipSampler {
  weight = 1;
  offset = 0;
  stretch = 1;
  /** How far its clip's root motion went in the last step. Null until that is first measured. */
  travelled: Travel | null = null;
  readonly cursor: Cursor;

  constructor(
    readonly boundClip: BoundClip,
    inBlend: boolean,
  ) {
    this.cursor = new Cursor(boundClip.table);
    if (!inBlend) return;
    this.offset = boundClip.clip.start;
    this.stretch = boundClip.clip.end - boundClip.clip.start;
  }
}
