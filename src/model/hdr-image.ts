/**
 * A picture in linear light, which may be brighter than white. Rows run from the top. Each texel is
 * packed as a GPU's RGB9_E5: three mantissas of 9 bits, and their shared exponent.
 */
export interface HdrImage {
  readonly width: number;
  readonly height: number;
  readonly texels: Uint32Array;
}

const MAX_MANTISSA = 511;
const MAX_EXPONENT = 31;
/** What a mantissa of 1 is worth, by exponent. */
const STEPS = Array.from({ length: MAX_EXPONENT + 1 }, (_, exponent) => 2 ** (exponent - 24));

/** Light that is too bright to hold is dimmed, and keeps its hue. */
export function packLight(red: number, green: number, blue: number): number {
  const peak = Math.max(red, green, blue);
  // 15 is the exponent of light from 0.5 to 1, where the search is shortest for most skies.
  let exponent = 15;
  while (exponent > 0 && peak <= MAX_MANTISSA * STEPS[exponent - 1]) exponent--;
  while (exponent < MAX_EXPONENT && peak > MAX_MANTISSA * STEPS[exponent]) exponent++;
  const scale = 1 / Math.max(STEPS[exponent], peak / MAX_MANTISSA);
  return (
    (red * scale + 0.5) |
    ((green * scale + 0.5) << 9) |
    ((blue * scale + 0.5) << 18) |
    (exponent << 27)
  );
}

export const unpackLight = (texel: number, channel: number): number =>
  ((texel >> (9 * channel)) & MAX_MANTISSA) * STEPS[texel >>> 27];

/** Halves the picture until neither side is longer than `size`. */
export function shrunkTo(image: HdrImage, size: number): HdrImage {
  if (Math.max(image.width, image.height) <= size) return image;
  const width = Math.ceil(image.width / 2);
  const height = Math.ceil(image.height / 2);
  const texels = new Uint32Array(width * height);
  const sum = new Float64Array(3);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      sum.fill(0);
      for (let corner = 0; corner < 4; corner++) {
        const row = Math.min(2 * y + (corner >> 1), image.height - 1);
        const column = Math.min(2 * x + (corner & 1), image.width - 1);
        const texel = image.texels[row * image.width + column];
        for (let channel = 0; channel < 3; channel++) sum[channel] += unpackLight(texel, channel);
      }
      texels[y * width + x] = packLight(sum[0] / 4, sum[1] / 4, sum[2] / 4);
    }
  }
  return shrunkTo({ width, height, texels }, size);
}
