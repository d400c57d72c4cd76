import { withoutExif } from "../formats/images/exif.ts";
import { KTX2_MIME_TYPE } from "../formats/images/ktx2-header.ts";
import type { ModelImage } from "../model/material.ts";
import type { ImageChannel } from "../world/queries/cutouts.ts";
import { Ktx2Image } from "./ktx2-image.ts";
import type { Pixels } from "./simple3d/host/host.ts";
import { readPixels } from "./simple3d/host/read-pixels.ts";

const decoded = new WeakMap<ModelImage, ImageBitmap | Ktx2Image>();
const channels = new WeakMap<ModelImage, ImageChannel[]>();

/** Renderers want the file's own values: straight alpha, and no colour profile applied. */
const AS_IN_THE_FILE: ImageBitmapOptions = {
  premultiplyAlpha: "none",
  colorSpaceConversion: "none",
};

/** The decoded picture, or undefined if it could not be decoded. */
export const decodedOf = (image: ModelImage): ImageBitmap | Ktx2Image | undefined =>
  decoded.get(image);

/** The decoded picture as RGBA, in new memory. */
export function pixelsOf(image: ModelImage, gl: WebGLRenderingContext): Pixels | undefined {
  const picture = decoded.get(image);
  return picture instanceof Ktx2Image ? picture.pixels() : picture && readPixels(gl, picture);
}

/** One of red, green, blue and alpha. It is read on first use, and kept with the picture. */
export function channelOf(
  image: ModelImage,
  channel: number,
  gl: WebGLRenderingContext,
): ImageChannel | undefined {
  const known = channels.get(image) ?? [];
  // A lost context would give zeros, and they would be kept.
  const pixels = known[channel] || gl.isContextLost() ? undefined : pixelsOf(image, gl);
  if (pixels) {
    const { width, height, data } = pixels;
    const values = new Uint8Array(width * height);
    for (let at = 0; at < values.length; at++) values[at] = data[at * 4 + channel];
    known[channel] = { width, height, values };
    channels.set(image, known);
  }
  return known[channel];
}

/** Decodes an image once, for the GPU that `gl` is on. Gives false for a broken one. */
export async function decodeImage(image: ModelImage, gl: WebGLRenderingContext): Promise<boolean> {
  if (decoded.has(image)) return true;
  const { bytes, mimeType, largestSize = Infinity } = image;
  // A lost context has no limit to tell.
  const deviceLimit = (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number | null) ?? Infinity;
  const size = Math.min(deviceLimit, largestSize);
  try {
    const source =
      mimeType === KTX2_MIME_TYPE
        ? await Ktx2Image.open(bytes, size, gl.getSupportedExtensions() ?? [])
        : new Blob([withoutExif(bytes) as BlobPart], { type: mimeType });
    if (source instanceof Ktx2Image) decoded.set(image, source);
    else decoded.set(image, await shrink(await createImageBitmap(source, AS_IN_THE_FILE), size));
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
  decoded.get(image)?.close();
  decoded.delete(image);
  channels.delete(image);
}
