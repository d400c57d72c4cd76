import type { Nodes } from "../../model/model.ts";
import type { Playable } from "../clip/bound-clip.ts";
import type { BlendList } from "../jobs/blend-list.ts";
import type { PlayMode } from "./play-clock.ts";
import { Playback } from "./playback.ts";
import type { PlaybackStep } from "./playback-step.ts";

/** With more fades than this under way, the faintest is dropped. */
const MAX_PLAYBACKS = 8;
const LAYER_FADE = 0.1;

let tickets = 0;

/** What a layer is to show after a fade of `seconds`. The leader gives the markers. */
export interface PlaybackMix {
  leader: Playback | null;
  partner: Playback | null;
  partnerShare: number;
  seconds: number;
}

/** One thing playing, and whatever is still fading out from before it. */
export class Layer {
  /** From 0 to 1. */
  weight = 1;
  speed = 1;
  /** Seconds, for fading to what is played next, and out of it. */
  fade = LAYER_FADE;
  additive = false;
  /** The bone that it drives, with all below it. -1 for the whole model. */
  node = -1;
  /** Their shares add up to `coverage`. The rest goes to what is underneath. */
  readonly playbacks: Playback[] = [];
  coverage = 0;
  /** The playbacks' turns, by their shares. */
  turn = 0;
  current: Playback | null = null;
  /** What shares the layer with `current` once the fade is over, and the share that it gets. */
  partner: Playback | null = null;
  partnerShare = 0;
  /** Whether the clip that was started last has played to its end. */
  finished = false;
  /** What a `once` clip gives way to. */
  resumed: Playback | null = null;
  private fadeLeft = 0;
  private fadeOut = 0;

  /** The main animation has no name. */
  constructor(readonly name: string | null) {}

  get isIdle(): boolean {
    return this.playbacks.length === 0 && this.fadeLeft <= 0;
  }

  get isRunningOneClip(): boolean {
    const { current } = this;
    if (!current || this.fadeLeft > 0 || current.share !== 1) return false;
    return current.isRunningOneClip;
  }

  /** There is no sense in fading from the default pose: a game would open on a T-pose. */
  private get isUnused(): boolean {
    return this.name === null && this.playbacks.length === 0;
  }

  /** Fades to a clip or a blend, unless that is playing. Gives whether the pose changed at once. */
  play(playable: Playable, mode: PlayMode): boolean {
    const { current } = this;
    if (!current || !canGoOn(current, playable, mode)) return this.begin(playable, mode);
    current.clock.mode = mode;
    if (current.playable === playable) return false;
    current.setPlayable(playable);
    return true;
  }

  /** Starts afresh. A loop that is still fading out is taken up where it is. */
  begin(playable: Playable, mode: PlayMode): boolean {
    const { current, fade: seconds } = this;
    const fading = this.playbacks.find(
      (each) => each.playable === playable && each.clock.mode === mode && each.role < 0,
    );
    const next =
      fading && !fading.clock.ends && seconds > 0 ? fading : new Playback(playable, mode);
    next.ticket = ++tickets;
    if (mode !== "once") this.resumed = null;
    else if (current && !current.clock.ends) this.resumed = current;
    this.finished = false;
    this.fadeOut = seconds;
    this.fadeTo(next, this.isUnused ? 0 : seconds);
    return true;
  }

  /** Fades to one playback, or to a mix of two. Either may be showing already. */
  mix({ leader, partner, partnerShare, seconds }: PlaybackMix): void {
    this.resumed = null;
    this.fadeTo(leader, this.isUnused ? 0 : seconds);
    if (!partner) return;
    this.include(partner);
    this.partner = partner;
    this.partnerShare = partnerShare;
    this.fadeLeft = seconds;
  }

  stop(fades: boolean): boolean {
    const seconds = fades ? this.fade : 0;
    if (!this.current && (seconds > 0 || this.playbacks.length === 0)) return false;
    this.resumed = null;
    this.finished = false;
    this.fadeTo(null, seconds);
    return true;
  }

  /** Gives whether the pose changed. What has faded out stays until `prune`, to give its travel. */
  advance(step: PlaybackStep): boolean {
    const { playbacks, current } = this;
    const { events } = step;
    let changed = this.fadeLeft > 0;
    const wasFinished = current !== null && current.clock.finished;
    const mayTakeShortPath = !step.measuresTravel && step.speed !== 0;
    let unused = 0;
    for (let index = 0; index < playbacks.length; index++) {
      const playback = playbacks[index];
      step.events = playback === current ? events : null;
      const tookShortPath =
        mayTakeShortPath && playback.isRunningOneClip && playback.advanceWithinLoop(step);
      if (tookShortPath || playback.advance(step)) changed = true;
      if (playback === current && playback.clock.finished) unused = step.left / step.total;
      playback.meanShare = playback.share;
    }
    step.events = events;
    if (this.fadeLeft > 0) this.moveShares(step, true);
    if (current && current.clock.finished !== wasFinished) {
      this.finished = current.clock.finished;
      if (current.clock.finished && current.clock.mode === "once") this.giveWay(step, unused);
    }
    return changed;
  }

