import type { Playable } from "../clip/bound-clip.ts";
import { newTravel } from "../clip/travel.ts";
import { BlendSpace } from "./blend-space.ts";
import { ClipSampler } from "./clip-sampler.ts";
import { passMarkers } from "./markers.ts";
import { type ClockListener, PlayClock, type PlayMode } from "./play-clock.ts";
import type { PlaybackStep } from "./playback-step.ts";
import { measureTravel, travelWholeLoops } from "./root-motion.ts";

/**
 * A clip or a blend that is playing: clips that follow one clock. A lone clip's clock keeps the
 * file's time, and a blend's goes from 0 to 1, which keeps its cycles in step.
 */
export class Playback implements ClockListener {
  /** Its part in its layer's cross-fade: now, and on average over the last step. */
  share = 0;
  meanShare = 0;
  /** Tells this playing from a later one of the same clip. Copies keep it. */
  ticket = 0;
  /** What locomotion plays it as, or -1. Locomotion then sets its pace, and it stays in place. */
  role = -1;
  /** How far locomotion turns the body while this shows, from +Z towards +X, in radians. */
  turn = 0;
  /** Whether a block waits for its end, after which locomotion may take over. */
  isAwaited = false;
  readonly clock: PlayClock;
  playable!: Playable;
  samplers!: ClipSampler[];
  /** The heaviest clip, which gives the markers. */
  leader!: ClipSampler;
  private readonly blendSpace: BlendSpace | null;

  constructor(playable: Playable, mode: PlayMode) {
    this.clock = new PlayClock(mode);
    this.blendSpace = playable.isBlend ? new BlendSpace() : null;
    this.setPlayable(playable);
    this.clock.time = this.clock.start;
    this.placeCursors();
  }

  /** Whether it is a single clip that is under way, for which `advanceWithinLoop` may do. */
  get isRunningOneClip(): boolean {
    return !this.blendSpace && !this.clock.isNew && !this.clock.finished;
  }

  /** Keeps the phase, so that a blend can gain a clip while it plays. */
  setPlayable(playable: Playable): void {
    const { isBlend, points } = playable;
    const { clip } = points[0].boundClip;
    this.playable = playable;
    this.clock.start = isBlend ? 0 : clip.start;
    this.clock.end = isBlend ? 1 : clip.end;
    this.samplers = points.map(({ boundClip }) => new ClipSampler(boundClip, isBlend));
    this.leader = this.samplers[0];
    if (isBlend) this.weigh();
    this.placeCursors();
  }

  /** Sends a blend's place somewhere. Gives whether it moved at once. */
  glideTo(x: number, y: number, seconds: number): boolean {
    const moved = this.blendSpace!.glideTo(this.playable, x, y, seconds);
    if (moved) this.weigh();
    return moved;
  }

  beginBackwards(): void {
    this.clock.beginBackwards();
    this.placeCursors();
  }

  /** Takes a share of the cycle, from 0 to 1. */
  setPhase(phase: number): void {
    const { clock } = this;
    clock.setTime(clock.start + phase * (clock.end - clock.start));
    this.placeCursors();
  }

  /** Takes a time in the leader's own clip. Gives whether it moved. */
  setTime(fileTime: number): boolean {
    const { clock, leader } = this;
    const moved = clock.setTime(
      leader.stretch > 0 ? (fileTime - leader.offset) / leader.stretch : clock.start,
    );
    if (moved) this.placeCursors();
    return moved;
  }

  /**
   * The usual step of a single clip, which passes no end and no marker. Gives false for any other.
   */
  advanceWithinLoop(step: PlaybackStep): boolean {
    const { clock, leader } = this;
    if (leader.boundClip.markers.length > 0 || !clock.advanceWithinLoop(step)) return false;
    leader.cursor.time = clock.time;
    return true;
  }

  /** Gives whether the pose changed. */
  advance(step: PlaybackStep): boolean {
    const { samplers, blendSpace } = this;
    const glided = blendSpace !== null && blendSpace.advance(step);
    if (glided) this.weigh();
    if (step.measuresTravel)
      for (let at = 0; at < samplers.length; at++) (samplers[at].travelled ??= newTravel()).fill(0);
    if (!this.clock.advance(step, this)) return glided;
    this.placeCursors();
    return true;
  }

  passing(step: PlaybackStep, forwards: boolean): void {
    const { clock, leader } = this;
    if (step.events && leader.boundClip.markers.length > 0)
      passMarkers(step, clock, leader, forwards);
    if (step.measuresTravel) measureTravel(this.samplers, clock, step);
  }

  skipped(step: PlaybackStep, loops: number): void {
    if (step.measuresTravel && this.clock.mode === "loop")
      travelWholeLoops(this.samplers, loops, step);
  }

  ended(step: PlaybackStep): void {
    const { clip } = this.leader.boundClip;
    step.events?.push({ clip, marker: null, layer: step.layer, when: 1 - step.left / step.total });
  }

  /** A copy that plays `playable`, which is this one's or its counterpart on another rig. */
  copy(playable: Playable): Playback {
    const { share, meanShare, ticket, role, turn, isAwaited, clock } = this;
    const copy = new Playback(playable, clock.mode);
    Object.assign(copy, { share, meanShare, ticket, role, turn, isAwaited });
    Object.assign(copy.clock, clock);
    if (copy.blendSpace) Object.assign(copy.blendSpace, this.blendSpace);
    copy.setPlayable(playable);
    const { end } = copy.clock;
    copy.clock.time = clock.finished && clock.time > clock.start ? end : Math.min(clock.time, end);
    copy.placeCursors();
    return copy;
  }

  private placeCursors(): void {
    const { samplers, clock } = this;
    for (let index = 0; index < samplers.length; index++) {
      const sampler = samplers[index];
      sampler.cursor.time = sampler.offset + clock.time * sampler.stretch;
    }
  }

  /** A blend's cycle takes the weighted mean of its clips' durations, leaving out still poses. */
  private weigh(): void {
    const { samplers } = this;
    this.blendSpace!.weigh(this.playable, samplers);
    this.leader = samplers[0];
    let duration = 0;
    let moving = 0;
    for (let index = 0; index < samplers.length; index++) {
      const sampler = samplers[index];
      if (sampler.weight > this.leader.weight) this.leader = sampler;
      duration += sampler.weight * sampler.stretch;
      if (sampler.stretch > 0) moving += sampler.weight;
    }
    this.clock.rate = duration > 0 ? moving / duration : 0;
  }
}
