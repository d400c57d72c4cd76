/** Keeps a renderer from giving the GPU frames faster than it finishes them. */
export interface Pacer {
  /** False while every step must be painted. */
  readonly maySkip: boolean;
  /** Whether the GPU is behind, so that this step's picture should be kept for a later step. */
  readonly shouldSkip: boolean;
  /** Call it before drawing anything. If the GPU is behind, this waits for it. */
  beginPainting(): void;
}
