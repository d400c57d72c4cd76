import {
  CORE_SLOTS,
  DEFAULT_TEXTURE,
  hasSpecularGlossiness,
  isMToon,
  type Material,
  needsCentroid,
  TEXTURE_SLOTS,
  transmits,
} from "../../../model/material.ts";
import {
  MATERIAL_TEXTURES,
  MTOON,
  PROPERTY_ROWS,
  SHEEN,
  SPECULAR_GLOSSINESS,
  type TextureRow,
  TRANSMISSION,
} from "../../../model/material-properties.ts";
import type { PosedMaterial } from "../../../world/materials/posed-material.ts";
import { FEATURE } from "../device/programs.ts";
import { CORE_SIZE, MATERIAL_AT, MATERIAL_SIZE, SLOT_AT } from "../shaders/material.ts";

/** A blended surface casts a shadow where it is at least this opaque. */
const SHADOW_CUTOFF = 0.5;
const NO_CUTOFF = -1;

const FEATURE_OF_EXTENSION: Record<string, number> = {
  [MTOON]: FEATURE.MTOON,
  [SHEEN]: FEATURE.SHEEN,
  [SPECULAR_GLOSSINESS]: FEATURE.SPECULAR_GLOSSINESS,
  [TRANSMISSION]: FEATURE.TRANSMISSION,
};
/** The features whose shaders read more than the core of the uniform. */
const SPECIALIZED = Object.values(FEATURE_OF_EXTENSION).reduce((all, each) => all | each);

/** For each texture slot but the base colour, the feature that reads it. */
export const SLOT_FEATURES = Object.values<TextureRow>(MATERIAL_TEXTURES).map(({ gltf }) =>
  gltf.extension ? FEATURE_OF_EXTENSION[gltf.extension] : FEATURE.MAPS,
);

/** How many floats of the uniform a program has. */
export const uniformSizeOf = (features: number): number =>
  features & SPECIALIZED ? MATERIAL_SIZE : CORE_SIZE;

function featuresOf(material: Material): number {
  const centroid = needsCentroid(material) ? FEATURE.CENTROID : 0;
  if (material.unlit) return centroid;
  const hasMaps = CORE_SLOTS.some((slot, index) => index > 0 && material[slot]);
  const core = centroid | (hasMaps ? FEATURE.MAPS : 0);
  if (material.mtoon) return core | FEATURE.MTOON;
  return (
    core |
    (Math.max(...material.sheenColor) > 0 ? FEATURE.SHEEN : 0) |
    (hasSpecularGlossiness(material) ? FEATURE.SPECULAR_GLOSSINESS : 0) |
    (transmits(material) ? FEATURE.TRANSMISSION : 0)
  );
}

function shortcutsRuledOutBy(material: Material): number {
  const { offset, rotation, scale, uvSet } = material.baseColorTexture ?? DEFAULT_TEXTURE;
  const isPlain =
    !material.unlit &&
    material.alphaMode !== "BLEND" &&
    [...material.emissive, ...offset, rotation, uvSet].every((value) => value === 0) &&
    scale.every((value) => value === 1);
  return (isPlain ? 0 : FEATURE.PLAIN) | (material.baseColorTexture ? FEATURE.UNTEXTURED : 0);
}

/** A material in the shader's layout. It is laid out only once, unless clips key it. */
export class MaterialUniforms {
  private static readonly known = new WeakMap<Material, MaterialUniforms>();

  /** What a shader needs to shade it. */
  readonly features: number;
  /** What a shader needs to find only which pixels it covers. */
  readonly coverageFeatures: number;
  /** The shortcuts, of `FEATURE`, that would draw it wrongly. */
  readonly ruledOut: number;
  readonly hasOutline: boolean;
  /** The drawer keeps it here, for a material that clips key. */
  posed: PosedMaterial | undefined;
  private readonly floats = new Float32Array(MATERIAL_SIZE);
  private cutoff = NO_CUTOFF;
  private shadowCutoff = NO_CUTOFF;

  static of(material: Material): MaterialUniforms {
    let uniforms = this.known.get(material);
    if (!uniforms) this.known.set(material, (uniforms = new MaterialUniforms(material)));
    return uniforms;
  }

  private constructor(material: Material) {
    this.features = featuresOf(material);
    this.coverageFeatures =
      this.features &
      (transmits(material)
        ? FEATURE.TRANSMISSION | FEATURE.MAPS
        : material.alphaMode === "OPAQUE"
          ? 0
          : FEATURE.MTOON);
    this.ruledOut = shortcutsRuledOutBy(material);
    this.hasOutline =
      isMToon(material) && material.outlineWidthMode !== "none" && material.outlineWidth > 0;
    this.layOut(material);
  }

  /** Takes a material's values, and keeps the features. It may run for each actor in a frame. */
  layOut(material: Material): void {
    const { floats } = this;
    this.cutoff = material.alphaMode === "MASK" ? material.alphaCutoff : NO_CUTOFF;
    this.shadowCutoff = material.alphaMode === "BLEND" ? SHADOW_CUTOFF : this.cutoff;
    for (let index = 0; index < PROPERTY_ROWS.length; index++) {
      const name = PROPERTY_ROWS[index][0];
      const row = PROPERTY_ROWS[index][1];
      const value = material[name];
      if (typeof value === "object") floats.set(value, MATERIAL_AT[name]);
      else
        floats[MATERIAL_AT[name]] =
          row.kind === "choice" ? row.choices.indexOf(value as string) : Number(value);
    }
    for (let index = 0; index < TEXTURE_SLOTS.length; index++) {
      const { offset, rotation, scale, uvSet } = material[TEXTURE_SLOTS[index]] ?? DEFAULT_TEXTURE;
      const at = SLOT_AT[index];
      const cosine = Math.cos(rotation);
      const sine = Math.sin(rotation);
      floats[at] = cosine * scale[0];
      floats[at + 1] = sine * scale[1];
      floats[at + 2] = offset[0];
      floats[at + 3] = uvSet;
      floats[at + 4] = -sine * scale[0];
      floats[at + 5] = cosine * scale[1];
      floats[at + 6] = offset[1];
    }
  }

  /**
   * The floats for one draw call, valid until the next. `boundSlots` has a bit for each slot with
   * an image. `discardSide` is 1 for the front, -1 for the back, or 0.
   */
  forDraw(boundSlots: number, discardSide: number, forShadow: boolean): Float32Array {
    const { floats } = this;
    floats[MATERIAL_AT.discardBelow] = forShadow ? this.shadowCutoff : this.cutoff;
    floats[MATERIAL_AT.discardSide] = discardSide;
    for (let slot = 0; slot < TEXTURE_SLOTS.length; slot++) {
      floats[SLOT_AT[slot] + 7] = (boundSlots >> slot) & 1;
    }
    return floats;
  }
}
