import { expect, test } from "vitest";
import { readModel } from "../../../../src/formats/read-model.ts";
import { DEFAULT_TEXTURE, renderQueueOf } from "../../../../src/model/material.ts";
import { changedMaterial, withColorTexture } from "../../../../src/model/material-change.ts";
import { GltfBuilder, type Json, unpackGlb } from "../../../support/gltf-builder.ts";
import { addTexture, glass, mtoon, mtoonModels, spheres } from "../../../support/shading-models.ts";
import { Workspace } from "../../cli/workspace.ts";
import { read, warningsOf } from "../reading.ts";

const WHITE = [1, 1, 1, 1];
const readMaterials = (...materials: Json[]) => read(spheres(new GltfBuilder(), materials));
const closeTo = (values: number[]) => values.map((value) => expect.closeTo(value, 3));

function readVrm0(...materialProperties: Json[]) {
  const file = new GltfBuilder();
  file.json.extensions = { VRM: { materialProperties } };
  return read(
    spheres(
      file,
      materialProperties.map(() => ({ doubleSided: true })),
    ),
  );
}

test("VRM 0's render queues keep their order, with those that write depth first", async () => {
  const blended = (renderQueue: number, _ZWrite: number) => ({
    shader: "VRM/MToon",
    renderQueue,
    keywordMap: { _ALPHABLEND_ON: true },
    floatProperties: { _ZWrite },
  });
  const unlit = { shader: "VRM/UnlitTransparent", renderQueue: -1 };
  const { materials } = await readVrm0(
    blended(2501, 1),
    blended(2550, 1),
    blended(999, 0),
    unlit,
    blended(3100, 0),
  );
  expect(materials.map(renderQueueOf)).toEqual([-19, -18, -2, -1, 0]);
});

test("VRM 0's turns become radians, and a shader that is not known keeps its glTF material", async () => {
  const { materials } = await readVrm0(
    { shader: "VRM/MToon", floatProperties: { _UvAnimRotation: 0.5 } },
    { shader: "VRM_USE_GLTFSHADER" },
  );
  expect(materials).toMatchObject([
    { mtoon: true, uvRotation: Math.PI, doubleSided: false },
    { mtoon: false, doubleSided: true },
  ]);
});

test("bad values in VRM 0's materials are named, and the model still loads", async () => {
  const model = await readVrm0({
    shader: "VRM/MToon",
    floatProperties: { _ShadeToony: "sharp" },
    vectorProperties: 7,
    textureProperties: { _MainTex: 9 },
  });
  expect(model.materials[0]).toMatchObject({ mtoon: true, shadingToony: 0.95 });
  expect(warningsOf(model)["values-ignored"].sort()).toEqual(
    ["floatProperties._ShadeToony", "textureProperties._MainTex", "vectorProperties"].map(
      (key) => `extensions.VRM.materialProperties[0].${key}`,
    ),
  );
});

test("a caller that only reports materials gets glTF's own", async () => {
  const bytes = await mtoonModels.vrm0(new GltfBuilder());
  const { materials } = await readModel({ bytes, materialsAsWritten: true });
  expect(materials[0]).toMatchObject({ mtoon: false, baseColor: WHITE, metallic: 1 });
});

test("pack keeps VRM 0's materials as MToon, with unlit for other readers", async () => {
  const space = new Workspace({ "a.glb": await mtoonModels.vrm0(new GltfBuilder()) });
  await space.succeeds("pack", "@a.glb", "-o", "@b.glb");
  const looks = async (name: string) =>
    JSON.stringify((await space.model(name)).materials, (key, value) =>
      /^file/.test(key) ? undefined : value,
    );
  expect(await looks("b.glb")).toBe(await looks("a.glb"));
  expect(unpackGlb(space.read("b.glb")).json.materials[0].extensions).toMatchObject({
    KHR_materials_unlit: {},
    VRMC_materials_mtoon: { specVersion: "1.0" },
  });
});

test("MToon's shade follows a new colour or picture, and a metalness ends MToon", async () => {
  const [material] = (await readMaterials(mtoon(WHITE, { shadeColorFactor: [0.5, 0.25, 0.1] })))
    .materials;
  const red = changedMaterial(material, { color: "#ff0000" });
  expect(red).toMatchObject({ mtoon: true, unlit: false, shadeColor: [0.5, 0, 0] });
  expect(changedMaterial(red, { color: "#00ff00" }).shadeColor).toEqual([0, 0.5, 0]);
  expect(withColorTexture(material, DEFAULT_TEXTURE).shadeTexture).toBe(DEFAULT_TEXTURE);
  expect(changedMaterial(material, { metalness: 1 }).mtoon).toBe(false);
});

test("one warning names the approximated materials, and none whose effect is off", async () => {
  const named = (name: string, effects: Record<string, Json>, material: Json = {}) => {
    const added = Object.entries(effects).map(([effect, own]) => [`KHR_materials_${effect}`, own]);
    return {
      ...material,
      name,
      extensions: { ...material.extensions, ...Object.fromEntries(added) },
    };
  };
  const volume = { thicknessFactor: 1, attenuationDistance: 2, attenuationColor: [1, 0.25, 0] };
  const model = await readMaterials(
    named("Amber", { volume }, glass(WHITE)),
    named("Paint", { clearcoat: { clearcoatFactor: 1 }, iridescence: { iridescenceFactor: 1 } }),
    named("Velvet", { sheen: { sheenColorFactor: [1, 1, 1] } }),
    named("Blender", {
      clearcoat: {},
      transmission: {},
      volume,
      ior: { ior: 1.45 },
      specular: { specularColorFactor: [2, 2, 2] },
    }),
  );
  expect(warningsOf(model)).toEqual({
    "material-approximated": ["Amber (transmission + volume)", "Paint (clearcoat + iridescence)"],
  });
  expect(model.materials[0].baseColor).toEqual([1, 0.5, 0, 1]);
  expect(model.materials[3].baseColor).toEqual(WHITE);
});

test("a specular-glossiness metal is a metal, and packs with its textures", async () => {
  const file = new GltfBuilder();
  const texture = await addTexture(file, () => [9, 9, 9]);
  const gold = {
    diffuseFactor: [0, 0, 0, 1],
    specularFactor: [1, 0.75, 0.25],
    glossinessFactor: 0.75,
  };
  const glb = spheres(
    file,
    [gold, { ...gold, diffuseTexture: texture }].map((own) => ({
      extensions: { KHR_materials_pbrSpecularGlossiness: own },
    })),
  );
  const space = new Workspace({ "a.glb": glb });
  await space.succeeds("pack", "@a.glb", "-o", "@b.glb");
  for (const name of ["a.glb", "b.glb"]) {
    expect((await space.model(name)).materials).toMatchObject([
      { baseColor: closeTo([1, 0.75, 0.25, 1]), metallic: expect.closeTo(1), roughness: 0.25 },
      { specularColor: gold.specularFactor, roughness: 0.25, baseColorTexture: { image: 0 } },
    ]);
  }
});

test("unpack leaves out the defaults of the kinds of shading that a material lacks", async () => {
  const space = new Workspace({
    "a.glb": spheres(new GltfBuilder(), [{ name: "M", ...glass(WHITE) }]),
  });
  await space.succeeds("unpack", "@a.glb", "-o", "@parts");
  expect(space.json("parts/materials/M.json")).toMatchObject({ transmission: 1, unlit: false });
  expect(space.json("parts/materials/M.json")).not.toHaveProperty("shadingToony");
});
