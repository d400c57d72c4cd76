import { DrawCounts } from "../../pacing/draw-counts.ts";
import type { BlockArguments, BlockFunction, Simple3DHost } from "./host.ts";

/** The names of the two private lists, for a block's arguments. */
export const LIST = "first";
export const SECOND_LIST = "second";

/**
 * Matrices that Simple3D keeps instead of copying: it copies a list by `slice` and `map`. Were it
 * to copy another way, this is still an array of numbers.
 */
export class SharedMatrices extends Float32Array {
  override slice(): Float32Array<ArrayBuffer> {
    return this;
  }

  override map(): Float32Array<ArrayBuffer> {
    return this;
  }
}

const NO_ITEMS: ArrayLike<number> = [];
const NO_ARGUMENTS = {};

/** Runs Simple3D's blocks for a sprite that does not exist, whose lists are our arrays. */
export class Blocks {
  readonly counts = new DrawCounts();
  private readonly functions = new Map<string, BlockFunction>();
  private readonly first = { value: NO_ITEMS };
  private readonly second = { value: NO_ITEMS };
  private readonly util = {
    target: {
      lookupVariableByNameAndType: (name: string) => (name === LIST ? this.first : this.second),
    },
  };

  constructor(private readonly host: Simple3DHost) {}

  run(
    opcode: string,
    args: BlockArguments = NO_ARGUMENTS,
    list = NO_ITEMS,
    secondList = NO_ITEMS,
  ): unknown {
    let block = this.functions.get(opcode);
    if (!block) this.functions.set(opcode, (block = this.host.block(opcode)));
    this.first.value = list;
    this.second.value = secondList;
    return block(args, this.util);
  }
}
