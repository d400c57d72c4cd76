import { type Detail, DETAILS } from "./detail.ts";

// All times are in milliseconds.
/** A project may step faster than this, but detail is not given up for it. */
const MIN_BUDGET = 1000 / 60;
/** Frame times, as multiples of the budget. Between the two, nothing changes. */
const LATE = 1.15;
const ON_TIME = 1.05;
const WINDOW = { time: 500, pictures: 4 };
/** The pictures after a change also pay for new buffers, and queue behind the old ones. */
const SETTLING_PICTURES = 2;
/** Detail is raised if the GPU would then need at most this share of the budget. */
const MAX_LOAD = 0.85;
/** How long frames must be on time before a raise. Each raise that fails multiplies it. */
const PATIENCE = { least: 1000, most: 64_000, factor: 4 };
/** A browser may report the GPU's work late, so after this many times as long it is just tried. */
const TRIAL_PATIENCE = 20;
/** A raise that lasts this long has succeeded. */
const PROBATION = 5000;
/** The lowest detail has to bring the frame time down to this share, or it is not worth having. */
const WORTHWHILE = 0.9;
/** After that, the frame time has to change by this factor before lowering is tried again. */
const NEW_LOAD = 1.3;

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
  private patience = PATIENCE.least;
  /** When the last raise was made, until it has failed or succeeded. */
  private raisedAt: number | null = null;
  /** Where the present run of late windows began. */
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
    if (sum.time - longest.time >= WINDOW.time && sum.pictures >= WINDOW.pictures) this.judge(now);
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
    if (this.raisedAt !== null && now - this.raisedAt > PROBATION) {
      this.raisedAt = null;
      this.patience = PATIENCE.least;
    }
    if (this.level > 0) this.considerRaising(now, load);
  }

  private lower(frameTime: number, budget: number): void {
    const { level, futileTime } = this;
    if (this.raisedAt !== null) {
      this.raisedAt = null;
      this.patience = Math.min(this.patience * PATIENCE.factor, PATIENCE.most);
      return this.moveTo(level + 1);
    }
    if (frameTime < futileTime * NEW_LOAD && frameTime > futileTime / NEW_LOAD) return;
    if (level === LOWEST) return this.endDescent(frameTime);
    this.descent ??= { level, frameTime };
    // If pixels were the whole cost, this many would fit. They never are, so it does not overshoot.
    const pixels = (pixelsAt(level) * budget * LATE) / frameTime;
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
    const { level, patience } = this;
    const fits = (load * pixelsAt(level - 1)) / pixelsAt(level) <= MAX_LOAD;
    if (this.onTimeFor < (fits ? patience : patience * TRIAL_PATIENCE)) return;
    this.raisedAt = now;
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
