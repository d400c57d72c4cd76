import { PointerInput } from "../turbowarp/pointer-input.ts";
import { CameraControl } from "./camera-control.ts";
import type { Engine, Feature } from "./engine.ts";

/** For a drag as long as the stage is high. */
const DRAG_DEGREES = 180;
const MAX_TILT = 85;
const MAX_ZOOM = 10;

/** Lets the user drag the camera around what it looks at, and zoom with the wheel or two fingers. */
export class Orbit implements Feature {
  private input: PointerInput | null = null;
  private zoomed = 1;

  constructor(private readonly engine: Engine) {}

  start(): void {
    if (this.input) return;
    this.zoomed = 1;
    const zoom = this.engine.guarded((factor: number) => this.zoom(factor));
    this.input = new PointerInput(this.engine.runtime, zoom);
  }

  stop(): void {
    this.input?.dispose();
    this.input = null;
    this.engine.scene.camera.held = false;
  }

  projectStarted(): void {
    this.stop();
  }

  projectClosed(): void {
    this.stop();
  }

  beforeStep(): void {
    if (!this.input) return;
    const { runtime, scene } = this.engine;
    this.input.poll();
    const { isDragging, dragX, dragY } = this.input;
    if (!isDragging) scene.camera.held = false;
    if (dragX === 0 && dragY === 0) return;
    scene.camera.held = true;
    const camera = this.engine.feature(CameraControl).current();
    const rate = DRAG_DEGREES / runtime.stageHeight;
    const tilt = Math.max(-MAX_TILT, Math.min(MAX_TILT, camera.tilt - dragY * rate));
    camera.orbitTo(camera.heading - dragX * rate, tilt, camera.distance);
  }

  private zoom(factor: number): void {
    const zoomed = Math.max(1 / MAX_ZOOM, Math.min(MAX_ZOOM, this.zoomed * factor));
    const control = this.engine.feature(CameraControl);
    control.set("distance", (control.current().distance * zoomed) / this.zoomed);
    this.zoomed = zoomed;
  }
}
