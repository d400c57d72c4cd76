const UTF8 = new TextDecoder();
const MAX_REMEMBERED = 32;
/** Short ASCII names that were met lately, by a hash of their bytes. */
const recent = Array<string>(1024).fill("");

/** A run of UTF-8 bytes as text. A file repeats a few dozen names thousands of times. */
export function decodeName(bytes: Uint8Array, start: number, end: number): string {
  const length = end - start;
  if (length === 0) return "";
  if (length > MAX_REMEMBERED) return UTF8.decode(bytes.subarray(start, end));
  let hash = 0;
  let bits = 0;
  for (let at = start; at < end; at++) {
    hash = (hash * 31 + bytes[at]) & (recent.length - 1);
    bits |= bytes[at];
  }
  if (bits > 127) return UTF8.decode(bytes.subarray(start, end));
  const known = recent[hash];
  let same = 0;
  while (same < known.length && known.charCodeAt(same) === bytes[start + same]) same++;
  if (same === length && known.length === length) return known;
  return (recent[hash] = UTF8.decode(bytes.subarray(start, end)));
}
