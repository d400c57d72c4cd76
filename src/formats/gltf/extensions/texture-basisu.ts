import type { GltfExtension } from "./extension.ts";

export const textureBasisu: GltfExtension = {
  name: "KHR_texture_basisu",
  imageSource: "preferred",
};
