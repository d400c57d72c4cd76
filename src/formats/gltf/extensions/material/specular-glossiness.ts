import { DEFAULT_MATERIAL } from "../../../../model/material.ts";
import type { GltfExtension } from "../extension.ts";

/** The older material model. Its diffuse part is read as a material that is not metal. */
export const specularGlossiness: GltfExtension = {
  name: "KHR_materials_pbrSpecularGlossiness",
  lossy: true,
  materialValues: {
    baseColor: (own) => own.numbers("diffuseFactor", DEFAULT_MATERIAL.baseColor),
    metallic: () => 0,
    roughness(own) {
      // The glossiness texture is not read. Mid-grey stands in, or the model would be a mirror.
      const texel = own.has("specularGlossinessTexture") ? 0.5 : 1;
      return 1 - own.number("glossinessFactor", 1) * texel;
    },
  },
  materialTextures: {
    baseColorTexture: (own) => own.child("diffuseTexture"),
    metallicRoughnessTexture: () => undefined,
  },
};
