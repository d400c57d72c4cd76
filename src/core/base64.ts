const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const SKIPPED = 64;
const INVALID = 128;

const SIXES = new Uint8Array(128).fill(INVALID);
for (let six = 0; six < 64; six++) SIXES[ALPHABET.charCodeAt(six)] = six;
SIXES["-".charCodeAt(0)] = 62;
SIXES["_".charCodeAt(0)] = 63;
for (const blank of " \t\n\f\r=") SIXES[blank.charCodeAt(0)] = SKIPPED;

function sixAt(text: string, at: number): number {
  const code = text.charCodeAt(at);
  return code < 128 ? SIXES[code] : INVALID;
}

const NativeBytes = Uint8Array as { fromBase64?(text: string): Uint8Array };

/** Takes either alphabet, any white space, and text that stops early. Undefined if not base64. */
export function decodeBase64(text: string): Uint8Array | undefined {
  try {
    if (NativeBytes.fromBase64) return NativeBytes.fromBase64(text);
  } catch {
    // The browser's own decoder is faster, but stricter.
  }
  const bytes = new Uint8Array(Math.ceil(text.length * 0.75));
  let length = 0;
  let bits = 0;
  let bitCount = 0;
  for (let at = 0; at < text.length; at++) {
    // Whole groups of four, which nearly all are, go three bytes at a time.
    for (; bitCount === 0 && at + 4 < text.length; at += 4) {
      const a = sixAt(text, at);
      const b = sixAt(text, at + 1);
      const c = sixAt(text, at + 2);
      const d = sixAt(text, at + 3);
      if ((a | b | c | d) >= SKIPPED) break;
      bytes[length++] = (a << 2) | (b >> 4);
      bytes[length++] = (b << 4) | (c >> 2);
      bytes[length++] = (c << 6) | d;
    }
    const six = sixAt(text, at);
    if (six >= SKIPPED) {
      if (six === SKIPPED || /\s/.test(text[at])) continue;
      return undefined;
    }
    bits = (bits << 6) | six;
    bitCount += 6;
    if (bitCount >= 8) bytes[length++] = bits >> (bitCount -= 8);
  }
  return bytes.subarray(0, length);
}

export function encodeBase64(bytes: Uint8Array): string {
  const native = (bytes as { toBase64?(): string }).toBase64?.();
  if (native !== undefined) return native;
  // A multiple of three, so that only the last piece is padded.
  const step = 3 * 8192;
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += step) {
    pieces.push(btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + step))));
  }
  return pieces.join("");
}
