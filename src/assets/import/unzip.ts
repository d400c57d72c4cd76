import { strFromU8, strToU8, Unzip, UnzipInflate } from "fflate";
import { Failure } from "../../core/problem.ts";
import { failure } from "../problems.ts";
import { MAX_STORED_BYTES } from "../store/store.ts";

/** Deflate grows at most a thousandfold, so a bomb is noticed within 16 MB. */
const PIECE = 16_384;
/** An entry counts as this many bytes, so that there cannot be millions of empty ones. */
const ENTRY_COST = 10_000;
/** What asset packs hold besides the files that can be loaded. It stays packed. */
const OF_NO_USE = /\/$|\.(fbx|blend\d?|obj|mtl|dae|unitypackage|psd|mp4|zip)$/i;

/** Windows in Chinese writes names in GBK, and macOS in UTF-8, without saying so. */
function nameDecoder(zip: Uint8Array): (name: string) => string {
  let directory: string | undefined;
  return (name) => {
    if (!/[\x80-\xff]/.test(name)) return name;
    // A name that was declared as UTF-8 has been decoded, and no longer equals its bytes.
    directory ??= strFromU8(zip.subarray(-4_000_000), true);
    if (!directory.includes(name)) return name;
    for (const encoding of ["utf-8", "gbk"]) {
      try {
        return new TextDecoder(encoding, { fatal: true }).decode(strToU8(name, true));
      } catch {
        // Then it is the next one.
      }
    }
    return name;
  };
}

/** A zip's files by path. It counts what really comes out, whatever sizes the zip declares. */
export async function unzip(
  name: string,
  zip: Uint8Array,
  progress: (share: number) => void | Promise<void>,
  limit = MAX_STORED_BYTES,
): Promise<Map<string, Blob>> {
  const files = new Map<string, Blob>();
  const decodeName = nameDecoder(zip);
  let unpacked = 0;
  let unfinished = 0;
  const spend = (bytes: number): void => {
    if ((unpacked += bytes) > limit) throw failure("zip-too-large", { name, limit: limit / 1e6 });
  };
  const reader = new Unzip((entry) => {
    spend(ENTRY_COST);
    if (OF_NO_USE.test(entry.name)) return;
    const pieces: BlobPart[] = [];
    unfinished++;
    entry.ondata = (error, piece, isLast) => {
      if (error) throw error;
      spend(piece.length);
      pieces.push(piece as BlobPart);
      if (!isLast) return;
      unfinished--;
      files.set(decodeName(entry.name).replace(/\\/g, "/"), new Blob(pieces));
    };
    entry.start();
  });
  reader.register(UnzipInflate);
  try {
    for (let at = 0; at < zip.length; at += PIECE) {
      reader.push(zip.subarray(at, at + PIECE), at + PIECE >= zip.length);
      await progress(at / zip.length);
    }
  } catch (error) {
    throw error instanceof Failure ? error : failure("zip-damaged", { name });
  }
  if (unpacked === 0 || unfinished > 0) throw failure("zip-damaged", { name });
  return files;
}
