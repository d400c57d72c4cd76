import { Unzlib, unzlibSync } from "fflate";

/**
 * Deflate packs up to 1,032 bytes into one, and `unzlibSync` works through all of them even when
 * its output is full. So longer input is fed in pieces, and stops at the first that overflows.
 */
const MAX_AT_ONCE = 1 << 18;
const PIECE = 1 << 16;

/** Exactly `length` bytes, at the start of a new buffer. Undefined if the data is not that. */
export function inflate(packed: Uint8Array, length: number): Uint8Array | undefined {
  // The spare byte shows an overflow.
  const out = new Uint8Array(length + 1);
  let written = 0;
  try {
    if (packed.length <= MAX_AT_ONCE) written = unzlibSync(packed, { out }).length;
    else {
      const stream = new Unzlib((piece) => {
        out.set(piece, written);
        written += piece.length;
      });
      for (let at = 0; at < packed.length; at += PIECE) {
        stream.push(packed.subarray(at, at + PIECE), at + PIECE >= packed.length);
      }
    }
  } catch {
    return undefined;
  }
  return written === length ? out.subarray(0, length) : undefined;
}
