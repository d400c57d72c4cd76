// WebGL2 promises a shader 16 texture units. This is what each one holds.
import { CORE_SLOTS, TEXTURE_SLOTS, type TextureSlot } from "../../../model/material.ts";
import { MATERIAL_TEXTURES, MTOON, type TextureRow } from "../../../model/material-properties.ts";

/** By the sampler's name in GLSL. The core material slots have the units below these. */
export const UNIT = {
  instances: 5,
  morphs: 6,
  shadowMap: 7,
  lightTable: 8,
  skyLight: 10,
};

/**
 * For what one draw call binds: a material's other slots, or a shader's own `samplers`. Whoever
 * binds a texture here also binds a sampler, or null, as an earlier one would still apply.
 */
export const FREE_UNITS = [11, 12, 13, 14, 15];

/** A shader with more samplers than there are free units reads no maps but the base colour. */
export const SAMPLER_UNITS = [...FREE_UNITS, ...[...CORE_SLOTS.keys()].slice(1)];

const isOfMToon = (slot: TextureSlot): boolean =>
  (MATERIAL_TEXTURES[slot] as TextureRow).gltf.extension === MTOON;

/** MToon has one slot more than there are free units, and it reads no occlusion. */
const EXTENSION_UNITS = [...FREE_UNITS, CORE_SLOTS.indexOf("occlusionTexture")];

/** Each slot's unit. No shader has both MToon's slots and the other extensions', so they share. */
export const SLOT_UNITS = TEXTURE_SLOTS.map((slot, index) => {
  if (index < CORE_SLOTS.length) return index;
  const earlier = TEXTURE_SLOTS.slice(CORE_SLOTS.length, index);
  return EXTENSION_UNITS[earlier.filter((each) => isOfMToon(each) === isOfMToon(slot)).length];
});
