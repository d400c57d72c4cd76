import { decodeBase64 } from "../core/base64.ts";
import { decodeText } from "../core/bytes.ts";
import { failure } from "./problems.ts";

export const isDataUrl = (text: string): boolean => /^data:/i.test(text);

/** The bytes of a data URL, whatever its MIME type. */
export function decodeDataUrl(url: string): Uint8Array {
  const comma = url.indexOf(",");
  if (comma < 0) throw failure("broken-base64");
  const body = url.slice(comma + 1);
  if (!/;\s*base64\s*$/i.test(url.slice(0, comma))) return decodePercents(body);
  const bytes = decodeBase64(body.includes("%") ? decodeText(decodePercents(body)) : body);
  if (!bytes) throw failure("broken-base64");
  return bytes;
}

/** Unlike `decodeURIComponent`, this takes bytes that are not UTF-8, and a lone percent sign. */
function decodePercents(text: string): Uint8Array {
  const bytes = new TextEncoder().encode(text);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const hex = bytes[at] === 0x25 && String.fromCharCode(bytes[at + 1], bytes[at + 2]);
    if (hex && /^[\da-f]{2}$/i.test(hex)) {
      bytes[length++] = parseInt(hex, 16);
      at += 2;
    } else bytes[length++] = bytes[at];
  }
  return bytes.subarray(0, length);
}
