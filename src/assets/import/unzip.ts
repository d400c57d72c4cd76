import { strFromU8, Unzip, UnzipInflate } from "fflate";
import { Failure } from "../../core/problem.ts";
import { findByEnding } from "../../formats/file-type.ts";
import { REFUSED_FORMATS } from "../../formats/refused-formats.ts";
import { failure } from "../problems.ts";
import { MAX_STORED_BYTES } from "../store/store.ts";

/** Deflate grows at most a thousandfold, so a bomb is noticed within 16 MB. */
const PIECE = 16_384;
/** An entry counts as this many bytes, so that there cannot be millions of empty ones. */
const ENTRY_COST = 10_000;
/** Folders, and the large files in asset packs that are neither models nor images. */
const OF_NO_USE = /\/$|\.(blend\d|unitypackage|psd|mp4)$/i;

/** Windows in Chinese writes names in GBK, and macOS in UTF-8, without saying so. */
const decodeZipName = (name: Uint8Array): string =>
  ["utf-8", "gbk"]
    .map((encoding) => new TextDecoder(encoding).decode(name))
    .find((text) => !text.includes("\ufffd")) ?? strFromU8(name, true);

export const isZip = (path: string): boolean => /\.zip$/i.test(path);

/**
 * A zip's files by path. It counts what really comes out, whatever sizes the zip declares. A file
 * in a format that Rig3D refuses is left packed, and is listed as empty.
 */
export async function unzip(
  name: string,
  zip: Uint8Array,
  progress: (share: number) => void | Promise<void>,
  limit = MAX_STORED_BYTES,
  room = { left: limit },
): Promise<Map<string, Blob>> {
  const files = new Map<string, Blob>();
  const roomBefore = room.left;
  let unfinished = 0;
  const spend = (bytes: number): void => {
    if ((room.left -= bytes) < 0) throw failure("zip-too-large", { name, limit: limit / 1e6 });
  };
  const reader = new Unzip((entry) => {
    spend(ENTRY_COST);
    if (OF_NO_USE.test(entry.name)) return;
    if (!isZip(entry.name) && findByEnding(REFUSED_FORMATS, entry.name))
      return void files.set(entry.name, new Blob());
    const pieces: BlobPart[] = [];
    unfinished++;
    entry.ondata = (error, piece, isLast) => {
      if (error) throw error;
      spend(piece.length);
      pieces.push(piece as BlobPart);
      if (!isLast) return;
      unfinished--;
      files.set(entry.name, new Blob(pieces));
    };
    entry.start();
  });
  reader.filenameDecoder = decodeZipName;
  reader.register(UnzipInflate);
  try {
    for (let at = 0; at < zip.length; at += PIECE) {
      reader.push(zip.subarray(at, at + PIECE), at + PIECE >= zip.length);
      await progress(at / zip.length);
    }
  } catch (error) {
    throw error instanceof Failure ? error : failure("zip-damaged", { name });
  }
  if (room.left === roomBefore || unfinished > 0) throw failure("zip-damaged", { name });
  return new Map([...files].map(([path, file]) => [path.replace(/\\/g, "/"), file]));
}
