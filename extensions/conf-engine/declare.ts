import type { Wording } from "../../src/core/wording.ts";
import { anyNumber, type Block, blockMaker, type Menu, menuOf } from "../shared/block.ts";
import type { ModelRegistry } from "./model-registry.ts";

export type RegistryBlock = Block<ModelRegistry>;

export const block = blockMaker<ModelRegistry>();

/** The numbers of a model, a mesh and a bone. */
export const MI = anyNumber();
export const MSI = anyNumber();
export const BI = anyNumber();

/** A menu that is saved as a field. Values that only older versions listed reach the block too. */
export const fieldMenu = (id: string, labels: Record<string, Wording>): Menu => ({
  ...menuOf(id, labels),
  acceptsReporters: false,
  open: true,
});

export const HEADINGS = {
  models: { en: "Models", zh: "模型" },
  meshes: { en: "Meshes", zh: "网格" },
  animation: { en: "Animation", zh: "动画" },
};
