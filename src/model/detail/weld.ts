/** Numbers for each vertex. */
type Stream = Float32Array | Uint16Array | Uint32Array;

/** For each vertex, the first one that has the same numbers in every stream. */
export function weld(streams: readonly (Stream | undefined)[], vertexCount: number): Uint32Array {
  const present = streams.filter((stream) => stream !== undefined);
  const hashes = new Uint32Array(vertexCount);
  const float = new Float32Array(1);
  const bits = new Uint32Array(float.buffer);
  for (const stream of present) {
    const width = stream.length / vertexCount;
    for (let at = 0; at < stream.length; at++) {
      // Adding zero makes -0 hash as 0.
      float[0] = stream[at] + 0;
      const vertex = Math.floor(at / width);
      const hash = Math.imul(hashes[vertex] ^ bits[0], 0x9e3779b1);
      hashes[vertex] = hash ^ (hash >>> 15);
    }
  }
  const areSame = (a: number, b: number): boolean =>
    present.every((stream) => {
      const width = stream.length / vertexCount;
      for (let at = 0; at < width; at++) {
        if (stream[a * width + at] !== stream[b * width + at]) return false;
      }
      return true;
    });
  const table = new Int32Array(2 * vertexCount + 1).fill(-1);
  return hashes.map((hash, vertex) => {
    let slot = hash % table.length;
    for (; table[slot] >= 0; slot = (slot + 1) % table.length) {
      if (hashes[table[slot]] === hash && areSame(table[slot], vertex)) return table[slot];
    }
    return (table[slot] = vertex);
  });
}
