// The layout of the `material` uniform, and the names by which shaders read it.
import { TEXTURE_SLOTS } from "../../../model/material.ts";
import {
  PROPERTY_ROWS,
  type PropertyName,
  type PropertyRow,
} from "../../../model/material-properties.ts";

/** Values that depend on the draw call as well as on the material. */
const DRAW_FIELDS = ["discardBelow", "discardSide"] as const;

type Field = PropertyName | (typeof DRAW_FIELDS)[number];

const sizeOf = (row: PropertyRow): number => (row.kind === "rgba" ? 4 : row.kind === "rgb" ? 3 : 1);

/** Where each field starts, in floats. Colours come first, and each starts a vector. */
export const MATERIAL_AT = {} as Record<Field, number>;

const fields = [
  ...PROPERTY_ROWS.map(([name, row]) => ({ name, size: sizeOf(row) })),
  ...DRAW_FIELDS.map((name) => ({ name, size: 1 })),
].sort((a, b) => b.size - a.size);

let used = 0;
for (const { name, size } of fields) {
  MATERIAL_AT[name] = size > 1 ? Math.ceil(used / 4) * 4 : used;
  used = MATERIAL_AT[name] + size;
}

/**
 * Two vectors for each texture slot follow: the rows of its UV transform. Their w are the UV set,
 * and whether an image is bound.
 */
export const SLOTS_AT = Math.ceil(used / 4) * 4;
export const SLOT_SIZE = 8;
export const MATERIAL_SIZE = SLOTS_AT + SLOT_SIZE * TEXTURE_SLOTS.length;

const read = (at: number, size = 1): string =>
  `material[${at >> 2}].${"xyzw".slice(at & 3, (at & 3) + size)}`;

function accessorsOf([name, row]: [PropertyName, PropertyRow]): string[] {
  const value = read(MATERIAL_AT[name], sizeOf(row));
  if (row.kind === "flag") return [`material_${name} (${value} > 0.)`];
  if (row.kind !== "choice") return [`material_${name} ${value}`];
  return row.choices.map((choice, index) => `material_${name}_${choice} (${value} == ${index}.)`);
}

const accessors = [
  ...PROPERTY_ROWS.flatMap(accessorsOf),
  ...DRAW_FIELDS.map((name) => `draw_${name} ${read(MATERIAL_AT[name])}`),
  ...TEXTURE_SLOTS.flatMap((slot, index) => {
    const at = SLOTS_AT + index * SLOT_SIZE;
    return [
      `${slot}_uv slotUv(${read(at, 4)}, ${read(at + 4, 4)})`,
      `${slot}_bound (${read(at + 7)} > 0.)`,
    ];
  }),
];

/**
 * For a fragment shader, after its varyings. A property is `material_roughness`. A flag is a bool,
 * and so is each choice: `material_alphaMode_BLEND`. A slot gives the sampler `normalTexture`, with
 * `normalTexture_uv` and `normalTexture_bound`.
 */
export const MATERIAL = `
uniform vec4 material[${MATERIAL_SIZE / 4}];
uniform sampler2D ${TEXTURE_SLOTS.join(", ")};
${accessors.map((accessor) => `#define ${accessor}`).join("\n")}

vec2 slotUv(vec4 u, vec4 v) {
  vec3 uv = vec3(u.w > 0. ? vUv.zw : vUv.xy, 1);
  return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}
`;
