import type { Playable } from "../clip/bound-clip.ts";
import { ClipSampler } from "./clip-sampler.ts";
import type { PlaybackStep } from "./playback-step.ts";

/** `once` then gives way to what was there before. `hold` stays on its last frame. */
export type PlayMode = "loop" | "once" | "hold" | "pingpong";

/** Of a longer step, only the last this many loops give their markers. */
const MAX_LOOPS = 256;
/** A clip's end is a float32, so a step of exactly its duration may fall this much short. */
const END_SLACK = 1e-6;

/** A motion that is playing. A clip keeps the file's time, and a blend goes from 0 to 1. */
export class Playback {
  /** Its part in its layer's cross-fade: now, and on average over the last step. */
  share = 0;
  meanShare = 0;
  finished = false;
  /** Tells this playing from a later one of the same clip. Copies keep it. */
  ticket = 0;
  samplers!: ClipSampler[];
  /** The heaviest track, which gives the markers. */
  leader!: ClipSampler;
  playable!: Playable;
  private time = 0;
  private start = 0;
  private end = 0;
  /** Of the playback's time, for each second. */
  private rate = 1;
  /** -1 on the way back of a ping-pong. */
  private direction = 1;
  /** Whether nothing has moved or set the time yet. */
  private fresh = true;
  /** Whether it got to `time` by a jump, so that a marker right there is still due. */
  private jumped = true;
  /** A blend's number, where that is going, and the seconds left to get there. */
  private value = 0;
  private goal = 0;
  private glide = 0;
  /** Where the stretch that `cover` is about to play ends. */
  private next = 0;

  constructor(
    playable: Playable,
    public mode: PlayMode,
  ) {
    this.setPlayable(playable);
    this.time = this.start;
    this.placeCursors();
  }

  get ends(): boolean {
    return this.mode === "once" || this.mode === "hold";
  }

  get isNew(): boolean {
    return this.fresh;
  }

  /** Whether it is a single clip that is under way. */
  get canCoast(): boolean {
    return !this.playable.isBlend && !this.fresh && !this.finished;
  }

  /** Of one cycle, in seconds. */
  get duration(): number {
    return this.rate === 0 ? 0 : (this.end - this.start) / this.rate;
  }

  /** From 0 to 1. */
  get progress(): number {
    const { time, start, end } = this;
    return end > start ? Math.max(time - start, 0) / (end - start) : Number(this.finished);
  }

  /** Keeps the phase, so that a blend can gain a clip while it plays. */
  setPlayable(playable: Playable): void {
    const { clip } = playable.points[0].boundClip;
    this.playable = playable;
    this.start = playable.isBlend ? 0 : clip.start;
    this.end = playable.isBlend ? 1 : clip.end;
    this.samplers = playable.points.map(
      ({ boundClip }) => new ClipSampler(boundClip, playable.isBlend),
    );
    this.leader = this.samplers[0];
    if (playable.isBlend) this.weigh();
    this.placeCursors();
  }

  /** Sends a blend's number somewhere. Gives whether it moved at once. */
  glideTo(value: number, seconds: number): boolean {
    const { points } = this.playable;
    const goal = Math.min(Math.max(value, points[0].at), points[points.length - 1].at);
    if (goal === this.goal && (seconds > 0 || goal === this.value)) return false;
    this.goal = goal;
    this.glide = Math.max(seconds, 0);
    if (seconds > 0) return false;
    this.value = goal;
    this.weigh();
    return true;
  }

  /** A clip that ends, and is to play backwards, begins at its end. */
  beginBackwards(): void {
    if (!this.fresh || !this.ends) return;
    this.time = this.end;
    this.placeCursors();
  }

  /** Takes the leader's own time. Outside the clip it wraps or stops. Gives whether it moved. */
  setTime(fileTime: number): boolean {
    const { start, end, leader } = this;
    let time = leader.stretch > 0 ? (fileTime - leader.offset) / leader.stretch : start;
    // A typed or reported duration is rounded, and means the last frame, not the first.
    if (time > end && time < end + END_SLACK * Math.max(end, 1)) time = end;
    if (time < 0 || time > end) {
      const loops = (time - start) / (end - start);
      if (this.ends || end === start) time = time < 0 ? start : end;
      else time = start + (loops - Math.floor(loops)) * (end - start);
    }
    this.fresh = false;
    if (time === this.time) return false;
    this.time = time;
    this.jumped = true;
    this.finished = false;
    this.placeCursors();
    return true;
  }

  /** The usual step of a single clip, which passes no end and no marker. Gives false for any other. */
  coast(step: PlaybackStep): boolean {
    const { leader } = this;
    const time = this.time + step.seconds * step.speed * this.direction;
    const isInside = time > this.start + END_SLACK && time < this.end - END_SLACK;
    if (!isInside || leader.boundClip.markers.length > 0) return false;
    this.time = leader.cursor.time = time;
    this.jumped = false;
    return true;
  }

