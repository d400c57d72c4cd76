import { bakeTweens, type Tween } from "../../../src/animation/build/tween.ts";
import { libraryOf } from "../../../src/animation/clip/animation-library.ts";
import { spanOfChannels } from "../../../src/model/build-model.ts";
import { draftOf } from "../../../src/model/draft.ts";
import type { Clip } from "../../../src/model/model.ts";
import type { ModelResource } from "../../../src/world/model-resource.ts";
import type { Engine, Feature } from "../engine.ts";
import { failure } from "./problems.ts";

/** Builds clips from blocks, a tween at a time. After the green flag, a clip starts afresh. */
export class ClipMaker implements Feature {
  private tweensByClip = new WeakMap<Clip, readonly Tween[]>();
  private readonly made = new WeakSet<Clip>();

  constructor(private readonly engine: Engine) {}

  /** Adding the same tween again changes nothing. */
  add(resource: ModelResource, clipName: string, tween: Tween): void {
    const { name, model, rig } = resource;
    const earlier = rig.clips.find((clip) => clip.name === clipName);
    if (earlier && !this.made.has(earlier))
      throw failure("clip-is-not-made", { name, clip: clipName });
    const earlierTweens = (earlier && this.tweensByClip.get(earlier)) ?? [];
    if (earlierTweens.some((other) => JSON.stringify(other) === JSON.stringify(tween))) return;

    const tweens = [...earlierTweens, tween];
    const { nodes } = draftOf({ ...model, clips: [] });
    const channels = bakeTweens(tweens, (node) => nodes[model.nodes.filePositions[node]]);
    const clip = {
      name: clipName,
      fileName: clipName,
      channels,
      markers: [],
      ...spanOfChannels(channels),
    };
    this.made.add(clip);
    this.tweensByClip.set(clip, tweens);
    libraryOf(rig).setClip(clip);
    this.engine.scene.renewClips(resource);
  }

  projectStarted(): void {
    this.tweensByClip = new WeakMap();
  }
}
