/** A crafted file could repeat a picture's ends all over, so the search gives up after these. */
const MAX_NEAR_MISSES = 8;
const END_BYTES = 8;

export function sameBytes(first: Uint8Array, second: Uint8Array): boolean {
  if (first.length !== second.length) return false;
  if (first.buffer === second.buffer && first.byteOffset === second.byteOffset) return true;
  const [one, other] = [first, second].map(
    (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
  );
  let at = 0;
  for (; at + 4 <= first.length; at += 4) if (one.getInt32(at) !== other.getInt32(at)) return false;
  for (; at < first.length; at++) if (first[at] !== second[at]) return false;
  return true;
}

/** Where `part` lies in `whole`, or -1. */
function find(whole: Uint8Array, part: Uint8Array): number {
  const starts = whole.subarray(0, Math.max(0, whole.length - part.length + 1));
  const last = part.length - 1;
  let nearMisses = 0;
  for (let at = -1; nearMisses < MAX_NEAR_MISSES && (at = starts.indexOf(part[0], at + 1)) >= 0;) {
    let same = 0;
    while (
      same < END_BYTES &&
      whole[at + same] === part[same] &&
      whole[at + last - same] === part[last - same]
    )
      same++;
    if (same < END_BYTES) continue;
    if (sameBytes(whole.subarray(at, at + part.length), part)) return at;
    nearMisses++;
  }
  return -1;
}

/** A file's bytes in parts, some of which are held by others too. */
export class SplitBytes {
  private constructor(private readonly parts: readonly Uint8Array[]) {}

  /** Copies only what lies around the `shared` runs of bytes. Undefined if it has none of them. */
  static around(whole: Uint8Array, shared: readonly Uint8Array[]): SplitBytes | undefined {
    const found = shared
      .map((part) => ({ part, at: find(whole, part) }))
      .sort((one, other) => one.at - other.at);
    const parts: Uint8Array[] = [];
    let from = 0;
    for (const { part, at } of found) {
      if (at < from) continue;
      parts.push(new Uint8Array(whole.subarray(from, at)), part);
      from = at + part.length;
    }
    if (parts.length === 0) return undefined;
    return new SplitBytes([...parts, new Uint8Array(whole.subarray(from))]);
  }

  equals(bytes: Uint8Array): boolean {
    if (this.parts.reduce((sum, { length }) => sum + length, 0) !== bytes.length) return false;
    let at = 0;
    return this.parts.every((part) => sameBytes(part, bytes.subarray(at, (at += part.length))));
  }
}
