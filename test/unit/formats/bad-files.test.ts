import { gzipSync, zipSync } from "fflate";
import { describe, expect, test, vi } from "vitest";
import { type Limit, LIMITS } from "../../../src/formats/limits.ts";
import { readModel } from "../../../src/formats/read-model.ts";
import {
  editGlb,
  glbToGltf,
  GltfBuilder,
  type Json,
  packGlb,
  unpackGlb,
} from "../../support/gltf-builder.ts";
import { quadrants } from "../../support/trait-materials.ts";
import { dataUrl, type Trait, traitModel } from "../../support/trait-models.ts";
import { failureOf, read } from "./reading.ts";

const glb = await traitModel("armatureScale");
const latin1 = (text: string) => Buffer.from(text, "latin1");
const refusal = (input: Uint8Array | string) => failureOf(read(input));
const many = (count: number, item: unknown) => new Array(count).fill(item);
const primitiveOf = (json: Json) => json.meshes[0].primitives[0];
const positionsOf = (json: Json) => json.accessors[primitiveOf(json).attributes.POSITION];

test.for<[string, Uint8Array | string, RegExp]>([
  ["nothing", "", /is empty/],
  ["words", "a dragon, please", /not a model that can be loaded/],
  ["broken JSON", glbToGltf(glb).slice(0, 300), /JSON .* broken or cut short/],
  ["other JSON", '{"targets": []}', /JSON, but not a model/],
  ["a JSON list", "[1, 2]", /JSON, but not a model/],
  [
    "glTF 1.0",
    '{"asset": {"version": "1.0"}, "nodes": {"a": {}}}',
    /glTF 1\.0, and only glTF 2\.0/,
  ],
  ["glTF 1.0 without a version", '{"bufferViews": {}, "nodes": {"a": {}}}', /glTF 1\.0/],
  ["a version 1 GLB", glb.with(4, 1), /glTF 1\.0/],
  ["a later glTF", '{"asset": {"version": "2.3", "minVersion": "2.1"}}', /glTF 2\.1/],
  ["binary FBX", latin1("Kaydara FBX Binary  \0\x1a\0"), /FBX file is cut short/],
  ["ASCII FBX", "; FBX 7.4.0 project file\r\nFBXHeaderExtension:  {", /FBX file is cut short/],
  ["OBJ", "# Blender\no Cube\nv 1.0 -1.0 .5\nf 1 2 3", /OBJ file is damaged: line 4/],
  ["MTL", "# Blender\nnewmtl Skin\nKd 1 0 0", /a \.mtl file.*Load the \.obj/],
  [".blend", "BLENDER-v402REND", /a \.blend file.*Export/],
  ["gzipped .blend", gzipSync(latin1("BLENDER-v279REND")), /a \.blend file/],
  ["Zstandard .blend", latin1("\x28\xb5\x2f\xfd\x60"), /a \.blend file/],
  [
    ".bbmodel",
    '{"meta": {"model_format": "free"}, "elements": [], "animations": []}',
    /Blockbench project/,
  ],
  ["zip", zipSync({ "hero.glb": glb }), /a zip file.*Unzip/],
  ["gzip", gzipSync(glb), /another archive/],
  ["HTML", "\n\n<!DOCTYPE html><title>hero.glb</title>", /a web page/],
  ["COLLADA", '<?xml version="1.0"?>\n<COLLADA>', /COLLADA \(\.dae\)/],
  ["a picture", await quadrants("png"), /a picture/],
  ["a .gltf without its .bin", glbToGltf(glb, "My%20Hero.bin"), /separate file, "My Hero\.bin"/],
])("%s is named for what it is", async ([, input, sentence]) => {
  expect((await refusal(input)).sentence).toMatch(sentence);
});

test("a GLB that is cut anywhere is cut short", async () => {
  for (let length = 4; length < glb.length; length += length < 40 ? 1 : 13) {
    expect(await refusal(glb.slice(0, length))).toMatchObject({ code: "file-cut-short", length });
  }
});

test("bytes after a GLB's end, and zeros after its JSON, are skipped", async () => {
  const padded = Buffer.from(editGlb(glb, (json) => (json.z = 0)));
  padded.write("}\0\0\0\0\0\0", padded.indexOf(',"z":0}'));
  expect(await read(Buffer.concat([padded, latin1("\r\nmore than a chunk")]))).toEqual(
    await read(glb),
  );
});

test.for<[(json: Json) => unknown, RegExp]>([
  [(json) => (json.nodes[2].children = [0]), /"(Armature|Hips|Head)" is inside itself/],
  [(json) => (json.nodes[2].children = [1]), /"(Hips|Head)" is inside itself/],
  [(json) => (json.nodes[3].children = [3]), /"Body" is inside itself/],
  [(json) => (json.nodes[3].mesh = 7), /nodes\[3\]\.mesh has the index 7, .* list of 1\./],
  [(json) => (json.nodes[0].children = [4]), /nodes\[0\]\.children has the index 4/],
  [(json) => (json.scene = 1), /: scene has the index 1/],
  [(json) => (json.skins[0].joints[1] = -2), /skins\[0\]\.joints has the index -2/],
  [(json) => json.skins[0].joints.pop(), /JOINTS has the index 1, .* list of 1\./],
  [(json) => json.skins[0].joints.push(0), /inverseBindMatrices has 2 values, and needs 3/],
  [(json) => (primitiveOf(json).material = 1), /primitives\[0\]\.material has the index 1/],
  [
    (json) => (json.animations[0].channels[0].sampler = 1),
    /channels\[0\]\.sampler has the index 1/,
  ],
  [(json) => (positionsOf(json).count = 3), /indices has the index 3, .* list of 3\./],
  [(json) => (positionsOf(json).count = 5), /needs 60 bytes of data, and there are only 48/],
  [(json) => (positionsOf(json).count = -1), /count cannot be -1/],
  [(json) => (positionsOf(json).type = "VEC2"), /type cannot be "VEC2"/],
  [(json) => delete positionsOf(json).componentType, /componentType is missing/],
  [
    (json) => (json.accessors[primitiveOf(json).attributes.NORMAL].count = 2),
    /NORMAL has 2 values/,
  ],
  [(json) => (json.bufferViews[0].byteOffset = 1e9), /bufferViews\[0\] needs 1000000128 bytes/],
  [(json) => (primitiveOf(json).mode = 7), /mode cannot be 7/],
  [(json) => (json.meshes = "cube"), /meshes cannot be "cube"/],
  [
    (json) => (json.extensionsRequired = ["KHR_materials_unlit", "ACME_fur"]),
    /supported: ACME_fur\./,
  ],
])("a damaged file says where: %$", async ([edit, sentence]) => {
  expect((await refusal(editGlb(glb, edit))).sentence).toMatch(sentence);
});

