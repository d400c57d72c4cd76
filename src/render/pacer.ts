/** Keeps a renderer from giving the GPU frames faster than it finishes them. */
export interface Pacer {
  /** False while every step must be painted. */
  readonly maySkip: boolean;
  /** Whether the GPU is behind, so that this step's picture should be kept for a later step. */
  readonly shouldSkip: boolean;
  /** Call it before drawing anything. If the GPU is behind, this waits for it. */
  beginPainting(): void;
}

/** What a renderer with a context of its own can also ask of the stage. */
export interface StagePacer extends Pacer {
  /** False in a hidden tab, where pictures are skipped whatever the GPU does. */
  readonly isShowing: boolean;
  /** True during a draw of the stage that nobody will read, which need not have the newest picture. */
  readonly acceptsOlderPicture: boolean;
  /** The milliseconds that the GPU took for a recent picture. Unless `timesGpu`, up to a step too many. */
  readonly gpuTime: number;
  timesGpu: boolean;
  /** Call it when a picture is complete. `paintNext` may be called if the GPU has room between steps. */
  endPainting(gl: WebGL2RenderingContext, paintNext: () => void): void;
}
