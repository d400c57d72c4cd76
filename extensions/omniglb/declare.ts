import { type Block, blockMaker } from "../shared/block.ts";
import type { OmniModelRegistry } from "./omni-model-registry.ts";

export type OmniBlock = Block<OmniModelRegistry>;

export const block = blockMaker<OmniModelRegistry>();

/** Blocks number nodes as the file does. */
export const findNode = (
  registry: OmniModelRegistry,
  modelIndex: number,
  position: number,
): number => registry.node(registry.model(modelIndex).model.nodes.inFileOrder, position);
