// The layout of the `material` uniform, and the names by which shaders read it.
import { TEXTURE_SLOTS } from "../../../model/material.ts";
import {
  isSpecialized,
  MATERIAL_TEXTURES,
  PROPERTY_ROWS,
  type PropertyName,
  type PropertyRow,
} from "../../../model/material-properties.ts";

/** Values that depend on the draw call as well as on the material. */
const DRAW_FIELDS = ["discardBelow", "discardSide"] as const;

type Field = PropertyName | (typeof DRAW_FIELDS)[number];

const sizeOf = (row: PropertyRow): number => (row.kind === "rgba" ? 4 : row.kind === "rgb" ? 3 : 1);

/** Where each field starts, in floats. */
export const MATERIAL_AT = {} as Record<Field, number>;
/**
 * Where the two vectors of each texture slot start: the rows of its UV transform. Their w are the
 * UV set, and whether an image is bound.
 */
export const SLOT_AT: number[] = [];

/** Lays out one part of the uniform, and gives its end. Colours come first, and each starts a vector. */
function layOut(start: number, specialized: boolean): number {
  const rows = PROPERTY_ROWS.filter(([, row]) => isSpecialized(row) === specialized);
  const fields = [
    ...rows.map(([name, row]) => ({ name, size: sizeOf(row) })),
    ...(specialized ? [] : DRAW_FIELDS).map((name) => ({ name, size: 1 })),
  ].sort((a, b) => b.size - a.size);
  let used = start;
  for (const { name, size } of fields) {
    MATERIAL_AT[name] = size > 1 ? Math.ceil(used / 4) * 4 : used;
    used = MATERIAL_AT[name] + size;
  }
  used = Math.ceil(used / 4) * 4;
  TEXTURE_SLOTS.forEach((slot, index) => {
    if (isSpecialized(MATERIAL_TEXTURES[slot]) !== specialized) return;
    SLOT_AT[index] = used;
    used += 8;
  });
  return used;
}

/** A plain material's shader declares, and is sent, only this much. */
export const CORE_SIZE = layOut(0, false);
export const MATERIAL_SIZE = layOut(CORE_SIZE, true);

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
    const at = SLOT_AT[index];
    return [
      `${slot}_uv slotUv(${read(at, 4)}, ${read(at + 4, 4)})`,
      `${slot}_bound (${read(at + 7)} > 0.)`,
    ];
  }),
];

const WHEN_PLAIN = {
  material_unlit: "false",
  material_alphaMode_BLEND: "false",
  material_emissive: "vec3(0)",
  baseColorTexture_uv: "uvs.xy",
  baseColorTexture_bound: "true",
};

/**
 * For a shader, before its varyings. A property is `material_roughness`. A flag is a bool,
 * and so is each choice: `material_alphaMode_BLEND`. A slot gives `normalTexture_bound`, and
 * `normalTexture_uv`, which places the two UV sets that the shader has put in `uvs`.
 */
export const MATERIAL = `
#if defined(MTOON) || defined(SHEEN) || defined(SPECULAR_GLOSSINESS) || defined(TRANSMISSION)
#define SPECIALIZED
uniform vec4 material[${MATERIAL_SIZE / 4}];
#else
uniform vec4 material[${CORE_SIZE / 4}];
#endif
${accessors.map((accessor) => `#define ${accessor}`).join("\n")}
#ifdef PLAIN
${Object.entries(WHEN_PLAIN)
  .map(([name, value]) => `#undef ${name}\n#define ${name} ${value}`)
  .join("\n")}
#endif

vec4 uvs;
vec2 slotUv(vec4 u, vec4 v) {
  vec3 uv = vec3(u.w > 0. ? uvs.zw : uvs.xy, 1);
  return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}
`;
