/** The width of data textures, in texels: the most that WebGL2 promises. */
export const TABLE_WIDTH = 2048;
export const TEXEL = 4;
export const ROW = TABLE_WIDTH * TEXEL;

// One instance's data, in floats: the world matrix, the tint, the palette, then the morph weights.
export const TINT_AT = 16;
export const PALETTE_AT = 20;

/** What the vertex shader reads about a frame's draws, laid out as the rows of a float texture. */
export class InstanceBuffer {
  floats = new Float32Array(ROW);
  used = 0;

  /** Makes room at the end, in whole texels, and gives where it starts. May replace `floats`. */
  allocate(count: number): number {
    const start = this.used;
    this.used += (count + TEXEL - 1) & -TEXEL;
    if (this.used > this.floats.length) {
      const larger = new Float32Array(ROW * 2 ** Math.ceil(Math.log2(this.used / ROW)));
      larger.set(this.floats);
      this.floats = larger;
    }
    return start;
  }

  /** Gives where the instance's data starts. */
  add(
    world: Float32Array,
    tint: Float32Array,
    palette: Float32Array,
    weights: Float32Array,
  ): number {
    const start = this.allocate(PALETTE_AT + palette.length + weights.length);
    const { floats } = this;
    floats.set(world, start);
    floats.set(tint, start + TINT_AT);
    floats.set(palette, start + PALETTE_AT);
    if (weights.length > 0) floats.set(weights, start + PALETTE_AT + palette.length);
    return start;
  }
}
