import type { GltfExtension } from "../extension.ts";

export const textureTransform: GltfExtension = {
  name: "KHR_texture_transform",
  changeTexture: (own, texture) => ({
    ...texture,
    uvSet: own.whole("texCoord", texture.uvSet),
    offset: own.numbers("offset", texture.offset),
    rotation: own.number("rotation", texture.rotation),
    scale: own.numbers("scale", texture.scale),
  }),
};
