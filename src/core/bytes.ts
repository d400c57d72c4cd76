/** Whether `bytes` has these one-byte characters at `at`. */
export function hasMark(bytes: Uint8Array, mark: string, at = 0): boolean {
  for (let index = 0; index < mark.length; index++) {
    if (bytes[at + index] !== mark.charCodeAt(index)) return false;
  }
  return true;
}

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** UTF-8, or the UTF-16 that Windows editors save, with or without a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  let encoding = "utf-8";
  if (hasMark(bytes, "\xff\xfe") || (bytes[0] > 0 && bytes[1] === 0)) encoding = "utf-16le";
  if (hasMark(bytes, "\xfe\xff") || (bytes[0] === 0 && bytes[1] > 0)) encoding = "utf-16be";
  return new TextDecoder(encoding).decode(bytes);
}
