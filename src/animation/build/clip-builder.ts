import { spanOfChannels } from "../../model/build-model.ts";
import { draftOf } from "../../model/draft.ts";
import type { Clip, Model } from "../../model/model.ts";
import { bakeTweens, type Tween } from "./tween.ts";

/** Builds a model's clips from blocks, a tween at a time. */
export class ClipBuilder {
  private tweens = new WeakMap<Clip, readonly Tween[]>();
  private readonly built = new WeakSet<Clip>();

  constructor(private readonly model: Model) {}

  hasBuilt(clip: Clip): boolean {
    return this.built.has(clip);
  }

  /** A clip with the tweens of `earlier` and one more. Null if it has that one already. */
  add(earlier: Clip | undefined, name: string, tween: Tween): Clip | null {
    const { model } = this;
    const before = (earlier && this.tweens.get(earlier)) ?? [];
    if (before.some((other) => JSON.stringify(other) === JSON.stringify(tween))) return null;

    const tweens = [...before, tween];
    const { nodes } = draftOf({ ...model, clips: [] });
    const channels = bakeTweens(tweens, (node) => nodes[model.nodes.filePositions[node]]);
    const clip = { name, fileName: name, channels, markers: [], ...spanOfChannels(channels) };
    this.built.add(clip);
    this.tweens.set(clip, tweens);
    return clip;
  }

  /** The clips stay, but the next tween for each starts it afresh. */
  reset(): void {
    this.tweens = new WeakMap();
  }
}
