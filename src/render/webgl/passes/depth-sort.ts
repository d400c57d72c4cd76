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
    single[0] = point[2];
    this.setKey(index);
  }

  /** Orders the first `count` of some numbers, from the least. */
  sortAll(values: readonly number[], count: number): void {
    for (let index = 0; index < count; index++) {
      single[0] = values[index];
      this.setKey(index);
    }
    this.sort(count);
  }

  sort(count: number): void {
    this.keys.subarray(0, count).sort();
  }

  indexAt(rank: number): number {
    return this.halves[rank * 2];
  }

  /** From the number in `single`. */
  private setKey(index: number): void {
    if (index === this.keys.length) {
      const larger = new BigInt64Array(index * 2);
      larger.set(this.keys);
      this.keys = larger;
      this.halves = new Int32Array(larger.buffer);
    }
    this.halves[index * 2] = index;
    // A negative float's bits grow as it falls, so they are inverted.
    this.halves[index * 2 + 1] = bits[0] ^ ((bits[0] >> 31) >>> 1);
  }
}