  /** Adds the clips that it plays to a list, as layer number `level`. */
  addTo(list: BlendList, level: number, { count, subtreeEnds }: Nodes): void {
    const { playbacks, node } = this;
    for (let index = 0; index < playbacks.length; index++) {
      const playback = playbacks[index];
      for (let at = 0; at < playback.samplers.length; at++) {
        const sampler = playback.samplers[at];
        if (sampler.weight === 0) continue;
        const entry = list.add(sampler.boundClip, sampler.cursor);
        const weight = sampler.weight * this.weight;
        entry.weight = weight * playback.share;
        entry.meanWeight = weight * playback.meanShare;
        entry.travelled = sampler.travelled;
        entry.staysInPlace = playback.role >= 0;
        entry.layer = level;
        entry.firstNode = node < 0 ? 0 : node;
        entry.endNode = node < 0 ? count : subtreeEnds[node];
        entry.additive = this.additive;
      }
    }
  }

  prune(): void {
    const { playbacks } = this;
    for (let index = playbacks.length - 1; index >= 0; index--) {
      const playback = playbacks[index];
      if (playback.share === 0 && playback !== this.current && playback !== this.partner)
        playbacks.splice(index, 1);
    }
  }

  /** `counterpart` finds on this layer's rig what the other is playing. */
  copyFrom(other: Layer, counterpart: (playable: Playable) => Playable | undefined): void {
    const copies = new Map<Playback | null, Playback>();
    for (const playback of [...other.playbacks, other.resumed]) {
      const playable = playback && counterpart(playback.playable);
      if (playable) copies.set(playback, playback.copy(playable));
    }
    Object.assign(this, other, {
      playbacks: other.playbacks.flatMap((playback) => copies.get(playback) ?? []),
      current: copies.get(other.current) ?? null,
      resumed: copies.get(other.resumed) ?? null,
      partner: copies.get(other.partner) ?? null,
    });
    this.sumShares();
  }

  /** After a `once` clip. `unused` is the share of the step that came after its end. */
  private giveWay(step: PlaybackStep, unused: number): void {
    const { resumed } = this;
    if (!resumed && this.name === null) return;
    const { seconds } = step;
    this.resumed = null;
    this.makeCurrent(resumed);
    this.fadeLeft = Math.max(this.fadeOut, 0);
    step.seconds = seconds * unused;
    this.moveShares(step, false);
    step.seconds = seconds;
  }

  private fadeTo(next: Playback | null, seconds: number): void {
    const { playbacks } = this;
    this.makeCurrent(next);
    this.fadeLeft = Math.max(seconds, 0);
    if (seconds <= 0) for (const each of playbacks) each.share = Number(each === next);
    this.prune();
    if (playbacks.length > MAX_PLAYBACKS) {
      const [faintest, ...others] = playbacks
        .filter((each) => each !== next)
        .sort((a, b) => a.share - b.share);
      const scale = this.coverage / (this.coverage - faintest.share);
      for (const each of [...others, next]) if (each) each.share *= scale;
      playbacks.splice(playbacks.indexOf(faintest), 1);
    }
    this.sumShares();
  }

  private makeCurrent(next: Playback | null): void {
    this.current = next;
    this.partner = null;
    if (next) this.include(next);
  }

  private include(playback: Playback): void {
    if (this.playbacks.includes(playback)) return;
    playback.share = playback.meanShare = 0;
    this.playbacks.push(playback);
  }

  /** Every share goes in a straight line from where it is, so a new fade never makes a jump. */
  private moveShares(step: PlaybackStep, isWholeStep: boolean): void {
    const { playbacks, fadeLeft, partner } = this;
    const partnerShare = partner ? this.partnerShare : 0;
    const { seconds } = step;
    const arrives = seconds >= fadeLeft - 1e-9;
    for (let index = 0; index < playbacks.length; index++) {
      const playback = playbacks[index];
      const goal =
        playback === this.current ? 1 - partnerShare : playback === partner ? partnerShare : 0;
      const change = (goal - playback.share) * (arrives ? 1 : seconds / fadeLeft);
      if (isWholeStep) playback.meanShare += change * (1 - Math.min(fadeLeft / seconds, 1) / 2);
      playback.share = arrives ? goal : playback.share + change;
    }
    this.fadeLeft = arrives ? 0 : fadeLeft - seconds;
    this.sumShares();
  }

  /** Call it after changing a playback's share or turn. */
  sumShares(): void {
    const { playbacks } = this;
    this.coverage = this.turn = 0;
    for (let index = 0; index < playbacks.length; index++) {
      this.coverage += playbacks[index].share;
      this.turn += playbacks[index].share * playbacks[index].turn;
    }
  }
}

/** Whether a playback can be what is asked for without starting again. */
function canGoOn(playback: Playback, playable: Playable, mode: PlayMode): boolean {
  if (playback.role >= 0) return false;
  const own = playback.playable;
  // A blend is still the same after it has gained a clip.
  if (own !== playable && !(own.isBlend && playable.isBlend && own.name === playable.name))
    return false;
  if (playback.clock.finished) return mode === "hold" && playback.clock.mode === "hold";
  return (mode === "pingpong") === (playback.clock.mode === "pingpong");
}
