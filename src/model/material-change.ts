import { linearColorOf } from "../core/color.ts";
import type { Vector3, Vector4 } from "../core/math.ts";
import { DEFAULT_MATERIAL, type Material } from "./material.ts";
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
  return Object.assign(
    changed,
    propertyValues((row, property) => changedValue(row, changed[property], change)),
  );
}
