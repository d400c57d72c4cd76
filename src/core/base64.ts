import { fromBase64any } from "@exodus/bytes/base64.js";

export { toBase64 as encodeBase64 } from "@exodus/bytes/base64.js";

function decodeStrictly(text: string): Uint8Array | undefined {
  try {
    return fromBase64any(text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function decodeLoosely(text: string): Uint8Array | undefined {
  const digits = text.replace(/[\s=]+/g, "");
  // The library wants whole groups of four, so a short last one is filled with zeros ("A").
  const missing = -digits.length & 3;
  const bytes = decodeStrictly(digits + "A".repeat(missing));
  return bytes?.subarray(0, bytes.length - missing);
}

/** Takes either alphabet, any white space, and text that stops early. Undefined if not base64. */
export const decodeBase64 = (text: string): Uint8Array | undefined =>
  decodeStrictly(text) ?? decodeLoosely(text);
