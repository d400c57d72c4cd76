import type { GltfExtension } from "./extension.ts";

/** AVIF is not decoded. A texture that has no other image gets a warning that names this one. */
export const textureAvif: GltfExtension = {
  name: "EXT_texture_avif",
  lossy: true,
  imageSource: "fallback",
};
