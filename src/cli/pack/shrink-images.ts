import sharp from "sharp";
import { readImageHeader } from "../../formats/images/image-header.ts";
import type { Draft } from "../../model/draft.ts";
import type { ModelImage } from "../../model/material.ts";
import { failure } from "../problems.ts";
import { texturesOf } from "./prune.ts";

const LOSSY_QUALITY = 90;

async function shrink(image: ModelImage, size: number, isPixelArt: boolean): Promise<ModelImage> {
  const header = readImageHeader(image.bytes);
  if (!header || Math.max(header.width, header.height) <= size) return image;
  try {
    // Renderers ignore colour profiles too.
    const resized = sharp(image.bytes, { ignoreIcc: true, autoOrient: true }).resize(size, size, {
      fit: "inside",
      kernel: isPixelArt ? "nearest" : "lanczos3",
    });
    const encoded =
      header.mimeType === "image/png"
        ? resized.png({ compressionLevel: 9 })
        : resized.toFormat(header.mimeType === "image/webp" ? "webp" : "jpeg", {
            quality: LOSSY_QUALITY,
          });
    return { ...image, bytes: new Uint8Array(await encoded.toBuffer()) };
  } catch {
    throw failure("cannot-shrink", { name: image.name || image.uri || header.mimeType });
  }
}

/** Scales images down to `largest`, or to their own largest size. Others keep their bytes. */
export async function shrinkImages(draft: Draft, largest = Infinity): Promise<Draft> {
  const nearest = draft.materials.flatMap(texturesOf).filter(({ filter }) => filter === "nearest");
  const pixelArt = new Set(nearest.map(({ image }) => image));
  const images: ModelImage[] = [];
  for (const [at, image] of draft.images.entries())
    images.push(
      await shrink(image, Math.min(largest, image.largestSize ?? Infinity), pixelArt.has(at)),
    );
  return { ...draft, images };
}