test.for(["draco", "meshopt"] as const)(
  "damaged %s data is refused, and spoils no later load",
  async (trait) => {
    const intact = await traitModel(trait);
    const { json, binary } = unpackGlb(intact);
    const before = await read(intact);
    expect((await refusal(packGlb(json, binary.fill(0x55)))).code).toBe("broken-compression");
    expect(await read(intact)).toEqual(before);
  },
);

describe("limits", () => {
  const claim = (json: Json, count: number, type = "VEC3") =>
    json.accessors.push({ componentType: 5126, type, count }) - 1;
  const setPositions = (json: Json, count: number) =>
    (json.meshes[0].primitives = [{ attributes: { POSITION: claim(json, count) } }]);

  test.for<[Limit, (json: Json) => unknown]>([
    ["vertices", (json) => (positionsOf(json).count = 300_000_000)],
    ["vertices", (json) => setPositions(json, 300_000_000)],
    ["indices", (json) => (primitiveOf(json).indices = claim(json, 300_000_000, "SCALAR"))],
    [
      "drawnVertices",
      (json) => setPositions(json, 3000) && (json.nodes = many(10_000, { mesh: 0 })),
    ],
    ["nodes", (json) => (json.nodes = many(LIMITS.nodes + 1, {}))],
    ["primitives", (json) => (json.meshes[0].primitives = many(LIMITS.primitives + 1, {}))],
    ["joints", (json) => (json.skins[0].joints = many(LIMITS.joints + 1, 0))],
    ["channels", (json) => (json.animations[0].channels = many(LIMITS.channels + 1, {}))],
    ["morphTargets", (json) => (primitiveOf(json).targets = many(LIMITS.morphTargets + 1, {}))],
    ["morphVertices", (json) => (setPositions(json, 1_000_000)[0].targets = many(17, {}))],
    [
      "morphWeights",
      (json) =>
        (primitiveOf(json).targets = many(1000, {})) && (json.nodes = many(300, { mesh: 0 })),
    ],
    ["materials", (json) => (json.materials = many(LIMITS.materials + 1, {}))],
    ["images", (json) => (json.images = many(LIMITS.images + 1, {}))],
  ])("%s is checked before any data is fetched", async ([limit, edit]) => {
    const sideFile = vi.fn();
    const failure = await failureOf(read(glbToGltf(editGlb(glb, edit), "hero.bin"), sideFile));
    expect(failure).toMatchObject({ code: `limit-${limit}`, limit: LIMITS[limit] });
    expect(failure.sentence).toContain(`the limit is ${LIMITS[limit]}`);
    expect(sideFile).not.toHaveBeenCalled();
  });

  test.for<Trait>(["armatureScale", "morphs", "manyInfluences", "draco", "meshopt"])(
    "no accessor of %s can claim 300 million elements and get the memory",
    async (trait) => {
      const intact = await traitModel(trait);
      for (const position of unpackGlb(intact).json.accessors.keys()) {
        for (const more of [{}, { bufferView: undefined }]) {
          const edit = (json: Json) =>
            Object.assign(json.accessors[position], { count: 3e8, ...more });
          const before = process.memoryUsage().arrayBuffers;
          expect((await refusal(editGlb(intact, edit))).code).toMatch(/^limit-/);
          expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(50_000_000);
        }
      }
    },
  );

  test.for([
    ["textureSize", 1, 16_385],
    ["texturePixels", 3, 16_384],
  ] as const)("%s is read from the images' headers", async ([limit, copies, side]) => {
    const png = Buffer.from(await quadrants("png"));
    for (const at of [16, 20]) png.writeUInt32BE(side, at);
    const file = editGlb(glb, (json) => (json.images = many(copies, { uri: dataUrl(png) })));
    expect((await refusal(file)).code).toBe(`limit-${limit}`);
  });

  test("a list of vertices counts again for each primitive that uses all of it", async () => {
    const file = new GltfBuilder();
    const attributes = {
      POSITION: file.add("accessors", { componentType: 5126, type: "VEC3", count: 60_000 }),
    };
    const indices = file.accessor(new Uint16Array([0, 1, 59_999]), "SCALAR");
    file.node({ mesh: file.mesh(many(1000, { attributes, indices })) });
    expect((await refusal(file.glb())).code).toBe("limit-vertices");
  });

  test("bytes", async () => {
    const bytes = new Uint8Array(LIMITS.bytes + 1);
    expect((await failureOf(readModel({ bytes }))).code).toBe("limit-bytes");
  });
});
