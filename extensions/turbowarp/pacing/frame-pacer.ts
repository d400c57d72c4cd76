import type { StagePacer } from "../../../src/render/pacer.ts";
import { isSupported } from "../feature-check.ts";
import { FRAME_PACING } from "../features.ts";
import { FenceQueue } from "./fence-queue.ts";

/** With only one, the GPU would idle until the page had heard that it was done. */
const MAX_FRAMES_IN_FLIGHT = 2;
/** The shortest timer that browsers keep up. */
const POLL_MILLISECONDS = 4;

/** Firefox copies a WebGL canvas by reading it back, which waits for all that was drawn on it. */
const copyWaitsForGpu = (): boolean => navigator.userAgent.includes("Firefox/");

interface PacedRuntime {
  readonly frameLoop: { readonly running: boolean };
  _renderInterpolatedPositions(): void;
}

interface PacedStage {
  readonly gl: WebGL2RenderingContext;
  readonly _snapshotCallbacks: readonly unknown[];
  draw(): void;
}

/**
 * The VM steps on a timer, and the browser queues GPU work without limit. This counts the frames
 * that the GPU has not finished. The fences are in the stage's own context, which copies either
 * renderer's canvas, so a fence there passes only after the 3D picture is done too.
 * Where that copy would wait, the stage is drawn only once a fence in the renderer's context has passed.
 */
export class FramePacer implements StagePacer {
  timesGpu = false;
  private readonly runtime: PacedRuntime;
  private readonly stage: PacedStage;
  /** One for each unfinished frame that the stage has copied, oldest first. */
  private readonly fences = new FenceQueue();
  /** The picture that the stage is not to copy yet, and what paints the next one. */
  private readonly uncopyable = new FenceQueue();
  private paintNext: (() => void) | null = null;
  private isPolling = false;
  /** Frames that were painted, and that the stage has yet to copy. */
  private uncopied = 0;
  private hasPaintedThisStep = false;
  /** Whether the stage's next draw is the VM's own. Any other caller may read the pixels. */
  private isRoutineDraw = false;
  private isInRoutineDraw = false;
  private drawsItself = true;
  private hasPaintedSinceAsked = false;
  private isConnected = false;

  constructor(
    private readonly events: VM.Runtime,
    private readonly paintsEveryStep: () => boolean,
  ) {
    this.runtime = events as unknown as PacedRuntime;
    this.stage = events.renderer as unknown as PacedStage;
    // This has to come before the engine's own listener, whose event scripts may draw.
    events.on("BEFORE_EXECUTE", () => this.isConnected && this.beginStep());
  }

  get maySkip(): boolean {
    return this.isPacing && !this.paintsEveryStep();
  }

  get shouldSkip(): boolean {
    return this.isBehind && this.maySkip;
  }

  /** Whether the stage's draw is being skipped too, which keeps sprites in step with the picture. */
  get skipsStage(): boolean {
    const isTooSoon = this.isBehind || this.uncopyable.length > 0;
    return this.isRoutineDraw && isTooSoon && this.maySkipDraw;
  }

  get isShowing(): boolean {
    return this.drawsItself && !document.hidden;
  }

  get acceptsOlderPicture(): boolean {
    return this.isInRoutineDraw && this.maySkipDraw;
  }

  get gpuTime(): number {
    return (this.paintNext ? this.uncopyable : this.fences).workTime;
  }

  /** Whether the stage has had a frame since the last call, and has not only skipped them. */
  takeFrame(): boolean {
    const isFrame = this.hasPaintedSinceAsked || !this.shouldSkip;
    this.hasPaintedSinceAsked = false;
    return isFrame;
  }

  beginPainting(): void {
    if (!this.isConnected) this.connect();
    if (this.hasPaintedThisStep || !this.isPacing) return;
    if (this.isBehind) this.waitForGpu();
    this.hasPaintedThisStep = this.hasPaintedSinceAsked = true;
    this.uncopied++;
  }

  endPainting(gl: WebGL2RenderingContext, paintNext: () => void): void {
    if (!this.maySkip || !copyWaitsForGpu()) return;
    this.paintNext = paintNext;
    this.uncopyable.add(gl);
    this.pollSoon();
  }

  private get maySkipDraw(): boolean {
    return this.maySkip && this.stage._snapshotCallbacks.length === 0;
  }

  /** A program that steps the VM itself sets the pace, and may never let a fence be seen to pass. */
  private get isPacing(): boolean {
    return this.isConnected && this.runtime.frameLoop.running;
  }

  private get isBehind(): boolean {
    if (this.hasPaintedThisStep) return false;
    return this.fences.length + this.uncopied >= MAX_FRAMES_IN_FLIGHT || this.uncopyable.length > 0;
  }

  /** Nothing is patched until something is drawn. */
  private connect(): void {
    if (!isSupported(FRAME_PACING)) return;
    this.isConnected = true;
    const { events, runtime, stage } = this;
    const { draw } = stage;
    const interpolate = runtime._renderInterpolatedPositions;
    const endRoutineDraw = (): void => void (this.isRoutineDraw = false);
    stage.draw = () => {
      const skips = this.skipsStage;
      const isRoutine = this.isRoutineDraw;
      endRoutineDraw();
      if (isRoutine) this.drawsItself = true;
      if (skips) return;
      this.isInRoutineDraw = isRoutine;
      try {
        draw.call(stage);
      } finally {
        this.isInRoutineDraw = false;
      }
      this.addFences();
    };
    runtime._renderInterpolatedPositions = () => {
      this.isRoutineDraw = true;
      interpolate.call(runtime);
    };
    events.on("AFTER_EXECUTE", () => {
      if (!this.isPacing) return;
      this.isRoutineDraw = true;
      // The step does not draw in a hidden tab, or with interpolation.
      queueMicrotask(endRoutineDraw);
    });
  }

  private beginStep(): void {
    // The stage is not drawing itself, and without its copy no fence would cover these frames.
    if (this.uncopied >= MAX_FRAMES_IN_FLIGHT) {
      this.drawsItself = false;
      this.stage.draw();
    }
    this.checkFences();
    this.hasPaintedThisStep = false;
  }

  /** Gives whether that let the stage show a picture. */
  private checkFences(): boolean {
    const { uncopyable } = this;
    this.fences.dropPassed();
    if (uncopyable.length === 0) return false;
    uncopyable.dropPassed();
    if (uncopyable.length > 0) return false;
    this.isRoutineDraw = true;
    this.stage.draw();
    return true;
  }

  private pollSoon(): void {
    if (this.isPolling) return;
    this.isPolling = true;
    setTimeout(this.poll, POLL_MILLISECONDS);
  }

  private readonly poll = (): void => {
    this.isPolling = false;
    if (this.checkFences()) this.paintNext?.();
    if (this.uncopyable.length > 0 || (this.timesGpu && this.fences.length > 0)) this.pollSoon();
  };

  private addFences(): void {
    if (this.uncopied === 0) return;
    for (; this.uncopied > 0; this.uncopied--) this.fences.add(this.stage.gl);
    if (this.timesGpu) this.pollSoon();
  }

  /** WebGL cannot wait for a fence, but reading a pixel waits for all that came before. */
  private waitForGpu(): void {
    const { gl } = this.stage;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    this.fences.clear();
  }
}
