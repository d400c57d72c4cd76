import { CameraControl } from "./camera-control.ts";
import type { Engine, Feature } from "./engine.ts";

/** For a drag as long as the stage is high. */
const DRAG_DEGREES = 180;
const MAX_TILT = 85;
const ZOOM_FOR_A_WHEEL_PIXEL = 0.001;
/** Some browsers count the wheel in lines. */
const PIXELS_IN_A_LINE = 33;
const MAX_ZOOM = 10;

/** Lets the user drag the camera around what it looks at, and zoom with the wheel or two fingers. */
export class Orbit implements Feature {
  private listeners: AbortController | null = null;
  private grip: { x: number; y: number } | null = null;
  /** The distance between two fingers, or 0. */
  private spread = 0;
  private zoomed = 1;

  constructor(private readonly engine: Engine) {}

  start(): void {
    if (this.listeners) return;
    this.listeners = new AbortController();
    this.zoomed = 1;
    const { canvas } = Scratch.vm.renderer;
    const options = { signal: this.listeners.signal, passive: false };
    canvas.addEventListener(
      "wheel",
      this.engine.guarded((event: WheelEvent) => this.wheel(event)),
      options,
    );
    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"] as const) {
      canvas.addEventListener(
        type,
        this.engine.guarded((event: TouchEvent) => this.pinch(event)),
        options,
      );
    }
  }

  stop(): void {
    this.listeners?.abort();
    this.listeners = this.grip = null;
    this.spread = 0;
    this.engine.scene.camera.held = false;
  }

  projectStarted(): void {
    this.stop();
  }

  projectClosed(): void {
    this.stop();
  }

  beforeStep(): void {
    if (!this.listeners) return;
    const { runtime, scene } = this.engine;
    const { mouse } = runtime.ioDevices;
    const from = this.grip;
    const dragging = mouse.getIsDown() && this.spread === 0;
    const to = (this.grip = dragging ? { x: mouse.getScratchX(), y: mouse.getScratchY() } : null);
    if (!dragging) scene.camera.held = false;
    if (!from || !to || (from.x === to.x && from.y === to.y)) return;
    scene.camera.held = true;
    const camera = this.engine.feature(CameraControl).current();
    const rate = DRAG_DEGREES / runtime.stageHeight;
    const tilt = Math.max(-MAX_TILT, Math.min(MAX_TILT, camera.tilt - (to.y - from.y) * rate));
    camera.orbitTo(camera.heading - (to.x - from.x) * rate, tilt, camera.distance);
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    this.zoom(
      Math.exp(event.deltaY * (event.deltaMode ? PIXELS_IN_A_LINE : 1) * ZOOM_FOR_A_WHEEL_PIXEL),
    );
  }

  private pinch({ targetTouches, type }: TouchEvent): void {
    const [a, b] = Array.from(targetTouches);
    const spread = b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
    // A finger that lands or lifts changes the spread without any pinching.
    if (type === "touchmove" && spread > 0 && this.spread > 0) this.zoom(this.spread / spread);
    this.spread = spread;
  }

  private zoom(factor: number): void {
    const zoomed = Math.max(1 / MAX_ZOOM, Math.min(MAX_ZOOM, this.zoomed * factor));
    const control = this.engine.feature(CameraControl);
    control.set("distance", (control.current().distance * zoomed) / this.zoomed);
    this.zoomed = zoomed;
  }
}
