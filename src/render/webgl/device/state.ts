import { DrawCounts } from "../../pacing/draw-counts.ts";

export const NO_FACE = 0;

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Something to draw into. The canvas has no framebuffer. */
export interface Target extends Size {
  readonly framebuffer: WebGLFramebuffer | null;
}

/** Sets WebGL's state, leaving out each call that would change nothing. */
export class State {
  readonly counts = new DrawCounts();
  private readonly textures: (WebGLTexture | null)[] = [];
  private readonly samplers: (WebGLSampler | null)[] = [];
  private unit = 0;
  private vertexArray: WebGLVertexArrayObject | null = null;
  private culled = NO_FACE;
  private blends = false;
  private writesDepth = true;
  private nearest = 0;
  private farthest = 1;

  constructor(readonly gl: WebGL2RenderingContext) {}

  bindTexture(unit: number, texture: WebGLTexture | null): void {
    if (this.textures[unit] !== texture) this.editTexture(unit, texture);
  }

  /** Binds a texture so that the next texture calls apply to it. */
  editTexture(unit: number, texture: WebGLTexture | null): void {
    const { gl } = this;
    if (this.unit !== unit) gl.activeTexture(gl.TEXTURE0 + (this.unit = unit));
    if (this.textures[unit] !== texture)
      gl.bindTexture(gl.TEXTURE_2D, (this.textures[unit] = texture));
  }

  bindSampler(unit: number, sampler: WebGLSampler | null): void {
    if (this.samplers[unit] !== sampler) this.gl.bindSampler(unit, (this.samplers[unit] = sampler));
  }

  bindVertexArray(vertexArray: WebGLVertexArrayObject | null): void {
    if (this.vertexArray !== vertexArray) this.gl.bindVertexArray((this.vertexArray = vertexArray));
  }

  bindTarget({ framebuffer, width, height }: Target): void {
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, framebuffer);
    this.gl.viewport(0, 0, width, height);
  }

  /** Draws one triangle, for a vertex shader that spreads it over the whole target. */
  coverTarget(): void {
    this.bindVertexArray(null);
    this.cull(NO_FACE);
    this.writeDepth(false);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
    this.counts.addCall();
  }

  /** `face` is FRONT, BACK or `NO_FACE`. */
  cull(face: number): void {
    if (this.culled === face) return;
    if (face === NO_FACE || this.culled === NO_FACE)
      this.setEnabled(this.gl.CULL_FACE, face !== NO_FACE);
    if (face !== NO_FACE) this.gl.cullFace(face);
    this.culled = face;
  }

  blend(on: boolean): void {
    if (this.blends !== on) this.setEnabled(this.gl.BLEND, (this.blends = on));
  }

  writeDepth(on: boolean): void {
    if (this.writesDepth !== on) this.gl.depthMask((this.writesDepth = on));
  }

  depthRange(nearest: number, farthest: number): void {
    if (this.nearest !== nearest || this.farthest !== farthest)
      this.gl.depthRange((this.nearest = nearest), (this.farthest = farthest));
  }

  setEnabled(capability: number, on: boolean): void {
    if (on) this.gl.enable(capability);
    else this.gl.disable(capability);
  }
}
