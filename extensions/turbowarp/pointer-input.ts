const ZOOM_FOR_A_WHEEL_PIXEL = 0.001;
/** Some browsers count the wheel in lines. */
const PIXELS_IN_A_LINE = 33;

/** The editor picks a sprite up after a move of this many pixels. Until then, it could be either. */
const SPRITE_DRAG_PIXELS = 3;

interface Press {
  /** Where the last poll left it, in stage units. */
  x: number;
  y: number;
  /** Where it began, in pixels. */
  readonly clientX: number;
  readonly clientY: number;
  holdsSprite: boolean;
}

/** Drags, wheel turns and pinches on the stage. While it listens, they do not scroll the page. */
export class PointerInput {
  /** Whether the mouse or one finger was dragging the stage, and not a sprite, at the last `poll`. */
  isDragging = false;
  /** How far it was dragged between the last two polls, in stage units, to the right and up. */
  dragX = 0;
  dragY = 0;
  private press: Press | null = null;
  /** The distance between two fingers, or 0. */
  private spread = 0;
  private readonly listeners = new AbortController();

  /** `zoomed` gets a factor above 1 for scrolling down or closing two fingers. */
  constructor(
    private readonly runtime: VM.Runtime,
    private readonly zoomed: (factor: number) => void,
  ) {
    const { canvas } = runtime.renderer;
    const options = { signal: this.listeners.signal, passive: false };
    canvas.addEventListener("wheel", (event) => this.wheel(event), options);
    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"] as const) {
      canvas.addEventListener(type, (event) => this.pinch(event), options);
    }
  }

  /** Reads the mouse. Call it once a step. */
  poll(): void {
    const { mouse } = this.runtime.ioDevices;
    this.dragX = this.dragY = 0;
    if (!mouse.getIsDown() || this.spread > 0) {
      this.press = null;
      this.isDragging = false;
      return;
    }
    const [x, y] = [mouse.getScratchX(), mouse.getScratchY()];
    const [clientX, clientY] = [mouse.getClientX(), mouse.getClientY()];
    const press = (this.press ??= { x, y, clientX, clientY, holdsSprite: false });
    press.holdsSprite ||= this.runtime.targets.some((target) => target.dragging);
    const way = Math.hypot(clientX - press.clientX, clientY - press.clientY);
    this.isDragging = !press.holdsSprite && (this.isDragging || way > SPRITE_DRAG_PIXELS);
    if (!this.isDragging) return;
    this.dragX = x - press.x;
    this.dragY = y - press.y;
    press.x = x;
    press.y = y;
  }

  dispose(): void {
    this.listeners.abort();
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? PIXELS_IN_A_LINE : 1);
    this.zoomed(Math.exp(pixels * ZOOM_FOR_A_WHEEL_PIXEL));
  }

  private pinch({ targetTouches, type }: TouchEvent): void {
    const [a, b] = Array.from(targetTouches);
    const spread = b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
    // A finger that lands or lifts changes the spread without any pinching.
    if (type === "touchmove" && spread > 0 && this.spread > 0) this.zoomed(this.spread / spread);
    this.spread = spread;
  }
}
