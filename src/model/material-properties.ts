// The one table of what a material has. The `Material` type, its defaults, the glTF reader and
// writer, the schemas of patches and unpacked parts, and the shader's uniforms all follow from it.
import type { Vector3, Vector4 } from "../core/math.ts";

export type Range = readonly [min: number, max: number];

const UNIT: Range = [0, 1];
const NOT_NEGATIVE: Range = [0, Infinity];
const UNBOUNDED: Range = [-Infinity, Infinity];

/** Where a glTF material keeps something. */
export interface GltfPlace {
  /** The extension that holds it. Without one, `path` starts at the material. */
  readonly extension?: string;
  /** Keys joined by dots. A flag with no path is true when its extension is present. */
  readonly path?: string;
}

/** Colours are linear, and have no negative channel. The first of `choices` is the default. */
type Kind =
  | { readonly kind: "rgb"; readonly default: Vector3 }
  | { readonly kind: "rgba"; readonly default: Vector4; readonly editAlpha: string }
  | {
      readonly kind: "number";
      readonly default: number;
      readonly range: Range;
      /** What patches and blocks may set, if that is less than `range`. */
      readonly editRange?: Range;
    }
  | { readonly kind: "choice"; readonly choices: readonly string[] }
  | { readonly kind: "flag"; readonly default: boolean };

export type PropertyRow = Kind & {
  readonly gltf: GltfPlace;
  /** Its name in patches and blocks. Without one, they cannot change it. */
  readonly edit?: string;
};

export interface TextureRow {
  readonly colorSpace: "srgb" | "linear";
  readonly gltf: GltfPlace & { readonly path: string };
  /** The slot's name in patches. */
  readonly edit: string;
}

export const MATERIAL_PROPERTIES = {
  baseColor: {
    kind: "rgba",
    default: [1, 1, 1, 1],
    gltf: { path: "pbrMetallicRoughness.baseColorFactor" },
    edit: "color",
    editAlpha: "opacity",
  },
  metallic: {
    kind: "number",
    default: 1,
    range: UNIT,
    gltf: { path: "pbrMetallicRoughness.metallicFactor" },
    edit: "metalness",
  },
  roughness: {
    kind: "number",
    default: 1,
    range: UNIT,
    gltf: { path: "pbrMetallicRoughness.roughnessFactor" },
    edit: "roughness",
  },
  emissive: { kind: "rgb", default: [0, 0, 0], gltf: { path: "emissiveFactor" }, edit: "glow" },
  emissiveStrength: {
    kind: "number",
    default: 1,
    range: NOT_NEGATIVE,
    gltf: { extension: "KHR_materials_emissive_strength", path: "emissiveStrength" },
    edit: "glowStrength",
    editRange: [0, 1000],
  },
  normalScale: {
    kind: "number",
    default: 1,
    range: UNBOUNDED,
    gltf: { path: "normalTexture.scale" },
  },
  occlusionStrength: {
    kind: "number",
    default: 1,
    range: UNIT,
    gltf: { path: "occlusionTexture.strength" },
  },
  alphaMode: {
    kind: "choice",
    choices: ["OPAQUE", "MASK", "BLEND"],
    gltf: { path: "alphaMode" },
    edit: "alphaMode",
  },
  alphaCutoff: {
    kind: "number",
    default: 0.5,
    range: UNBOUNDED,
    gltf: { path: "alphaCutoff" },
    edit: "alphaCutoff",
    editRange: UNIT,
  },
  doubleSided: { kind: "flag", default: false, gltf: { path: "doubleSided" }, edit: "doubleSided" },
  unlit: {
    kind: "flag",
    default: false,
    gltf: { extension: "KHR_materials_unlit" },
    edit: "unlit",
  },
} as const satisfies Record<string, PropertyRow>;

/** A slot's position is its texture unit. The base colour stays first: some passes bind only it. */
export const MATERIAL_TEXTURES = {
  baseColorTexture: {
    colorSpace: "srgb",
    gltf: { path: "pbrMetallicRoughness.baseColorTexture" },
    edit: "color",
  },
  metallicRoughnessTexture: {
    colorSpace: "linear",
    gltf: { path: "pbrMetallicRoughness.metallicRoughnessTexture" },
    edit: "metalRoughness",
  },
  normalTexture: { colorSpace: "linear", gltf: { path: "normalTexture" }, edit: "normal" },
  occlusionTexture: { colorSpace: "linear", gltf: { path: "occlusionTexture" }, edit: "occlusion" },
  emissiveTexture: { colorSpace: "srgb", gltf: { path: "emissiveTexture" }, edit: "glow" },
} as const satisfies Record<string, TextureRow>;

export type PropertyName = keyof typeof MATERIAL_PROPERTIES;

export type ValueOf<Row extends PropertyRow> = Row extends { choices: readonly (infer Choice)[] }
  ? Choice
  : { rgb: Vector3; rgba: Vector4; number: number; flag: boolean; choice: never }[Row["kind"]];

export type PropertyValues = {
  readonly [Name in PropertyName]: ValueOf<(typeof MATERIAL_PROPERTIES)[Name]>;
};

export const PROPERTY_ROWS = Object.entries(MATERIAL_PROPERTIES) as [PropertyName, PropertyRow][];

export const defaultOf = (row: PropertyRow): ValueOf<PropertyRow> =>
  row.kind === "choice" ? row.choices[0] : row.default;

/** Every property, in the table's order. `valueOf` must give a value of the row's kind. */
export const propertyValues = (
  valueOf: (row: PropertyRow, name: PropertyName) => ValueOf<PropertyRow>,
): PropertyValues =>
  Object.fromEntries(
    PROPERTY_ROWS.map(([name, row]) => [name, valueOf(row, name)]),
  ) as PropertyValues;

const places: GltfPlace[] = Object.values({ ...MATERIAL_PROPERTIES, ...MATERIAL_TEXTURES }).map(
  ({ gltf }) => gltf,
);

/** The glTF extensions that the table names. */
export const MATERIAL_EXTENSION_NAMES = [
  ...new Set(places.flatMap(({ extension }) => extension ?? [])),
];
