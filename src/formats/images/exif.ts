import { hasMark, viewOf } from "../../core/bytes.ts";

type Range = readonly [start: number, end: number];

const APP1 = 0xe1;
const START_OF_SCAN = 0xda;

function* jpegExif(bytes: Uint8Array): Generator<Range> {
  const view = viewOf(bytes);
  for (let at = 2; at + 4 <= bytes.length;) {
    const marker = bytes[at + 1];
    // Decoders skip stray bytes and padding between segments.
    if (bytes[at] !== 0xff || marker === 0xff || marker === 0) at++;
    else if (marker === START_OF_SCAN) return;
    else {
      const end = at + 2 + view.getUint16(at + 2);
      if (marker === APP1 && hasMark(bytes, "Exif\0", at + 4)) yield [at, end];
      at = end;
    }
  }
}

function* pngExif(bytes: Uint8Array): Generator<Range> {
  const view = viewOf(bytes);
  for (let at = 8; at + 12 <= bytes.length;) {
    const end = at + 12 + view.getUint32(at);
    if (hasMark(bytes, "eXIf", at + 4)) yield [at, end];
    at = end;
  }
}

/**
 * A JPEG or PNG without its EXIF data. glTF says that the turn in that data is ignored, but browsers
 * apply it whatever `imageOrientation` asks for. The result is one array, because Firefox fails on a
 * `Blob` whose first part is too short to tell its type by.
 */
export function withoutExif(bytes: Uint8Array): Uint8Array {
  const isJpeg = hasMark(bytes, "\xff\xd8");
  if (!isJpeg && !hasMark(bytes, "\x89PNG")) return bytes;
  let kept: Uint8Array | undefined;
  let [from, length] = [0, 0];
  for (const [start, end] of (isJpeg ? jpegExif : pngExif)(bytes)) {
    (kept ??= new Uint8Array(bytes.length)).set(bytes.subarray(from, start), length);
    length += start - from;
    from = end;
  }
  if (!kept) return bytes;
  const rest = bytes.subarray(from);
  kept.set(rest, length);
  return kept.subarray(0, length + rest.length);
}
