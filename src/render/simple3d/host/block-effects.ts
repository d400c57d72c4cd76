import { type BlockArguments, DEFAULT_SETTINGS } from "./host.ts";

const READS_NO_PIXELS = /^(mat|when|stage|canvas(Width|Height)$|(getHqPen|allMeshes|meshInfo)$)/;

export const isDrawing = (opcode: string): boolean => opcode === "drawMesh" || opcode === "clear";

/**
 * Whether a draw from before this block can still be made after it: the block reads no pixels,
 * and changes only what a `StateSnapshot` holds. A block that is not known here may do anything.
 */
export function commutesWithDraws(opcode: string, args: BlockArguments): boolean {
  if (opcode === "setGlobalColor") return args.OPERATION === DEFAULT_SETTINGS[opcode].OPERATION;
  return opcode in DEFAULT_SETTINGS || opcode === "depth" || READS_NO_PIXELS.test(opcode);
}
