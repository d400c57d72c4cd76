import type { Size, State, Target } from "../device/state.ts";
import { FREE_UNITS } from "../device/units.ts";

/** A glow is made of the levels between these heights, so it has one shape at any resolution. */
export const FINEST_HEIGHT = 128;
const COARSEST_HEIGHT = 8;
// WebGL2 promises these.
const SAMPLES = 4;
const MAX_WIDTH = 2048;

export interface TextureTarget extends Target {
  readonly texture: WebGLTexture;
}

/** What a picture of one size needs in order to bloom. None of it needs a WebGL extension. */
export class BloomBuffers {
  /** Anti-aliased, with the picture in its first attachment and what glows in its second. */
  readonly scene: Target;
  readonly picture: TextureTarget;
  /** The glow at full size, and then at falling powers of 2. In sRGB, 8 bits are enough for its faint edge. */
  readonly levels: TextureTarget[] = [];
  private readonly renderbuffers: WebGLRenderbuffer[] = [];

  constructor(
    private readonly state: State,
    { width, height }: Size,
  ) {
    const { gl } = state;
    this.scene = { framebuffer: gl.createFramebuffer(), width, height };
    state.bindTarget(this.scene);
    this.attach(gl.COLOR_ATTACHMENT0, gl.RGBA8);
    this.attach(gl.COLOR_ATTACHMENT1, gl.SRGB8_ALPHA8);
    this.attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24);
    gl.drawBuffers([gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1]);
    this.picture = this.createTarget(gl.RGBA8, width, height);
    this.levels.push(this.createTarget(gl.SRGB8_ALPHA8, width, height));
    const nearHalf = Math.max(2 ** Math.round(Math.log2(height / 2)), FINEST_HEIGHT);
    for (let rows = nearHalf; rows >= COARSEST_HEIGHT; rows /= 2) {
      const columns = Math.min(Math.ceil((rows * width) / height), MAX_WIDTH);
      this.levels.push(this.createTarget(gl.SRGB8_ALPHA8, columns, rows));
    }
  }

  /** Copies the scene's two attachments to `picture` and the first of `levels`. */
  resolve(): void {
    const { gl } = this.state;
    const { framebuffer, width, height } = this.scene;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    for (let index = 0; index < 2; index++) {
      gl.readBuffer(gl.COLOR_ATTACHMENT0 + index);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, (index ? this.levels[0] : this.picture).framebuffer);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    }
  }

  dispose(): void {
    const { gl } = this.state;
    gl.deleteFramebuffer(this.scene.framebuffer);
    for (const renderbuffer of this.renderbuffers) gl.deleteRenderbuffer(renderbuffer);
    for (const { framebuffer, texture } of [this.picture, ...this.levels]) {
      gl.deleteFramebuffer(framebuffer);
      gl.deleteTexture(texture);
    }
  }

  private attach(attachment: number, format: number): void {
    const { gl } = this.state;
    const { width, height } = this.scene;
    const renderbuffer = gl.createRenderbuffer();
    this.renderbuffers.push(renderbuffer);
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, SAMPLES, format, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffer);
  }

  private createTarget(format: number, width: number, height: number): TextureTarget {
    const { state } = this;
    const { gl } = state;
    const target = {
      framebuffer: gl.createFramebuffer(),
      texture: gl.createTexture(),
      width,
      height,
    };
    state.editTexture(FREE_UNITS[0], target.texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    state.bindTarget(target);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target.texture, 0);
    return target;
  }
}
