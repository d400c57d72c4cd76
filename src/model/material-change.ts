import { linearColorOf } from "../core/color.ts";
import type { Vector3, Vector4 } from "../core/math.ts";
import { DEFAULT_MATERIAL, type Material, type Texture } from "./material.ts";
import {
  type MATERIAL_PROPERTIES,
  type PropertyName,
  type PropertyRow,
  propertyValues,
  type ValueOf,
} from "./material-properties.ts";

type Row = (typeof MATERIAL_PROPERTIES)[PropertyName];

type Edits = {
  [Each in Extract<Row, { edit: string }> as Each["edit"]]?: Each["kind"] extends "rgb" | "rgba"
    ? string
    : ValueOf<Each>;
};
type AlphaEdits = { [Each in Extract<Row, { kind: "rgba" }> as Each["editAlpha"]]?: number };

/** What a patch or a block changes in a material. Colours are #rrggbb in sRGB. */
export interface MaterialChange extends Edits, AlphaEdits {
  /** Starts from a plain white material, with no textures. */
  reset?: boolean;
}

type Value = ValueOf<PropertyRow>;

function changedValue(row: PropertyRow, earlier: Value, change: MaterialChange): Value {
  const edited = change[row.edit as keyof Edits];
  if (row.kind !== "rgb" && row.kind !== "rgba") return edited ?? earlier;
  const rgb = edited
    ? linearColorOf(parseInt((edited as string).slice(1), 16))
    : (earlier as Vector3);
  if (row.kind === "rgb") return rgb;
  const alpha = change[row.editAlpha as keyof AlphaEdits] ?? (earlier as Vector4)[3];
  return [rgb[0], rgb[1], rgb[2], alpha];
}

export function changedMaterial(earlier: Material, change: MaterialChange): Material {
  const { name, fileName } = earlier;
  const changed = change.reset
    ? { ...DEFAULT_MATERIAL, metallic: 0, name, fileName }
    : { ...earlier };
  // An opacity shows only if the material blends. An alpha mode in the change still wins.
  if ((change.opacity ?? 1) < 1) changed.alphaMode = "BLEND";
  // Neither of these kinds of shading has a metalness, so setting one ends them.
  if (change.metalness !== undefined) {
    changed.mtoon = false;
    changed.specularColor = DEFAULT_MATERIAL.specularColor;
    delete changed.specularGlossinessTexture;
  }
  Object.assign(
    changed,
    propertyValues((row, property) => changedValue(row, changed[property], change)),
  );
  if (change.color && changed.mtoon) changed.shadeColor = shadeFor(changed.baseColor, earlier);
  return changed;
}

/** Darkens a new colour as the material's shade colour darkens its present one. */
function shadeFor(color: Vector4, { baseColor, shadeColor }: Material): Vector3 {
  const brightest = Math.max(baseColor[0], baseColor[1], baseColor[2]);
  const overall = brightest > 0 ? Math.max(...shadeColor) / brightest : 1;
  const channel = (at: number): number =>
    color[at] * Math.min(1, baseColor[at] > 0 ? shadeColor[at] / baseColor[at] : overall);
  return [channel(0), channel(1), channel(2)];
}

/** MToon's shaded side gets the picture too, or it would go on showing the old one. */
export const withColorTexture = (material: Material, texture: Texture | undefined): Material => ({
  ...material,
  baseColorTexture: texture,
  ...(material.mtoon && { shadeTexture: texture }),
});
