import type { BoundClip } from "../clip/bound-clip.ts";
import type { Travel } from "../clip/travel.ts";
import type { Cursor } from "./sample.ts";

/** One clip's part in a pose. */
export class BlendEntry {
  weight = 1;
  /**
   * The entries of one layer are averaged, and then cover the layers below by their total weight.
   */
  layer = 0;
  /** The mask: the run of nodes that the entry's layer drives. */
  firstNode = 0;
  endNode = 0;
  additive = false;
  /** How far the clip's root motion went in the last step, and its mean weight over that step. */
  travelled: Travel | null = null;
  meanWeight = 0;
  /** Whether its travel is left out of the pose and moves nothing, whatever the root motion's mode. */
  staysInPlace = false;

  /** The cursor holds the time. */
  constructor(
    public clip: BoundClip,
    public cursor: Cursor,
  ) {}
}

/** All that the blender knows of what is playing, from the bottom layer up. */
export class BlendList {
  /** Only the first `count` mean anything. The rest are kept, so that a frame allocates nothing. */
  readonly entries: BlendEntry[] = [];
  count = 0;

  /** The entry is reused, so the caller sets each of its other fields. */
  add(clip: BoundClip, cursor: Cursor): BlendEntry {
    if (this.count === this.entries.length) this.entries.push(new BlendEntry(clip, cursor));
    const entry = this.entries[this.count++];
    entry.clip = clip;
    entry.cursor = cursor;
    return entry;
  }
}
