import type { GltfExtension } from "./extension.ts";

export const nodeVisibility: GltfExtension = {
  name: "KHR_node_visibility",
  hidesNode: (own) => own.json.visible === false,
};
