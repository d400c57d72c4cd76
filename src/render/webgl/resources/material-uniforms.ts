import { DEFAULT_TEXTURE, type Material, TEXTURE_SLOTS } from "../../../model/material.ts";
import { PROPERTY_ROWS } from "../../../model/material-properties.ts";
import { MATERIAL_AT, MATERIAL_SIZE, SLOT_SIZE, SLOTS_AT } from "../shaders/material.ts";

/** A blended surface casts a shadow where it is at least this opaque. */
const SHADOW_CUTOFF = 0.5;
const NO_CUTOFF = -1;

/** A material in the shader's layout. Materials never change, so each is laid out only once. */
export class MaterialUniforms {
  private static readonly known = new WeakMap<Material, MaterialUniforms>();

  /** Whether shading needs a texture besides the base colour. */
  readonly hasMaps: boolean;
  private readonly floats = new Float32Array(MATERIAL_SIZE);
  private readonly cutoff: number;
  private readonly shadowCutoff: number;

  static of(material: Material): MaterialUniforms {
    let uniforms = this.known.get(material);
    if (!uniforms) this.known.set(material, (uniforms = new MaterialUniforms(material)));
    return uniforms;
  }

  private constructor(material: Material) {
    const { floats } = this;
    this.hasMaps =
      !material.unlit && TEXTURE_SLOTS.some((slot, index) => index > 0 && material[slot]);
    this.cutoff = material.alphaMode === "MASK" ? material.alphaCutoff : NO_CUTOFF;
    this.shadowCutoff = material.alphaMode === "BLEND" ? SHADOW_CUTOFF : this.cutoff;
    for (const [name, row] of PROPERTY_ROWS) {
      const value = material[name];
      if (typeof value === "object") floats.set(value, MATERIAL_AT[name]);
      else
        floats[MATERIAL_AT[name]] =
          row.kind === "choice" ? row.choices.indexOf(value as string) : Number(value);
    }
    TEXTURE_SLOTS.forEach((slot, index) => {
      const { offset, rotation, scale, uvSet } = material[slot] ?? DEFAULT_TEXTURE;
      const at = SLOTS_AT + index * SLOT_SIZE;
      const cosine = Math.cos(rotation);
      const sine = Math.sin(rotation);
      floats.set([cosine * scale[0], sine * scale[1], offset[0], uvSet], at);
      floats.set([-sine * scale[0], cosine * scale[1], offset[1]], at + 4);
    });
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
      floats[SLOTS_AT + slot * SLOT_SIZE + 7] = (boundSlots >> slot) & 1;
    }
    return floats;
  }
}
