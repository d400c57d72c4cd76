import type { GltfExtension } from "./extension.ts";

/** KTX2 is not decoded. A texture that has no other image gets a warning that names this one. */
export const textureBasisu: GltfExtension = {
  name: "KHR_texture_basisu",
  lossy: true,
  imageSource: "fallback",
};
