import { hasMark, viewOf } from "../../core/bytes.ts";
import { checkLimit } from "../limits.ts";

export interface ImageHeader {
  readonly mimeType: string;
  readonly width: number;
  readonly height: number;
}

export const isKtx2 = (bytes: Uint8Array): boolean => hasMark(bytes, "\xabKTX 20");

/** The real type and size of a PNG, JPEG or WebP. Undefined for anything else. */
export function readImageHeader(bytes: Uint8Array): ImageHeader | undefined {
  const header = readPng(bytes) ?? readJpeg(bytes) ?? readWebp(bytes);
  return header && header.width > 0 && header.height > 0 ? header : undefined;
}

/** The same for an image that is to be a texture: one past the size limit is refused. */
export function readTextureHeader(bytes: Uint8Array): ImageHeader | undefined {
  const header = readImageHeader(bytes);
  if (header) checkLimit("textureSize", Math.max(header.width, header.height));
  return header;
}

function readPng(bytes: Uint8Array): ImageHeader | undefined {
  if (bytes.length < 24 || !hasMark(bytes, "\x89PNG") || !hasMark(bytes, "IHDR", 12)) return;
  const view = viewOf(bytes);
  return { mimeType: "image/png", width: view.getUint32(16), height: view.getUint32(20) };
}

const isFrameMarker = (marker: number): boolean =>
  marker >> 4 === 0xc && marker !== 0xc4 && marker !== 0xc8 && marker !== 0xcc;

function readJpeg(bytes: Uint8Array): ImageHeader | undefined {
  if (!hasMark(bytes, "\xff\xd8\xff")) return;
  const view = viewOf(bytes);
  for (let at = 2; at + 9 <= bytes.length;) {
    const marker = bytes[at + 1];
    // Decoders skip stray bytes and padding between segments.
    if (bytes[at] !== 0xff || marker === 0xff || marker === 0) at++;
    else if (!isFrameMarker(marker)) at += 2 + view.getUint16(at + 2);
    else {
      const [height, width] = [view.getUint16(at + 5), view.getUint16(at + 7)];
      return { mimeType: "image/jpeg", width, height };
    }
  }
}

function readWebp(bytes: Uint8Array): ImageHeader | undefined {
  if (bytes.length < 30 || !hasMark(bytes, "RIFF") || !hasMark(bytes, "WEBPVP8", 8)) return;
  const view = viewOf(bytes);
  const bits = (at: number, count: number, shift = 0): number =>
    (view.getUint32(at, true) >>> shift) & ((1 << count) - 1);
  const sized = (width: number, height: number): ImageHeader => ({
    mimeType: "image/webp",
    width,
    height,
  });
  if (hasMark(bytes, "X", 15)) return sized(bits(24, 24) + 1, bits(26, 24, 8) + 1);
  if (hasMark(bytes, "L", 15)) return sized(bits(21, 14) + 1, bits(21, 14, 14) + 1);
  return sized(bits(26, 14), bits(26, 14, 16));
}
