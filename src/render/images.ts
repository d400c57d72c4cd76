import type { ModelImage } from "../model/material.ts";

const bitmaps = new WeakMap<ModelImage, ImageBitmap>();

/** Renderers want the file's own values: straight alpha, and no colour profile applied. */
const AS_IN_THE_FILE: ImageBitmapOptions = {
  premultiplyAlpha: "none",
  colorSpaceConversion: "none",
};

/** The decoded picture, or undefined if it could not be decoded. */
export const bitmapOf = (image: ModelImage): ImageBitmap | undefined => bitmaps.get(image);

/** Decodes an image once, no larger than `deviceLimit` on a side. Gives false for a broken one. */
export async function decodeImage(image: ModelImage, deviceLimit: number): Promise<boolean> {
  if (bitmaps.has(image)) return true;
  try {
    const blob = new Blob([image.bytes as BlobPart], { type: image.mimeType });
    const whole = await createImageBitmap(blob, AS_IN_THE_FILE);
    bitmaps.set(image, await shrink(whole, Math.min(deviceLimit, image.largestSize ?? Infinity)));
    return true;
  } catch {
    return false;
  }
}

/**
 * In Firefox, any better `resizeQuality` ruins a picture with straight alpha. The low one mixes only
 * neighbouring pixels, so it is never asked for less than half the size at once.
 */
async function shrink(bitmap: ImageBitmap, largestSize: number): Promise<ImageBitmap> {
  const { width, height } = bitmap;
  const longest = Math.max(width, height);
  for (let size = longest; size > largestSize;) {
    size = Math.max(largestSize, Math.ceil(size / 2));
    const smaller = await createImageBitmap(bitmap, {
      ...AS_IN_THE_FILE,
      resizeWidth: Math.max(1, Math.round((width * size) / longest)),
      resizeHeight: Math.max(1, Math.round((height * size) / longest)),
      resizeQuality: "low",
    });
    bitmap.close();
    bitmap = smaller;
  }
  return bitmap;
}

/** Frees the decoded picture at once, where the garbage collector would be in no hurry. */
export function forgetImage(image: ModelImage): void {
  bitmaps.get(image)?.close();
  bitmaps.delete(image);
}
