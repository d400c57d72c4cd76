import { mat4 } from "gl-matrix";
import { MATRIX } from "../../../core/math.ts";
import { Frustum } from "../../../world/camera/frustum.ts";

/** A camera's frustum and winding, computed again only when the camera has changed. */
export class CameraState {
  readonly frustum = new Frustum();
  /** Whether front faces wind clockwise on the screen. */
  mirrored = false;
  /** Write to it, then call `update`. */
  readonly viewProjection = new Float32Array(MATRIX);
  // Compared as small whole numbers, which JavaScript engines never have to allocate.
  private readonly bits = new Uint16Array(this.viewProjection.buffer);
  private readonly knownBits = this.bits.slice();

  update(): void {
    const { bits, knownBits, viewProjection } = this;
    let at = 0;
    while (at < bits.length && bits[at] === knownBits[at]) at++;
    if (at === bits.length) return;
    knownBits.set(bits);
    this.frustum.setFrom(viewProjection);
    this.mirrored = mat4.determinant(viewProjection) > 0;
  }
}
