const PAGE = 65536;
/** Fixed, because growing would detach every view. Untouched pages cost no real memory. */
const SIZE = 32 * 2 ** 20;
/** The start of the memory is where contexts pose. */
export const SCRATCH_SIZE = 2 * 2 ** 20;
export const MAX_BLOCK_SIZE = (SIZE - SCRATCH_SIZE) / 4;

/** The exports of kernels.as.ts. */
export interface Kernels {
  sample(
    pose: number,
    poseLength: number,
    table: number,
    slotCount: number,
    rotationCount: number,
    row: number,
    fraction: number,
  ): void;
  blend(pose: number, other: number, firstNode: number, endNode: number, weight: number): void;
  localToModel(
    matrices: number,
    pose: number,
    parents: number,
    firstNode: number,
    endNode: number,
  ): void;
  skin(palette: number, matrices: number, nodes: number, inverseBinds: number, count: number): void;
}

export const paddedSize = (array: ArrayBufferView): number => Math.ceil(array.byteLength / 16) * 16;

/** Read-only arrays that the kernels need, laid end to end. */
export class ArenaBlock {
  address = 0;
  generation = -1;
  readonly size: number;

  constructor(readonly arrays: readonly ArrayBufferView[]) {
    this.size = arrays.reduce((sum, array) => sum + paddedSize(array), 0);
  }
}

/**
 * The kernels and their memory. It holds only copies, so nothing is ever freed: when it is full it
 * starts again, and what is still in use is copied back when it is next needed.
 */
export class Arena {
  readonly kernels: Kernels;
  readonly buffer: ArrayBuffer;
  private next = SCRATCH_SIZE;
  private generation = 0;

  /** Throws where WebAssembly or its SIMD is missing or forbidden. */
  constructor(code: BufferSource) {
    const memory = new WebAssembly.Memory({ initial: SIZE / PAGE, maximum: SIZE / PAGE });
    const instance = new WebAssembly.Instance(new WebAssembly.Module(code), { env: { memory } });
    this.kernels = instance.exports as unknown as Kernels;
    this.buffer = memory.buffer;
  }

  /** Good until the next call. */
  addressOf(copy: ArenaBlock): number {
    if (copy.generation !== this.generation) this.place(copy);
    return copy.address;
  }

  private place(copy: ArenaBlock): void {
    if (this.next + copy.size > SIZE) {
      this.generation++;
      this.next = SCRATCH_SIZE;
    }
    copy.address = this.next;
    copy.generation = this.generation;
    for (const array of copy.arrays) {
      const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
      new Uint8Array(this.buffer).set(bytes, this.next);
      this.next += paddedSize(array);
    }
  }
}
