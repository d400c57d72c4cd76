import { lastError } from "../conf-engine/last-error.ts";
import { matrixBlocks } from "../conf-engine/matrix-blocks.ts";
import type { Palette } from "../shared/block.ts";
import type { BlockContext } from "../shared/block-function.ts";

export const palette: Palette<BlockContext> = {
  id: "matrix",
  name: { en: "Matrix", zh: "矩阵" },
  color: "#5f3dc4",
  sections: [{ blocks: matrixBlocks }, { blocks: [lastError] }],
};