  /** Gives whether the pose changed. */
  advance(step: PlaybackStep): boolean {
    const glided = this.glide > 0;
    if (glided) {
      this.value += (this.goal - this.value) * Math.min(step.seconds / this.glide, 1);
      this.glide = Math.max(this.glide - step.seconds, 0);
      this.weigh();
    }
    const { samplers, start, end } = this;
    if (step.measuresTravel)
      for (let at = 0; at < samplers.length; at++) samplers[at].travelled = 0;
    const delta = step.seconds * step.speed * this.rate * this.direction;
    if (delta === 0 || (end === start && !this.ends)) return glided;
    if (delta < 0) this.beginBackwards();
    if (this.finished && this.time === (delta > 0 ? end : start)) return glided;
    this.fresh = this.finished = false;
    step.left = Math.abs(delta);
    if (step.left > (end - start) * MAX_LOOPS && !this.ends) this.skipLoops(step, delta > 0);
    step.total = step.left;
    this.play(step, delta > 0);
    this.placeCursors();
    return true;
  }

  /** A copy that plays `motion`, which is this one's or its counterpart on another rig. */
  copy(playable: Playable): Playback {
    const copy = Object.assign(new Playback(playable, this.mode), this);
    copy.setPlayable(playable);
    if (copy.finished && this.time > this.start) copy.time = copy.end;
    copy.time = Math.min(copy.time, copy.end);
    copy.placeCursors();
    return copy;
  }

  private skipLoops(step: PlaybackStep, forwards: boolean): void {
    const span = this.end - this.start;
    // An even number of lengths, so that a ping-pong keeps its direction.
    const kept = (step.left % (span * 2)) + span * (MAX_LOOPS - 2);
    const skipped = Math.round((step.left - kept) / span) * (forwards ? 1 : -1);
    step.left = kept;
    if (!step.measuresTravel || this.mode !== "loop") return;
    for (const sampler of this.samplers)
      sampler.travelled = skipped * (sampler.boundClip.travel?.length ?? 0);
  }

  private play(step: PlaybackStep, forwards: boolean): void {
    for (;;) {
      const edge = forwards ? this.end : this.start;
      const room = forwards ? edge - this.time : Math.max(this.time - edge, 0);
      const short = this.ends
        ? step.left < room - END_SLACK
        : forwards
          ? step.left < room
          : step.left <= room;
      this.next = short ? this.time + (forwards ? step.left : -step.left) : edge;
      this.cover(step, forwards);
      if (short) return;
      step.left = Math.max(step.left - room, 0);
      if (this.ends) {
        this.finished = true;
        const { clip } = this.leader.boundClip;
        const when = 1 - step.left / step.total;
        step.events?.push({ clip, marker: null, layer: step.layer, when });
        return;
      }
      if (this.mode === "loop") {
        this.time = forwards ? this.start : this.end;
        this.jumped = true;
      } else {
        forwards = !forwards;
        this.direction = -this.direction;
      }
    }
  }

  /** Moves from `time` to `next`, within one loop. */
  private cover(step: PlaybackStep, forwards: boolean): void {
    if (step.events && this.leader.boundClip.markers.length > 0) this.passMarkers(step, forwards);
    if (step.measuresTravel) this.measureTravel();
    this.time = this.next;
    this.jumped = false;
  }

  private passMarkers(step: PlaybackStep, forwards: boolean): void {
    const { boundClip, offset, stretch } = this.leader;
    const { markers, clip } = boundClip;
    for (let index = 0; index < markers.length; index++) {
      const { name, time } = markers[forwards ? index : markers.length - 1 - index];
      const at = stretch > 0 ? (time - offset) / stretch : 0;
      const ahead = forwards ? at - this.time : this.time - at;
      const isReached = forwards ? at <= this.next : at >= this.next;
      if (!isReached || ahead < 0 || (ahead === 0 && !this.jumped)) continue;
      const when = 1 - Math.max(step.left - ahead, 0) / step.total;
      step.events!.push({ clip, marker: name, layer: step.layer, when });
    }
  }

  private measureTravel(): void {
    for (let index = 0; index < this.samplers.length; index++) {
      const sampler = this.samplers[index];
      const { travel } = sampler.boundClip;
      if (!travel || sampler.weight === 0) continue;
      sampler.cursor.time = sampler.offset + this.time * sampler.stretch;
      travel.measure(sampler.cursor);
      sampler.travelled -= travel.distance;
      sampler.cursor.time = sampler.offset + this.next * sampler.stretch;
      travel.measure(sampler.cursor);
      sampler.travelled += travel.distance;
    }
  }

  private placeCursors(): void {
    const { samplers } = this;
    for (let index = 0; index < samplers.length; index++) {
      const sampler = samplers[index];
      sampler.cursor.time = sampler.offset + this.time * sampler.stretch;
    }
  }

  /** Shares the weight between the two clips around `value`. The cycle takes their mean duration. */
  private weigh(): void {
    const { points } = this.playable;
    const { samplers, value } = this;
    let low = 0;
    while (low < points.length - 1 && value >= points[low + 1].at) low++;
    const high = Math.min(low + 1, points.length - 1);
    const way =
      high > low ? Math.max(value - points[low].at, 0) / (points[high].at - points[low].at) : 0;
    let duration = 0;
    let moving = 0;
    for (let index = 0; index < samplers.length; index++) {
      const sampler = samplers[index];
      sampler.weight = index === low ? 1 - way : index === high ? way : 0;
      duration += sampler.weight * sampler.stretch;
      if (sampler.stretch > 0) moving += sampler.weight;
    }
    this.leader = samplers[way > 0.5 ? high : low];
    this.rate = duration > 0 ? moving / duration : 0;
  }
}
