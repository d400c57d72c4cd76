const single = new Float32Array(1);
const bits = new Int32Array(single.buffer);

/**
 * Orders points from far to near, and equally far ones by index. Each is one 64-bit key with the
 * depth above the index, because sorting with a comparer allocates for every item.
 */
export class DepthSort {
  private keys = new BigInt64Array(64);
  /** The same memory: each key's index, then its depth. */
  private halves = new Int32Array(this.keys.buffer);

  /** `point` is in the camera's space. Indices count up from 0. */
  set(index: number, point: Float64Array): void {
    if (index === this.keys.length) {
      const larger = new BigInt64Array(index * 2);
      larger.set(this.keys);
      this.keys = larger;
      this.halves = new Int32Array(larger.buffer);
    }
    single[0] = point[2];
    this.halves[index * 2] = index;
    // A negative float's bits grow as it falls, so they are inverted.
    this.halves[index * 2 + 1] = bits[0] ^ ((bits[0] >> 31) >>> 1);
  }

  sort(count: number): void {
    this.keys.subarray(0, count).sort();
  }

  indexAt(rank: number): number {
    return this.halves[rank * 2];
  }
}
