// Walks the table, so that a new row is tested without a new test.
import { expect, test } from "vitest";
import { linearColorOf } from "../../../src/core/color.ts";
import { DEFAULT_MATERIAL, TEXTURE_SLOTS } from "../../../src/model/material.ts";
import {
  type GltfPlace,
  MATERIAL_PROPERTIES,
  MATERIAL_TEXTURES,
  PROPERTY_ROWS,
  type PropertyRow,
} from "../../../src/model/material-properties.ts";
import { MaterialUniforms } from "../../../src/render/webgl/resources/material-uniforms.ts";
import { MATERIAL } from "../../../src/render/webgl/shaders/material.ts";
import { editGlb, type Json, unpackGlb } from "../../support/gltf-builder.ts";
import { png, puppet } from "../cli/fixtures.ts";
import { patchOf, Workspace } from "../cli/workspace.ts";

/** A value that is not the default. */
function sampleOf(row: PropertyRow) {
  if (row.kind === "flag") return !row.default;
  if (row.kind === "choice") return row.choices.at(-1);
  return row.kind === "number" ? 0.375 : row.default.map((_, channel) => (channel + 1) / 8);
}

function put(material: Json, { extension, path }: GltfPlace, value: unknown) {
  const keys = [...(extension ? ["extensions", extension] : []), ...(path?.split(".") ?? [])];
  const key = keys.pop()!;
  keys.reduce((owner, each) => (owner[each] ??= {}), material)[key] = path ? value : {};
}

/** glTF keeps a texture's factor only with the texture, and the cutoff only in a masked material. */
const glbWith = (place: GltfPlace, value: unknown) =>
  editGlb(puppet(), (json) => {
    put(json.materials[0], MATERIAL_PROPERTIES.alphaMode.gltf, "MASK");
    for (const { gltf } of Object.values<{ gltf: GltfPlace }>(MATERIAL_TEXTURES)) {
      if (!gltf.extension || gltf.extension === place.extension)
        put(json.materials[0], gltf, { index: 0 });
    }
    put(json.materials[0], place, value);
    if (place.extension) json.extensionsUsed = json.extensionsRequired = [place.extension];
  });

/** The material after `pack`, and after `unpack` and `pack`. Neither may warn of a loss. */
async function packedBothWays(space: Workspace, isApproximated = false) {
  const results = [
    await space.succeeds("pack", "@a.glb", "-o", "@packed.glb"),
    await space.succeeds("unpack", "@a.glb", "-o", "@parts"),
    await space.succeeds("pack", "@parts", "-o", "@repacked.glb"),
  ];
  for (const { err } of results) {
    const others = isApproximated ? err.replace(/Warning.*drawn more simply/, "") : err;
    expect(others).not.toContain("Warning");
  }
  return [
    (await space.model("packed.glb")).materials[0],
    (await space.model("repacked.glb")).materials[0],
  ];
}

test.for(PROPERTY_ROWS)("%s is read, packed and unpacked", async ([name, row]) => {
  const value = sampleOf(row);
  expect(DEFAULT_MATERIAL[name]).not.toEqual(value);
  const space = new Workspace({ "a.glb": glbWith(row.gltf, value) });
  const { materials, warnings } = await space.model("a.glb");
  const isApproximated = name === "transmission";
  expect(warnings.map(({ code }) => code)).toEqual(isApproximated ? ["material-approximated"] : []);
  for (const material of [materials[0], ...(await packedBothWays(space, isApproximated))])
    expect(material[name]).toEqual(value);
  expect(space.json("parts/materials/Paint.json")[name]).toEqual(value);
});

test.for(PROPERTY_ROWS.filter(([, row]) => row.edit))("%s is patched", async ([name, row]) => {
  const isColor = row.kind === "rgb" || row.kind === "rgba";
  const alpha = row.kind === "rgba" ? { [row.editAlpha]: 0.25 } : {};
  const edit = { op: "material", [row.edit!]: isColor ? "#804020" : sampleOf(row), ...alpha };
  const value = isColor ? [...linearColorOf(0x804020), ...Object.values(alpha)] : sampleOf(row);
  const space = new Workspace({
    "a.glb": glbWith(MATERIAL_PROPERTIES.alphaMode.gltf, "MASK"),
    "a.glb.patch.json": patchOf(edit),
  });
  await space.succeeds("pack", "@a.glb", "-o", "@b.glb");
  expect((await space.model("b.glb")).materials[0][name]).toEqual(value);
});

test.for(TEXTURE_SLOTS)("%s is read, patched, packed and unpacked", async (slot) => {
  const { gltf, edit, colorSpace } = MATERIAL_TEXTURES[slot];
  const slotsOf = (material: object) => TEXTURE_SLOTS.filter((each) => material[each]);
  const withMaterial = (material: Json) =>
    editGlb(puppet(), (json) => (json.materials = [material]));
  const material = {};
  put(material, gltf, { index: 0 });
  const space = new Workspace({ "a.glb": withMaterial(material) });
  const patched = new Workspace({
    "a.glb": withMaterial({}),
    "a.png": await png(4),
    "a.glb.patch.json": patchOf({ op: "texture", slot: edit, image: "a.png" }),
  });
  if (edit) await patched.succeeds("pack", "@a.glb", "-o", "@b.glb");
  for (const each of [
    (await space.model("a.glb")).materials[0],
    ...(edit ? [(await patched.model("b.glb")).materials[0]] : []),
    ...(await packedBothWays(space)),
  ]) {
    expect(slotsOf(each)).toEqual([slot]);
    expect(each[slot]).toMatchObject({ image: 0, colorSpace });
  }
});

test("a material of defaults is packed with no extension", async () => {
  const space = new Workspace({ "a.glb": puppet() });
  await space.succeeds("pack", "@a.glb", "-o", "@b.glb");
  expect(unpackGlb(space.read("b.glb")).json.materials[0].extensions).toBeUndefined();
});

test.for(PROPERTY_ROWS)("the shader's name for %s reads its value alone", ([name, row]) => {
  const value = sampleOf(row);
  const floatsOf = (material: typeof DEFAULT_MATERIAL) => [
    ...MaterialUniforms.of(material).forDraw(0, 0, false),
  ];
  const accessor = row.kind === "choice" ? `${name}_${value}` : name;
  const [, vector, swizzle, compared] = new RegExp(
    `#define material_${accessor} \\(?material\\[(\\d+)]\\.(\\w+)(?: == (\\d+))?`,
  ).exec(MATERIAL)!;
  const places = [...swizzle].map((axis) => 4 * Number(vector) + "xyzw".indexOf(axis));
  const before = floatsOf(DEFAULT_MATERIAL);
  const after = floatsOf({ ...DEFAULT_MATERIAL, [name]: value });
  expect(places.map((at) => after[at])).toEqual([compared ?? value].flat().map(Number));
  expect([...after.keys()].filter((at) => after[at] !== before[at])).toEqual(places);
});
