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
  /** The slot's name in patches. Without one, they cannot give it a picture. */
  readonly edit?: string;
}

export const MTOON = "VRMC_materials_mtoon";
export const SHEEN = "KHR_materials_sheen";
export const SPECULAR_GLOSSINESS = "KHR_materials_pbrSpecularGlossiness";
export const TRANSMISSION = "KHR_materials_transmission";

/** Whether a row belongs to a kind of shading that most materials do not have. */
export const isSpecialized = ({ gltf }: { readonly gltf: GltfPlace }): boolean =>
  [MTOON, SHEEN, SPECULAR_GLOSSINESS, TRANSMISSION].includes(gltf.extension!);

const BLACK: Vector3 = [0, 0, 0];

const numberIn = (extension: string, path: string, value: number, range: Range = UNIT) =>
  ({ kind: "number", default: value, range, gltf: { extension, path } }) as const;

const colorIn = (extension: string, path: string, value = BLACK) =>
  ({ kind: "rgb", default: value, gltf: { extension, path } }) as const;

const textureIn = (extension: string, path: string, colorSpace: TextureRow["colorSpace"]) =>
  ({ colorSpace, gltf: { extension, path }, edit: undefined }) as const;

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

  transmission: numberIn(TRANSMISSION, "transmissionFactor", 0),
  sheenColor: colorIn(SHEEN, "sheenColorFactor"),
  sheenRoughness: numberIn(SHEEN, "sheenRoughnessFactor", 0),
  /** Black, unless the metalness has to be worked out for each pixel from specular-glossiness. */
  specularColor: colorIn(SPECULAR_GLOSSINESS, "specularFactor"),

  /** VRM's toon shading. The rows from here on count only with it. */
  mtoon: { kind: "flag", default: false, gltf: { extension: MTOON } },
  transparentWithZWrite: {
    kind: "flag",
    default: false,
    gltf: { extension: MTOON, path: "transparentWithZWrite" },
  },
  renderQueueOffset: numberIn(MTOON, "renderQueueOffsetNumber", 0, [-9, 9]),
  shadeColor: colorIn(MTOON, "shadeColorFactor"),
  shadingShift: numberIn(MTOON, "shadingShiftFactor", 0, UNBOUNDED),
  shadingShiftScale: numberIn(MTOON, "shadingShiftTexture.scale", 1, UNBOUNDED),
  shadingToony: numberIn(MTOON, "shadingToonyFactor", 0.9),
  giEqualization: numberIn(MTOON, "giEqualizationFactor", 0.9),
  matcapColor: colorIn(MTOON, "matcapFactor", [1, 1, 1]),
  rimColor: colorIn(MTOON, "parametricRimColorFactor"),
  rimFresnelPower: numberIn(MTOON, "parametricRimFresnelPowerFactor", 5, NOT_NEGATIVE),
  rimLift: numberIn(MTOON, "parametricRimLiftFactor", 0, UNBOUNDED),
  rimLightingMix: numberIn(MTOON, "rimLightingMixFactor", 1),
  outlineWidthMode: {
    kind: "choice",
    choices: ["none", "worldCoordinates", "screenCoordinates"],
    gltf: { extension: MTOON, path: "outlineWidthMode" },
  },
  outlineWidth: numberIn(MTOON, "outlineWidthFactor", 0, NOT_NEGATIVE),
  outlineColor: colorIn(MTOON, "outlineColorFactor"),
  outlineLightingMix: numberIn(MTOON, "outlineLightingMixFactor", 1),
  /** For one second. The rotation is in radians. */
  uvScrollX: numberIn(MTOON, "uvAnimationScrollXSpeedFactor", 0, UNBOUNDED),
  uvScrollY: numberIn(MTOON, "uvAnimationScrollYSpeedFactor", 0, UNBOUNDED),
  uvRotation: numberIn(MTOON, "uvAnimationRotationSpeedFactor", 0, UNBOUNDED),
} as const satisfies Record<string, PropertyRow>;

/** glTF's own slots come first, and the base colour first of all: some passes bind only it. */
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

  transmissionTexture: textureIn(TRANSMISSION, "transmissionTexture", "linear"),
  sheenColorTexture: textureIn(SHEEN, "sheenColorTexture", "srgb"),
  sheenRoughnessTexture: textureIn(SHEEN, "sheenRoughnessTexture", "linear"),
  specularGlossinessTexture: textureIn(SPECULAR_GLOSSINESS, "specularGlossinessTexture", "srgb"),
  shadeTexture: textureIn(MTOON, "shadeMultiplyTexture", "srgb"),
  shadingShiftTexture: textureIn(MTOON, "shadingShiftTexture", "linear"),
  matcapTexture: textureIn(MTOON, "matcapTexture", "srgb"),
  rimTexture: textureIn(MTOON, "rimMultiplyTexture", "srgb"),
  outlineWidthTexture: textureIn(MTOON, "outlineWidthMultiplyTexture", "linear"),
  uvMaskTexture: textureIn(MTOON, "uvAnimationMaskTexture", "linear"),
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
