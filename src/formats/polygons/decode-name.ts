const UTF8 = new TextDecoder();
/** Up to here, joining characters is quicker than a call to the decoder. */
const SHORT = 12;

/** A run of UTF-8 bytes as text. A file has thousands of these, and most are short and ASCII. */
export function decodeName(bytes: Uint8Array, start: number, end: number): string {
  if (end - start > SHORT) return UTF8.decode(bytes.subarray(start, end));
  let text = "";
  for (let at = start; at < end; at++) {
    if (bytes[at] > 127) return UTF8.decode(bytes.subarray(start, end));
    text += String.fromCharCode(bytes[at]);
  }
  return text;
}
