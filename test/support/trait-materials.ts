// The models of trait-models.ts whose trait is in their colours or textures.
import { GltfBuilder, type Json, rectangle, repeated } from "./gltf-builder.ts";

const SQUARE = [-1, -1, 1, 1];
const SIZE = 32;

/** The test picture: top left, top right, bottom left, bottom right. */
export const QUADRANT_COLORS = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
];

export function unlit(file: GltfBuilder, color: number[], texture?: Json, more: Json = {}): number {
  file.use("KHR_materials_unlit");
  return file.add("materials", {
    name: `Material${file.json.materials?.length ?? 0}`,
    pbrMetallicRoughness: { baseColorFactor: color, baseColorTexture: texture },
    extensions: { KHR_materials_unlit: {} },
    ...more,
  });
}

export async function picture(
  format: "png" | "jpeg" | "webp",
  pixel: (x: number, y: number) => number[],
) {
  const { default: sharp } = await import("sharp");
  const pixels = Array.from({ length: SIZE * SIZE }, (_, at) =>
    pixel(at % SIZE, Math.floor(at / SIZE)),
  );
  const raw = { width: SIZE, height: SIZE, channels: pixels[0].length as 3 | 4 };
  const options = {
    png: {},
    jpeg: { quality: 100, chromaSubsampling: "4:4:4" },
    webp: { lossless: true },
  };
  return sharp(new Uint8Array(pixels.flat()), { raw }).toFormat(format, options[format]).toBuffer();
}

export const quadrants = (format: "png" | "jpeg" | "webp"): Promise<Uint8Array> =>
  picture(format, (x, y) => QUADRANT_COLORS[Number(x >= SIZE / 2) + 2 * Number(y >= SIZE / 2)]);

/** A KTX2 file's identifier and an empty header, which is all that a reader without Basis sees. */
export const KTX2 = new Uint8Array(
  Buffer.from("\xabKTX 20\xbb\r\n\x1a\n".padEnd(80, "\0"), "latin1"),
);

function texture(file: GltfBuilder, fields: Json): number {
  const sampler = file.add("samplers", { magFilter: 9728, minFilter: 9728 });
  return file.add("textures", { sampler, ...fields });
}

function square(file: GltfBuilder, material: number, attributes: Json = {}): Uint8Array {
  const mesh = file.mesh(rectangle(SQUARE, 0, { material, ...attributes }), { name: "Body" });
  file.node({ name: "Body", mesh });
  return file.glb();
}

/** The square shows the test picture, unlit. */
async function textured(format: "png" | "jpeg" | "webp", use: Json = {}, attributes?: Json) {
  const file = new GltfBuilder();
  const source = file.image(await quadrants(format), `image/${format}`, { name: "Quadrants" });
  if (format === "webp") file.use("EXT_texture_webp", true);
  for (const extension of Object.keys(use.extensions ?? {})) file.use(extension);
  const fields = format === "webp" ? { extensions: { EXT_texture_webp: { source } } } : { source };
  const material = unlit(file, [1, 1, 1, 1], { index: texture(file, fields), ...use });
  return square(file, material, attributes);
}

/** Both halves are 188 of 255: the left by a factor of 0.5, the right by a vertex colour of 0.5. */
function linearColors(): Uint8Array {
  const file = new GltfBuilder();
  const grey = [0.5, 0.5, 0.5, 1];
  const halves = [
    rectangle([-1, -1, 0, 1], 0, { material: unlit(file, grey) }),
    rectangle([0, -1, 1, 1], 0, { material: unlit(file, [1, 1, 1, 1]), COLOR_0: repeated(grey) }),
  ];
  file.node({ name: "Body", mesh: file.mesh(halves, { name: "Body" }) });
  return file.glb();
}

/**
 * Columns at x = -2/3, 0 and 2/3 are OPAQUE, MASK and BLEND, just in front of a blue square. Their
 * red texture has, in rows at y = 0.75, 0.25, -0.25 and -0.75, an alpha of 255, 191, 64 and 0.
 * So OPAQUE is all red, MASK is red above and blue below, and BLEND goes from red to blue.
 */
async function alphaModes(): Promise<Uint8Array> {
  const file = new GltfBuilder();
  const png = await picture("png", (_, y) => [
    255,
    0,
    0,
    [255, 191, 64, 0][Math.floor((4 * y) / SIZE)],
  ]);
  const index = texture(file, { source: file.image(png) });
  ["OPAQUE", "MASK", "BLEND"].forEach((name, column) => {
    const material = unlit(file, [1, 1, 1, 1], { index }, { name, alphaMode: name });
    const box = [(2 * column) / 3 - 1, -1, (2 * column + 2) / 3 - 1, 1];
    file.node({ name, mesh: file.mesh(rectangle(box, 0.05, { material }), { name }) });
  });
  return square(file, unlit(file, [0, 0, 1, 1]));
}

/** Loads with a warning, and shows its green factor. */
function ktx2Only(): Uint8Array {
  const file = new GltfBuilder();
  file.use("KHR_texture_basisu", true);
  const source = file.image(KTX2, "image/ktx2", { name: "Packed" });
  const index = texture(file, { extensions: { KHR_texture_basisu: { source } } });
  return square(file, unlit(file, [0, 1, 0, 1], { index }));
}

/** The test picture as the diffuse texture of a lit material. */
async function specularGlossiness(): Promise<Uint8Array> {
  const file = new GltfBuilder();
  file.use("KHR_materials_pbrSpecularGlossiness", true);
  const glossy = {
    diffuseTexture: { index: texture(file, { source: file.image(await quadrants("png")) }) },
    diffuseFactor: [0.8, 0.8, 0.8, 1],
    glossinessFactor: 0.25,
  };
  const extensions = { KHR_materials_pbrSpecularGlossiness: glossy };
  return square(file, file.add("materials", { name: "Glossy", extensions }));
}

export const materialModels = {
  linearColors,
  alphaModes,
  png: () => textured("png"),
  jpeg: () => textured("jpeg"),
  webp: () => textured("webp"),
  ktx2Only,
  /** Shows the test picture. By its first set it would be all red. */
  secondUvSet: () =>
    textured(
      "png",
      { texCoord: 1 },
      { TEXCOORD_0: repeated([0.25, 0.25]), TEXCOORD_1: [0, 1, 1, 1, 1, 0, 0, 0] },
    ),
  /** Shows only the middle of the picture's bottom right quadrant, so it is all yellow. */
  textureTransform: () =>
    textured("png", {
      extensions: { KHR_texture_transform: { offset: [0.625, 0.625], scale: [0.25, 0.25] } },
    }),
  specularGlossiness,
};
