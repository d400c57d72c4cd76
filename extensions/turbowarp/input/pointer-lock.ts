import { isOnSpriteButton, postMouse } from "./stage-mouse.ts";

/** Locks the mouse to the stage at a click, until Escape or until `signal` aborts. */
export class PointerLock {
  /** A running total of the locked mouse's movement, in pixels to the right and up. */
  readonly total = { x: 0, y: 0 };
  private readonly canvas: HTMLCanvasElement;

  constructor(
    private readonly runtime: VM.Runtime,
    private readonly signal: AbortSignal,
  ) {
    this.canvas = runtime.renderer.canvas;
    this.canvas.addEventListener("click", (event) => void this.request(event), { signal });
    document.addEventListener("mousemove", (event) => this.move(event), { signal });
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.release(), {
      signal,
    });
    signal.addEventListener("abort", () => this.release());
  }

  get isLocked(): boolean {
    return document.pointerLockElement === this.canvas;
  }

  /** Puts Scratch's mouse where the player aims, for `under the mouse`. */
  centerMouse(): void {
    postMouse(this.runtime, null);
  }

  private async request(event: MouseEvent): Promise<void> {
    if (this.isLocked || isOnSpriteButton(this.runtime, event)) return;
    try {
      await this.canvas.requestPointerLock();
      if (this.signal.aborted) this.release();
    } catch {
      // A browser refuses just after Escape, and in some embedded pages. Dragging still looks.
    }
  }

  private move({ movementX, movementY }: MouseEvent): void {
    if (!this.isLocked) return;
    this.total.x += movementX;
    this.total.y -= movementY;
  }

  private release(): void {
    if (this.isLocked) document.exitPointerLock();
  }
}
