import { mat4 } from "gl-matrix";
import { MATRIX } from "../../../core/math.ts";
import { Frustum } from "../../../world/camera/frustum.ts";
import { View } from "../../../world/camera/view.ts";

/** A camera's frustum and winding, computed again only when the camera has changed. */
export class CameraState {
  readonly frustum = new Frustum();
  /** Whether front faces wind clockwise on the screen. */
  mirrored = false;
  /**
   * Has only what sizes on the screen depend on: the distance ahead, and the magnification. A
   * project's own matrices may scale the world, so both are taken from their product.
   */
  readonly lens = new View();
  /** Write to it, then call `update`. */
  readonly viewProjection = new Float32Array(MATRIX);
  // Compared as small whole numbers, which JavaScript engines never have to allocate.
  private readonly bits = new Uint16Array(this.viewProjection.buffer);
  private readonly knownBits = this.bits.slice();

  /** Gives whether it had changed. */
  update(): boolean {
    const { bits, knownBits, viewProjection } = this;
    let at = 0;
    while (at < bits.length && bits[at] === knownBits[at]) at++;
    if (at === bits.length) return false;
    knownBits.set(bits);
    this.frustum.setFrom(viewProjection);
    this.mirrored = mat4.determinant(viewProjection) > 0;
    this.measureLens();
    return true;
  }

  private measureLens(): void {
    const { lens, viewProjection: m } = this;
    const depthScale = Math.hypot(m[3], m[7], m[11]);
    lens.orthographic = depthScale === 0;
    const unit = depthScale || Math.abs(m[15]);
    for (let at = 0; at < MATRIX; at += 4) lens.view[at + 2] = -m[at + 3] / unit;
    lens.projection[5] = Math.hypot(m[1], m[5], m[9]) / unit;
  }
}
