import { type Detail, DETAILS } from "./detail.ts";

// All times are in milliseconds.
/** A project may step faster than this, but detail is not given up for it. */
const MIN_BUDGET = 1000 / 60;
/** Frame times, as multiples of the budget. Between the two, nothing changes. */
const LATE = 1.1;
const ON_TIME = 1.05;
/** Frames are judged together once they have taken this long. */
const WINDOW = 500;
/** The pictures after a change also pay for new buffers, and queue behind the old ones. */
const SETTLING_PICTURES = 2;
/** Detail is raised if the GPU would then need at most this share of the budget. */
const MAX_LOAD = 0.85;
/**
 * How long frames must be on time before a raise: one that should fit, and one that is only a trial,
 * because a browser may report the GPU's work late. A raise that fails lengthens its kind's wait.
 */
const WAITS = { fit: 1000, trial: 30_000 };
const BACKOFF = 4;
const MAX_WAIT_FACTOR = 64;
/** A raise that should fit has succeeded if it lasts this long. A trial can fail at any time. */
const PROBATION = 5000;
/** The lowest detail has to bring the frame time down to this share, or it is not worth having. */
const WORTHWHILE = 0.9;
/** After that, the frame time has to change by this factor before lowering is tried again. */
const NEW_LOAD = 1.3;
/** Giving up rough levels of detail can make a crowd cost this many times as much. */
const STRICT_LEVELS_COST = 4;

const LOWEST = DETAILS.length - 1;
const pixelsAt = (level: number): number => DETAILS[level].resolution ** 2;

/**
 * Chooses the detail at which the GPU keeps up. The budget for a frame is the time between steps,
 * however long scripts make that, so frames are late only when pictures are skipped.
 */
export class QualityController {
  private level = 0;
  private settling = SETTLING_PICTURES;
  private lastPictureAt = 0;
  private newSteps = 0;
  private readonly sum = { time: 0, steps: 0, pictures: 0, gpuTime: 0 };
  /** The window's longest frame, which is left out: one hitch says nothing of the next frames. */
  private readonly longest = { time: 0, steps: 0 };
  private onTimeFor = 0;
  private readonly waits = { ...WAITS };
  /** The last raise, until it has failed or succeeded. */
  private raise: { readonly kind: keyof typeof WAITS; readonly at: number } | null = null;
  /** Where the present run of late windows began, and its slowest frame time. */
  private descent: { readonly level: number; readonly frameTime: number } | null = null;
  /** A frame time that lower detail did not improve. */
  private futileTime = 0;

  get detail(): Detail {
    return DETAILS[this.level];
  }

  /** A step had a picture to show, whether it was painted or skipped. */
  noteStep(): void {
    this.newSteps++;
  }

  /** A picture was painted at `detail`. `gpuTime` is how long the GPU took for a recent one. */
  notePicture(now: number, gpuTime: number): void {
    const { sum, longest, newSteps } = this;
    const time = now - this.lastPictureAt;
    this.lastPictureAt = now;
    this.newSteps = 0;
    if (this.settling > 0) return void this.settling--;
    sum.time += time;
    sum.steps += newSteps;
    sum.pictures++;
    sum.gpuTime += gpuTime;
    if (time > longest.time) {
      longest.time = time;
      longest.steps = newSteps;
    }
    if (sum.time - longest.time >= WINDOW) this.judge(now);
  }

  /** The last pictures say nothing about the GPU, as in a hidden tab. */
  interrupt(): void {
    this.settling = SETTLING_PICTURES;
    this.clearWindow();
  }

  private judge(now: number): void {
    const { sum, longest } = this;
    const time = sum.time - longest.time;
    const frameTime = time / (sum.pictures - 1);
    const budget = Math.max(time / Math.max(sum.steps - longest.steps, 1), MIN_BUDGET);
    const load = sum.gpuTime / sum.pictures / budget;
    this.onTimeFor = frameTime <= budget * ON_TIME ? this.onTimeFor + sum.time : 0;
    this.clearWindow();
    if (frameTime > budget * LATE) return this.lower(frameTime, budget);
    this.descent = null;
    if (this.raise?.kind === "fit" && now - this.raise.at > PROBATION) {
      this.raise = null;
      this.waits.fit = WAITS.fit;
    }
    if (this.level > 0) this.considerRaising(now, load);
  }

  private lower(frameTime: number, budget: number): void {
    const { level, futileTime } = this;
    if (this.raise) {
      const { kind } = this.raise;
      this.raise = null;
      this.waits[kind] = Math.min(this.waits[kind] * BACKOFF, WAITS[kind] * MAX_WAIT_FACTOR);
      return this.moveTo(level + 1);
    }
    if (frameTime < futileTime * NEW_LOAD && frameTime > futileTime / NEW_LOAD) return;
    if (level === LOWEST) return this.endDescent(frameTime);
    const { descent } = this;
    const slowest = Math.max(frameTime, descent?.frameTime ?? 0);
    this.descent = { level: descent?.level ?? level, frameTime: slowest };
    // If pixels were the whole cost, this many would fit.
    const pixels = (pixelsAt(level) * budget) / frameTime;
    let lower = level + 1;
    while (lower < LOWEST && pixelsAt(lower) > pixels) lower++;
    this.moveTo(lower);
  }

  /** Vertices, or a screen that refreshes slowly, are not helped by a blurred picture. */
  private endDescent(frameTime: number): void {
    const { descent } = this;
    this.descent = null;
    if (!descent || frameTime < descent.frameTime * WORTHWHILE) return;
    this.futileTime = descent.frameTime;
    this.moveTo(descent.level);
  }

  private considerRaising(now: number, load: number): void {
    const { level } = this;
    const growth = level === 1 ? STRICT_LEVELS_COST : pixelsAt(level - 1) / pixelsAt(level);
    const kind = load * growth <= MAX_LOAD ? "fit" : "trial";
    if (this.onTimeFor < this.waits[kind]) return;
    this.raise = { kind, at: now };
    this.moveTo(level - 1);
  }

  private moveTo(level: number): void {
    this.level = level;
    this.onTimeFor = 0;
    this.interrupt();
  }

  private clearWindow(): void {
    const { sum, longest } = this;
    sum.time = sum.steps = sum.pictures = sum.gpuTime = longest.time = longest.steps = 0;
  }
}
