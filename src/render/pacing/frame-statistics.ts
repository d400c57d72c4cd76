import type { Renderer } from "../renderer.ts";

/** Times are means over about this long, so that a monitor can be read. */
const WINDOW_MILLISECONDS = 500;

/** What the last frames cost. Times are in milliseconds. */
export class FrameStatistics {
  /** From one frame of the stage to the next. */
  frameTime = 0;
  /** The main thread's part of a step: animation, physics, scripts and issuing draws. */
  stepTime = 0;
  triangles = 0;
  drawCalls = 0;
  resolution = 1;
  private stepStart = 0;
  private windowStart: number | null = null;
  private frames = 0;
  private steps = 0;
  private busyTime = 0;
  private hasFullWindow = false;

  beginStep(now: number): void {
    this.stepStart = now;
  }

  /** `isFrame` is false for a step whose picture was skipped. */
  endStep(now: number, isFrame: boolean, renderer?: Pick<Renderer, "counts" | "resolution">): void {
    this.triangles = renderer?.counts?.triangles ?? 0;
    this.drawCalls = renderer?.counts?.drawCalls ?? 0;
    this.resolution = renderer?.resolution ?? 1;
    this.busyTime += now - this.stepStart;
    this.steps++;
    if (!isFrame) return;
    if (this.windowStart === null) return this.startWindow(now);
    this.frames++;
    const elapsed = now - this.windowStart;
    const isFull = elapsed >= WINDOW_MILLISECONDS;
    if (this.hasFullWindow && !isFull) return;
    this.frameTime = elapsed / this.frames;
    this.stepTime = this.busyTime / this.steps;
    this.hasFullWindow = isFull;
    if (isFull) this.startWindow(now);
  }

  private startWindow(now: number): void {
    this.windowStart = now;
    this.frames = this.steps = this.busyTime = 0;
  }
}
