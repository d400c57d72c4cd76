import type { Pacer } from "../../src/render/pacer.ts";
import { isSupported } from "./feature-check.ts";
import { FRAME_PACING } from "./features.ts";

/** With only one, the GPU would idle until the page had heard that it was done. */
const MAX_FRAMES_IN_FLIGHT = 2;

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
 */
export class FramePacer implements Pacer {
  private readonly runtime: PacedRuntime;
  private readonly stage: PacedStage;
  /** One for each unfinished frame that the stage has copied, oldest first. */
  private readonly fences: (WebGLSync | null)[] = [];
  /** Frames that were painted, and that the stage has yet to copy. */
  private uncopied = 0;
  private hasPaintedThisStep = false;
  /** Whether the stage's next draw is the VM's own. Any other caller may read the pixels. */
  private isRoutineDraw = false;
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
    return this.isRoutineDraw && this.shouldSkip && this.stage._snapshotCallbacks.length === 0;
  }

  beginPainting(): void {
    if (!this.isConnected) this.connect();
    if (this.hasPaintedThisStep || !this.isPacing) return;
    if (this.isBehind) this.waitForGpu();
    this.hasPaintedThisStep = true;
    this.uncopied++;
  }

  /** A program that steps the VM itself sets the pace, and may never let a fence be seen to pass. */
  private get isPacing(): boolean {
    return this.isConnected && this.runtime.frameLoop.running;
  }

  private get isBehind(): boolean {
    return !this.hasPaintedThisStep && this.fences.length + this.uncopied >= MAX_FRAMES_IN_FLIGHT;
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
      endRoutineDraw();
      if (skips) return;
      draw.call(stage);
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
    const { fences, stage } = this;
    const { gl } = stage;
    // The stage is not drawing itself, and without its copy no fence would cover these frames.
    if (this.uncopied >= MAX_FRAMES_IN_FLIGHT) stage.draw();
    this.hasPaintedThisStep = false;
    // A lost context gives null for a fence and for its status, which counts as passed.
    while (fences.length > 0) {
      if (fences[0] && gl.getSyncParameter(fences[0], gl.SYNC_STATUS) === gl.UNSIGNALED) break;
      gl.deleteSync(fences.shift()!);
    }
  }

  private addFences(): void {
    if (this.uncopied === 0) return;
    const { gl } = this.stage;
    for (; this.uncopied > 0; this.uncopied--) {
      this.fences.push(gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0));
    }
    gl.flush();
  }

  /** WebGL cannot wait for a fence, but reading a pixel waits for all that came before. */
  private waitForGpu(): void {
    const { gl } = this.stage;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    while (this.fences.length > 0) gl.deleteSync(this.fences.pop()!);
  }
}
