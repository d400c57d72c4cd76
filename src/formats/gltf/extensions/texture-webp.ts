import type { GltfExtension } from "./extension.ts";

export const textureWebp: GltfExtension = { name: "EXT_texture_webp", imageSource: "preferred" };
