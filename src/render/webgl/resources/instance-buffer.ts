/** The width of data textures, in texels: the most that WebGL2 promises. */
export const TABLE_WIDTH = 2048;
export const TEXEL = 4;
export const ROW = TABLE_WIDTH * TEXEL;

// One draw's record, in numbers: the world matrix, the tint, the palette, then the morph weights.
export const TINT_AT = 16;
export const PALETTE_AT = 20;

/** What the vertex shader reads about a frame's draws, laid out as the rows of a float texture. */
export class InstanceBuffer {
  numbers = new Float32Array(ROW);
  used = 0;

  /** Makes room at the end, in whole texels, and gives where it starts. May replace `numbers`. */
  take(count: number): number {
    const start = this.used;
    this.used += (count + TEXEL - 1) & -TEXEL;
    if (this.used > this.numbers.length) {
      const larger = new Float32Array(ROW * 2 ** Math.ceil(Math.log2(this.used / ROW)));
      larger.set(this.numbers);
      this.numbers = larger;
    }
    return start;
  }

  /** Gives where the record starts. */
  add(
    world: Float32Array,
    tint: Float32Array,
    palette: Float32Array,
    weights: Float32Array,
  ): number {
    const start = this.take(PALETTE_AT + palette.length + weights.length);
    const { numbers } = this;
    numbers.set(world, start);
    numbers.set(tint, start + TINT_AT);
    numbers.set(palette, start + PALETTE_AT);
    if (weights.length > 0) numbers.set(weights, start + PALETTE_AT + palette.length);
    return start;
  }
}
