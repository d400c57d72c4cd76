import type { GltfExtension } from "./extension.ts";

/** It needs no hook: accessors of every component type are read as floats anyway. */
export const meshQuantization: GltfExtension = { name: "KHR_mesh_quantization" };
