import type { PlaybackStep } from "./playback-step.ts";

/** `once` then gives way to what was there before. `hold` stays on its last frame. */
export type PlayMode = "loop" | "once" | "hold" | "pingpong";

/** Of a longer step, only the last this many loops are played through. */
const MAX_LOOPS = 256;
/** A clip's end is a float32, so a step of exactly its duration may fall this much short. */
const END_SLACK = 1e-6;

/** Hears of all the time that a clock's step covers. */
export interface ClockListener {
  /** The clock is about to go from its `time` to its `next`, within one loop. */
  passing(step: PlaybackStep, forwards: boolean): void;
  /** Whole loops were left out of a very long step. The count is negative going backwards. */
  skipped(step: PlaybackStep, loops: number): void;
  /** A clock that does not loop has arrived. */
  ended(step: PlaybackStep): void;
}

/** A time that runs from `start` to `end`, and then loops, turns round or stops. */
export class PlayClock {
  time = 0;
  start = 0;
  end = 0;
  /** How much of its own time passes in a second. */
  rate = 1;
  finished = false;
  /** Whether nothing has moved or set the time yet. */
  isNew = true;
  /** Whether it got to `time` by a jump, so that a marker right there is still due. */
  jumped = true;
  /** The time at which the current part of the step ends. */
  next = 0;
  /** Multiplies its speed. It is -1 on the way back of a ping-pong, and locomotion sets it. */
  direction = 1;

  constructor(public mode: PlayMode) {}

  get ends(): boolean {
    return this.mode === "once" || this.mode === "hold";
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

  /** A clock that ends, and is to run backwards, begins at its end. */
  beginBackwards(): void {
    if (this.isNew && this.ends) this.time = this.end;
  }

  /** Below 0 and beyond the end, the time wraps or stops. Gives whether it moved. */
  setTime(time: number): boolean {
    const { start, end } = this;
    // A typed or reported duration is rounded, and means the last frame, not the first.
    if (time > end && time < end + END_SLACK * Math.max(end, 1)) time = end;
    if (time < 0 || time > end) {
      const loops = (time - start) / (end - start);
      if (this.ends || end === start) time = time < 0 ? start : end;
      else time = start + (loops - Math.floor(loops)) * (end - start);
    }
    this.isNew = false;
    if (time === this.time) return false;
    this.time = time;
    this.jumped = true;
    this.finished = false;
    return true;
  }

  /** Takes a step that reaches neither end, at a rate of 1. Gives false for any other. */
  advanceWithinLoop(step: PlaybackStep): boolean {
    const time = this.time + step.seconds * step.speed * this.direction;
    if (!(time > this.start + END_SLACK && time < this.end - END_SLACK)) return false;
    this.time = time;
    this.jumped = false;
    return true;
  }

  /** Gives whether any time passed. */
  advance(step: PlaybackStep, listener: ClockListener): boolean {
    const { start, end } = this;
    const delta = step.seconds * step.speed * this.rate * this.direction;
    if (delta === 0 || (end === start && !this.ends)) return false;
    if (delta < 0) this.beginBackwards();
    if (this.finished && this.time === (delta > 0 ? end : start)) return false;
    this.isNew = this.finished = false;
    step.left = Math.abs(delta);
    if (step.left > (end - start) * MAX_LOOPS && !this.ends) {
      listener.skipped(step, this.skipLoops(step) * Math.sign(delta));
    }
    step.total = step.left;
    this.run(step, delta > 0, listener);
    return true;
  }

  /** Shortens a step, and gives by how many loops. */
  private skipLoops(step: PlaybackStep): number {
    const span = this.end - this.start;
    // An even number of lengths, so that a ping-pong keeps its direction.
    const kept = (step.left % (span * 2)) + span * (MAX_LOOPS - 2);
    const skipped = Math.round((step.left - kept) / span);
    step.left = kept;
    return skipped;
  }

  private run(step: PlaybackStep, forwards: boolean, listener: ClockListener): void {
    for (;;) {
      const edge = forwards ? this.end : this.start;
      const room = forwards ? edge - this.time : Math.max(this.time - edge, 0);
      const short = this.ends
        ? step.left < room - END_SLACK
        : forwards
          ? step.left < room
          : step.left <= room;
      this.next = short ? this.time + (forwards ? step.left : -step.left) : edge;
      listener.passing(step, forwards);
      this.time = this.next;
      this.jumped = false;
      if (short) return;
      step.left = Math.max(step.left - room, 0);
      if (this.ends) {
        this.finished = true;
        return listener.ended(step);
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
}
