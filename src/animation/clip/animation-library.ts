import { memoize } from "../../core/memoize.ts";
import type { Clip, Marker, Model } from "../../model/model.ts";
import { retargetClip } from "../build/retarget.ts";
import { failure } from "../problems.ts";
import type { Rig } from "../rig.ts";
import { BoundClip, type Playable } from "./bound-clip.ts";

const MAX_MARKERS = 1000;
/** Times are shown to the millisecond, so that is how well a user can hit a clip's end. */
const TIME_SLACK = 0.001;

interface RetargetedClip {
  readonly original: Clip;
  /** Without meshes and images, which an unloaded model must not keep in memory. */
  readonly lender: Model;
  readonly unmatched: readonly string[];
}

const skeletonOf = (model: Model): Model => ({
  ...model,
  meshes: model.meshes.map((mesh) => ({ ...mesh, primitives: [] })),
  images: [],
  clips: [],
});

const rounded = (time: number): number => Math.round(time * 1000) / 1000;

/** What blocks have taught a model: markers, blends and borrowed clips. All go by name. */
export class AnimationLibrary {
  readonly blends = new Map<string, Playable>();
  private readonly markers = new Map<string, Marker[]>();
  private readonly retargeted = new Map<string, RetargetedClip>();
  private readonly boundClips = new WeakMap<Clip, BoundClip>();

  constructor(private readonly rig: Rig) {}

  bind(clip: Clip): BoundClip {
    let boundClip = this.boundClips.get(clip);
    if (!boundClip) {
      this.boundClips.set(clip, (boundClip = new BoundClip(this.rig, clip)));
      boundClip.setAddedMarkers(this.markers.get(clip.name));
    }
    return boundClip;
  }

  /** The newest motion of this rig for one that may be older, or another rig's. */
  counterpart(playable: Playable): Playable | undefined {
    if (!playable.isBlend) {
      const clip = this.clipNamed(playable.name);
      return clip && this.bind(clip).playable;
    }
    // A prefab may play a blend that the green flag has cleared.
    const { boundClip } = playable.points[0];
    return (
      this.blends.get(playable.name) ??
      (this.boundClips.get(boundClip.clip) === boundClip ? playable : undefined)
    );
  }

  /** Adds a clip, or replaces the one of its name, in blends too. */
  setClip(clip: Clip): void {
    this.rig.setClip(clip);
    this.adoptBlends(this);
  }

  addMarker(clip: Clip, name: string, time: number): void {
    const { start, end } = clip;
    if (time < Math.min(start, 0) || time > end + TIME_SLACK) {
      const span = { start: rounded(start), end: rounded(end) };
      throw failure("marker-outside-clip", { clip: clip.name, time, ...span });
    }
    const added = this.markers.get(clip.name) ?? [];
    const isSame = (other: Marker): boolean =>
      other.name === name && Math.abs(other.time - time) < TIME_SLACK / 2;
    if (added.some(isSame) || clip.markers.some(isSame)) return;
    if (added.length >= MAX_MARKERS) {
      throw failure("too-many-markers", { clip: clip.name, limit: MAX_MARKERS });
    }
    added.push({ name, time });
    this.markers.set(clip.name, added);
    this.boundClips.get(clip)?.setAddedMarkers(added);
  }

  /** It replaces whatever was at that point. One clip may stand at several. */
  putInBlend(name: string, clip: Clip, at: number): void {
    const boundClip = this.bind(clip);
    const earlier = this.blends.get(name)?.points ?? [];
    if (earlier.some((point) => point.at === at && point.boundClip === boundClip)) return;
    const points = [...earlier.filter((point) => point.at !== at), { boundClip, at }];
    this.blends.set(name, { name, isBlend: true, points: points.sort((a, b) => a.at - b.at) });
  }

  /** Adds another model's clip under `name`, replacing any of that name. Gives whether it is new. */
  borrow(original: Clip, lender: Model, name: string): boolean {
    if (this.retargeted.get(name)?.original === original) return false;
    if (lender === this.rig.model && original.name === name) return false;
    const { clip, unmatched } = retargetClip(original, lender, this.rig.model);
    const keyed = new Set(original.channels.map(({ node }) => node));
    if (keyed.size > 0 && unmatched.length === keyed.size) {
      throw failure("no-bones-match", { clip: original.name, names: unmatched });
    }
    this.retargeted.set(name, { original, lender: skeletonOf(lender), unmatched });
    this.setClip({ ...clip, name, hidden: false });
    return true;
  }

  /** The lender's bones that found no match. Empty for a clip that was not borrowed. */
  unmatched(clip: Clip): readonly string[] {
    return this.retargeted.get(clip.name)?.unmatched ?? [];
  }

  /** Forgets markers and blends. Borrowed clips stay, as loaded models do. */
  reset(): void {
    this.markers.clear();
    this.blends.clear();
    for (const clip of this.rig.clips) this.boundClips.get(clip)?.setAddedMarkers();
  }

  /** Takes over what still fits from the model that this one replaces. */
  inherit(earlier: AnimationLibrary): void {
    for (const [name, { original, lender }] of earlier.retargeted) {
      const wasOwn = earlier.rig.model.clips.some((clip) => clip.name === name);
      if (this.clipNamed(name) && !wasOwn) continue;
      try {
        this.borrow(original, lender, name);
      } catch {
        // The new model is another kind of thing, so the clip is of no use to it.
      }
    }
    for (const [name, added] of earlier.markers) this.markers.set(name, [...added]);
    this.adoptBlends(earlier);
    for (const clip of this.rig.clips) {
      this.boundClips.get(clip)?.setAddedMarkers(this.markers.get(clip.name));
    }
  }

  private adoptBlends({ blends }: AnimationLibrary): void {
    for (const { name, points } of [...blends.values()]) {
      for (const { boundClip, at } of points) {
        const clip = this.clipNamed(boundClip.clip.name);
        if (clip) this.putInBlend(name, clip, at);
      }
    }
  }

  private clipNamed(name: string): Clip | undefined {
    return this.rig.clips.find((clip) => clip.name === name);
  }
}

export const libraryOf = memoize((rig: Rig) => new AnimationLibrary(rig));
