import type { State, Target } from "../device/state.ts";
import { UNIT } from "../device/units.ts";

/** A texture of the depth that the sun sees. */
export class ShadowMap implements Target {
  width = 0;
  height = 0;
  readonly framebuffer: WebGLFramebuffer;
  private readonly texture: WebGLTexture;

  constructor(private readonly state: State) {
    const { gl } = state;
    state.editTexture(UNIT.shadowMap, (this.texture = gl.createTexture()));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.bindFramebuffer(gl.FRAMEBUFFER, (this.framebuffer = gl.createFramebuffer()));
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, this.texture, 0);
  }

  /** A new size loses what it holds. */
  resize(side: number): void {
    if (side === this.width) return;
    const { gl } = this.state;
    const { DEPTH_COMPONENT24: stored, DEPTH_COMPONENT: format } = gl;
    this.width = this.height = side;
    this.state.editTexture(UNIT.shadowMap, this.texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, stored, side, side, 0, format, gl.UNSIGNED_INT, null);
  }

  /** For shaders to read. */
  bind(): void {
    this.state.bindTexture(UNIT.shadowMap, this.texture);
  }

  /** The source wraps around, and starts at a column and row. Leaves no one target bound. */
  copyFrom(source: ShadowMap, column = 0, row = 0): void {
    const { gl } = this.state;
    const side = this.width;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source.framebuffer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.framebuffer);
    for (let part = 0; part < 4; part++) {
      const fromX = part & 1 ? 0 : column;
      const fromY = part & 2 ? 0 : row;
      const toX = part & 1 ? side - column : 0;
      const toY = part & 2 ? side - row : 0;
      const width = part & 1 ? column : side - column;
      const height = part & 2 ? row : side - row;
      if (width === 0 || height === 0) continue;
      // prettier-ignore
      gl.blitFramebuffer(
        fromX, fromY, fromX + width, fromY + height,
        toX, toY, toX + width, toY + height,
        gl.DEPTH_BUFFER_BIT, gl.NEAREST,
      );
    }
  }
}
