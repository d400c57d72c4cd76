import { expect, test } from "vitest";
import { fitPatch } from "../../../../src/assets/import/fit.ts";
import { importFiles } from "../../../../src/assets/import/import-files.ts";
import { putFiles, readStore } from "../../../../src/assets/store/store.ts";
import { restBounds } from "../../../../src/world/camera/framing.ts";
import { ModelResource } from "../../../../src/world/model-resource.ts";
import { editGlb } from "../../../support/gltf-builder.ts";
import { compileStored, type Files, gem, hero, patchText, sword } from "../kit.ts";

const TURNED = { op: "transform", turn: [0, 180, 0] };
const HALF_TURN = [0, 1, 0, 0];

/** A copy of a model under a new root. */
const under = (glb, root, change = (_json) => {}) =>
  editGlb(glb, (json) => {
    json.scenes[0].nodes = [json.nodes.push({ ...root, children: json.scenes[0].nodes }) - 1];
    change(json);
  });
const scaled = (glb, factor, change?) => under(glb, { scale: [factor, factor, factor] }, change);
const by = (generator) => (json) => (json.asset.generator = generator);

const imported = (files: Files) =>
  importFiles(
    new Map(Object.entries(files).map(([name, data]) => [name, new Blob([data])])),
    () => {},
  );

async function fitsOf(files: Files) {
  const { fits, refused } = await imported(files);
  expect(refused).toEqual([]);
  return Object.fromEntries([...fits].map(([{ name }, fit]) => [name, fit]));
}

test("a model of a usual size that faces forward gets no patch", async () => {
  expect(await fitsOf({ "hero.glb": hero, "gem.glb": gem })).toEqual({});
  expect(await fitsOf({ "giant.glb": scaled(hero, 4) })).toEqual({});
  expect(await fitsOf({ "level.glb": under(gem, { scale: [300, 10, 300] }) })).toEqual({});
});

test.each([100, 1000, 0.01])("a model %d times its size comes back to it", async (factor) => {
  const { groups, fits } = await imported({ "a.glb": scaled(hero, factor) });
  const [[file]] = groups;
  const store = putFiles(readStore(undefined), [file, fitPatch("a.glb", fits.get(file))]);
  const model = await compileStored(store, "a.glb");
  const box = restBounds(new ModelResource("", model));
  expect([box[4] - box[1], model.warnings]).toEqual([expect.closeTo(1.7), []]);
});

test("a kit has one scale, whether or not each piece is absurd by itself", async () => {
  const fit = { op: "transform", scale: 0.01 };
  const kit = { "a.glb": scaled(hero, 100), "b.glb": scaled(gem, 20), "c.glb": scaled(sword, 400) };
  expect(await fitsOf(kit)).toEqual({ "a.glb": fit, "b.glb": fit, "c.glb": fit });
  expect(await fitsOf({ "tower.glb": scaled(sword, 50), "gem.glb": gem })).toEqual({});
});

test("a character from another exporter is no part of a kit", async () => {
  const files = { "a.glb": scaled(hero, 100, by("Other")), "b.glb": hero, "c.glb": gem };
  expect(await fitsOf(files)).toEqual({ "a.glb": { op: "transform", height: 1.7 } });
});

test("a model that comes with a patch, beside it or packed in, is left alone", async () => {
  const packed = (json) => (json.asset.extras = { rig3d: { patch: "00" } });
  expect(await fitsOf({ "a.glb": scaled(hero, 100), "a.glb.patch.json": patchText() })).toEqual({});
  expect(await fitsOf({ "a.glb": scaled(hero, 100, packed) })).toEqual({});
});

test("the skeleton tells which way a character faces", async () => {
  expect(await fitsOf({ "a.glb": under(hero, { rotation: HALF_TURN }) })).toEqual({
    "a.glb": TURNED,
  });
});

test.each([
  [-1, { "a.glb": TURNED }],
  [1, {}],
])("an animal with its forelegs at z = %d is not judged by its sides' names", async (z, fits) => {
  const limbs = {
    LeftArm: [-z, 0, z],
    RightArm: [z, 0, z],
    leftleg: [-z, 0, 0],
    rightleg: [z, 0, 0],
  };
  const animal = under(gem, {}, (json) => {
    for (const [name, translation] of Object.entries(limbs))
      json.scenes[0].nodes.push(json.nodes.push({ name, translation }) - 1);
  });
  expect(await fitsOf({ "a.glb": animal })).toEqual(fits);
});

test("VRM 0 and Blockbench's characters face backwards, and its props are not turned", async () => {
  const files = {
    "a.vrm": editGlb(gem, (json) => (json.extensionsUsed = ["VRM"])),
    "b.vrm": editGlb(gem, (json) => (json.extensionsUsed = ["VRMC_vrm"])),
    "c.glb": editGlb(hero, by("Blockbench 4.9.4 glTF exporter")),
    "d.glb": editGlb(sword, by("Blockbench 4.9.4 glTF exporter")),
  };
  expect(await fitsOf(files)).toEqual({ "a.vrm": TURNED, "c.glb": TURNED });
});
