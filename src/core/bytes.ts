/** Whether `bytes` has these one-byte characters at `at`. */
export function hasMark(bytes: Uint8Array, mark: string, at = 0): boolean {
  for (let index = 0; index < mark.length; index++) {
    if (bytes[at + index] !== mark.charCodeAt(index)) return false;
  }
  return true;
}

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/**
 * UTF-8, or the UTF-16 that Windows editors save. Our text formats start with a byte order mark or
 * an ASCII character, so the first two bytes settle which it is.
 */
export function decodeText(bytes: Uint8Array, options?: { fatal: boolean }): string {
  const [first, second] = bytes;
  const isUtf16 = first >= 0xfe || first === 0 || second === 0;
  const order = first === 0xfe || first === 0 ? "be" : "le";
  return new TextDecoder(isUtf16 ? `utf-16${order}` : "utf-8", options).decode(bytes);
}

/** The parts one after another, in new memory. */
export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
