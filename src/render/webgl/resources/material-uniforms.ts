import { DEFAULT_TEXTURE, type Material, TEXTURE_SLOTS } from "../../../model/material.ts";
import { MATERIAL_VECTORS } from "../shaders/surface.ts";

/** A blended surface casts a shadow where it is at least this opaque. */
const SHADOW_CUTOFF = 0.5;

const numbers = new Float32Array(MATERIAL_VECTORS * 4);

export const hasMaps = (material: Material): boolean =>
  !material.unlit &&
  !!(
    material.metallicRoughnessTexture ??
    material.normalTexture ??
    material.occlusionTexture ??
    material.emissiveTexture
  );

/**
 * Lays a material out as `MATERIAL_VECTORS` describes, in an array that the next call reuses.
 * `boundSlots` has a bit for each slot with a picture. `hiddenSide` is 1 for the front, -1 for
 * the back, or 0.
 */
export function materialUniforms(
  material: Material,
  boundSlots: number,
  hiddenSide: number,
  forShadow: boolean,
): Float32Array {
  const { alphaMode } = material;
  numbers.set(material.baseColor);
  for (let channel = 0; channel < 3; channel++) {
    numbers[4 + channel] = material.emissive[channel] * material.emissiveStrength;
  }
  const blends = alphaMode === "BLEND";
  numbers[7] =
    alphaMode === "MASK" ? material.alphaCutoff : blends && forShadow ? SHADOW_CUTOFF : -1;
  numbers[8] = material.metallic;
  numbers[9] = material.roughness;
  numbers[10] = material.normalScale;
  numbers[11] = material.occlusionStrength;
  numbers[12] = Number(blends);
  numbers[13] = Number(material.unlit);
  numbers[14] = hiddenSide;
  for (let slot = 0, at = 16; slot < TEXTURE_SLOTS.length; slot++, at += 8) {
    const { offset, rotation, scale, uvSet } = material[TEXTURE_SLOTS[slot]] ?? DEFAULT_TEXTURE;
    const cosine = Math.cos(rotation);
    const sine = Math.sin(rotation);
    numbers[at] = cosine * scale[0];
    numbers[at + 1] = sine * scale[1];
    numbers[at + 2] = offset[0];
    numbers[at + 3] = uvSet;
    numbers[at + 4] = -sine * scale[0];
    numbers[at + 5] = cosine * scale[1];
    numbers[at + 6] = offset[1];
    numbers[at + 7] = (boundSlots >> slot) & 1;
  }
  return numbers;
}
