import sharp from "sharp";
import { expect, test } from "vitest";
import { readImageHeader } from "../../../../src/formats/images/image-header.ts";
import { DEFAULT_MATERIAL, DEFAULT_TEXTURE } from "../../../../src/model/material.ts";
import {
  editGlb,
  GltfBuilder,
  type Json,
  rectangle,
  repeated,
} from "../../../support/gltf-builder.ts";
import { KTX2, quadrants } from "../../../support/trait-materials.ts";
import { dataUrl, traitModel } from "../../../support/trait-models.ts";
import { read, warningsOf } from "../reading.ts";

const readEdited = async (edit: (json: Json) => unknown) =>
  read(editGlb(await traitModel("png"), edit));

test("an empty material has glTF's defaults", async () => {
  const { materials } = await readEdited((json) => (json.materials = [{ name: "M" }]));
  expect(materials).toEqual([{ ...DEFAULT_MATERIAL, name: "M", fileName: "M" }]);
});

test("every factor, slot and sampler setting is read", async () => {
  const { materials } = await readEdited((json) => {
    json.samplers = [{ magFilter: 9728, minFilter: 9729, wrapS: 33071, wrapT: 33648 }];
    json.textures.push({ source: 0, name: "Second" });
    const KHR_texture_transform = { offset: [1, 2], rotation: 3, scale: [4, 5], texCoord: 1 };
    json.materials[0] = {
      pbrMetallicRoughness: {
        baseColorTexture: { index: 0, extensions: { KHR_texture_transform } },
        metallicRoughnessTexture: { index: 1 },
        metallicFactor: 0.1,
        roughnessFactor: 0.2,
      },
      normalTexture: { index: 1, scale: 0.3 },
      occlusionTexture: { index: 1, strength: 0.4 },
      emissiveTexture: { index: 1 },
      emissiveFactor: [0.5, 0.6, 0.7],
      alphaCutoff: 0.8,
      doubleSided: true,
      extensions: { KHR_materials_emissive_strength: { emissiveStrength: 9 } },
    };
  });
  const second = { ...DEFAULT_TEXTURE, image: 0, fileName: "Second", filePosition: 1 };
  const data = { ...second, colorSpace: "linear" };
  const sampler = { filter: "nearest", mipmaps: false, wrapU: "clamp", wrapV: "mirror" };
  expect(materials[0]).toMatchObject({
    baseColorTexture: { ...sampler, offset: [1, 2], rotation: 3, scale: [4, 5], uvSet: 1 },
    metallicRoughnessTexture: data,
    normalTexture: data,
    occlusionTexture: data,
    emissiveTexture: second,
    metallic: 0.1,
    roughness: 0.2,
    normalScale: 0.3,
    occlusionStrength: 0.4,
    emissive: [0.5, 0.6, 0.7],
    alphaCutoff: 0.8,
    emissiveStrength: 9,
    doubleSided: true,
  });
});

test("specular-glossiness gives its diffuse part", async () => {
  const [material] = (await read(await traitModel("specularGlossiness"))).materials;
  expect(material).toMatchObject({ baseColor: [0.8, 0.8, 0.8, 1], metallic: 0, roughness: 0.75 });
  expect(material.baseColorTexture).toMatchObject({ image: 0, colorSpace: "srgb" });
});

test("a texture on a later UV set gets that set", async () => {
  const file = new GltfBuilder();
  const index = file.add("textures", { source: file.image(await quadrants("png")) });
  const material = file.add("materials", {
    emissiveTexture: { index, texCoord: 3 },
    normalTexture: { index, texCoord: 1 },
  });
  const sets = {
    TEXCOORD_1: repeated([1, 1]),
    TEXCOORD_2: repeated([2, 2]),
    TEXCOORD_3: repeated([3, 3]),
  };
  file.node({ mesh: file.mesh(rectangle([0, 0, 1, 1], 0, { material, ...sets })) });
  const { materials, meshes } = await read(file);
  const { uvs } = meshes[0].primitives[0];
  expect(
    [materials[0].emissiveTexture!, materials[0].normalTexture!].map((t) => uvs[t.uvSet][0]),
  ).toEqual([3, 1]);
});

test.for(["png", "jpeg", "webp"] as const)(
  "a %s keeps its bytes and gets its real type",
  async (format) => {
    const glb = editGlb(
      await traitModel(format),
      (json) => (json.images[0].mimeType = "image/gif"),
    );
    const { images, materials } = await read(glb);
    const bytes = new Uint8Array(await quadrants(format));
    expect(images).toEqual([{ name: "Quadrants", uri: "", mimeType: `image/${format}`, bytes }]);
    expect(materials[0].baseColorTexture!.image).toBe(0);
  },
);

test.for([
  ["png", {}, 3],
  ["jpeg", {}, 3],
  ["jpeg", { progressive: true }, 3],
  ["webp", {}, 3],
  ["webp", {}, 4],
  ["webp", { lossless: true }, 3],
] as const)(
  "the size of a %s (%j, %i channels) is read from its header",
  async ([format, options, channels]) => {
    const create = { width: 513, height: 259, channels, background: "#ff000080" };
    const bytes = await sharp({ create }).toFormat(format, options).toBuffer();
    expect(readImageHeader(bytes)).toEqual({
      mimeType: `image/${format}`,
      width: 513,
      height: 259,
    });
    for (let length = 0; length < 200; length++) readImageHeader(bytes.subarray(0, length));
  },
);

test("KTX2 with a fallback uses the fallback, without a warning", async () => {
  const model = await readEdited((json) => {
    json.images.unshift({ uri: dataUrl(KTX2, "image/ktx2") });
    json.textures[0] = { source: 1, extensions: { KHR_texture_basisu: { source: 0 } } };
  });
  expect(model.images[model.materials[0].baseColorTexture!.image].name).toBe("Quadrants");
  expect(warningsOf(model)).toEqual({});
});

test.for([
  [(json: Json) => delete json.textures[0].source, { "texture-without-image": ["textures[0]"] }],
  [
    (json: Json) => (json.images[0] = { uri: "My%20Skin.png" }),
    { "image-missing": ["My Skin.png"] },
  ],
  [(json: Json) => (json.images[0] = { uri: "skin.ktx2" }), { "image-missing": ["skin.ktx2"] }],
  [(json: Json) => (json.images[0].bufferView = 1), { "image-unreadable": ["Quadrants"] }],
] as const)(
  "the model loads without a picture that cannot be used: %$",
  async ([edit, warnings]) => {
    const model = await readEdited(edit);
    expect(model.materials[0].baseColorTexture).toMatchObject({ image: -1, filePosition: 0 });
    expect(warningsOf(model)).toEqual(warnings);
  },
);

test("a required extension that only refines the look is a warning", async () => {
  const model = await readEdited((json) => (json.extensionsRequired = ["KHR_materials_ior"]));
  expect(warningsOf(model)).toEqual({ "extension-ignored": ["KHR_materials_ior"] });
});
