import { linearColorOf } from "../core/color.ts";
import { DEFAULT_MATERIAL, type Material } from "./material.ts";

/** What a patch or a block changes in a material. Colours are #rrggbb in sRGB. */
export interface MaterialChange {
  reset?: boolean;
  color?: string;
  opacity?: number;
  metalness?: number;
  roughness?: number;
  glow?: string;
  glowStrength?: number;
  alphaMode?: Material["alphaMode"];
  alphaCutoff?: number;
  doubleSided?: boolean;
  unlit?: boolean;
}

export function changedMaterial(earlier: Material, change: MaterialChange): Material {
  const { name, fileName } = earlier;
  const base = change.reset ? { ...DEFAULT_MATERIAL, metallic: 0, name, fileName } : earlier;
  const linear = (color: string): Material["emissive"] =>
    linearColorOf(parseInt(color.slice(1), 16));
  const [red, green, blue] = change.color ? linear(change.color) : base.baseColor;
  const fades = (change.opacity ?? 1) < 1;
  return {
    ...base,
    baseColor: [red, green, blue, change.opacity ?? base.baseColor[3]],
    metallic: change.metalness ?? base.metallic,
    roughness: change.roughness ?? base.roughness,
    emissive: change.glow ? linear(change.glow) : base.emissive,
    emissiveStrength: change.glowStrength ?? base.emissiveStrength,
    alphaMode: change.alphaMode ?? (fades ? "BLEND" : base.alphaMode),
    alphaCutoff: change.alphaCutoff ?? base.alphaCutoff,
    doubleSided: change.doubleSided ?? base.doubleSided,
    unlit: change.unlit ?? base.unlit,
  };
}
