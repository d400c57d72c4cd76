import { copyFileSync, linkSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openModel } from "../../../src/cli/disk/open-model.ts";
import { readImageHeader } from "../../../src/formats/images/image-header.ts";
import { readModel } from "../../../src/formats/read-model.ts";
import {
  editGlb,
  GltfBuilder,
  rectangle,
  turnAboutZ,
  unpackGlb,
} from "../../support/gltf-builder.ts";
import { traitModel, TRAITS } from "../../support/trait-models.ts";
import { expectSameModel, validatorErrors } from "./comparing.ts";
import { png, puppet, splitPuppet } from "./fixtures.ts";
import { patchOf, Workspace } from "./workspace.ts";

const FLAT = readFileSync(new URL("../../fixtures/release-1/flat.json", import.meta.url));

const EVERY_KIND_OF_EDIT = patchOf(
  { op: "transform", scale: 2, turn: [0, 30, 0] },
  { op: "hide", mesh: "Square" },
  { op: "hide", clip: "Idle" },
  { op: "rename", node: "Hat", to: "__proto__" },
  { op: "marker", clip: "Slide", name: "hit", time: 0.75 },
  { op: "cut", clip: "Slide", name: "Half", from: 0.5, to: 1.5 },
  { op: "material", color: "#336699", opacity: 0.5, glow: "#ff0000", glowStrength: 3, unlit: true },
  {
    op: "texture",
    colorSpace: "linear",
    filter: "nearest",
    wrap: ["clamp", "mirror"],
    mipmaps: false,
  },
  {
    op: "animate",
    name: "Jumps",
    duration: 3,
    motions: [
      { node: "Body", type: "linear", from: 0.5, to: 2, distance: 1, angle: 40, repeats: 3 },
    ],
  },
);

/** Packs the file, and also its unpacked folder. Both must be valid, and the same model. */
async function expectPacks(space: Workspace, name: string): Promise<void> {
  const { model } = await openModel(space.path(name), {});
  await space.succeeds("unpack", `@${name}`, "-o", "@parts");
  for (const source of [name, "parts"]) {
    await space.succeeds("pack", `@${source}`, "-o", "@out.glb");
    expectSameModel(model, await space.model("out.glb"));
    expect(await validatorErrors(space.read("out.glb"))).toEqual([]);
  }
}

test.each(TRAITS)("keeps a model with the trait %s", async (trait) => {
  await expectPacks(new Workspace({ "a.glb": await traitModel(trait) }), "a.glb");
});

test("keeps flat JSON", () => expectPacks(new Workspace({ "a.json": FLAT }), "a.json"));

test("keeps all that a patch can say", async () => {
  const space = new Workspace({ "a.glb": puppet(), "a.glb.patch.json": EVERY_KIND_OF_EDIT });
  await expectPacks(space, "a.glb");
  const { meshInstances: parts, clips, materials, warnings } = await space.model("out.glb");
  expect(warnings).toEqual([]);
  expect(parts.map(({ hidden }) => hidden)).toEqual([true, false]);
  expect(clips).toMatchObject([
    { markers: [{ name: "hit", time: 0.75 }] },
    { hidden: true },
    { name: "Half" },
    { name: "Jumps", start: 0, end: 3 },
  ]);
  expect(materials[0].baseColorTexture).toMatchObject({ colorSpace: "linear", filter: "nearest" });
});

test("keeps a clip that has lost its channels, and a model with nothing to draw", async () => {
  const empty = editGlb(puppet(), (json) => {
    json.animations[0].channels[0].target.path = "pointer";
    for (const node of json.nodes) delete node.mesh;
  });
  await expectPacks(new Workspace({ "a.glb": empty }), "a.glb");
});

test("keeps the direction of half turns, and of a spin in even steps", async () => {
  const file = new GltfBuilder();
  const node = file.node({ mesh: file.mesh(rectangle([0, 0, 1, 1])) });
  const turns = (name: string, degrees: number[]) =>
    file.clip(name, [
      { node, path: "rotation", times: [...degrees.keys()], values: degrees.flatMap(turnAboutZ) },
    ]);
  turns("Past", [0, 180.001]);
  turns("Short", [0, 179.999]);
  turns("Spin", [0, 45, 90, 135, 180, 225, 270, 315, 360]);
  await expectPacks(new Workspace({ "a.glb": file.glb() }), "a.glb");
});

test("odd extras in another program's file do not stop it from loading", async () => {
  const withExtras = (extras: unknown) =>
    readModel({ bytes: editGlb(puppet(), (json) => (json.animations[0].extras = extras)) });
  for (const extras of ["text", [1], { rig3d: 5 }, { rig3d: { start: "x", end: 2, hidden: 3 } }])
    expect((await withExtras(extras)).clips[0]).toMatchObject({ start: 0, end: 2, markers: [] });
});

test("a patch is never applied twice", async () => {
  const patch = patchOf({ op: "transform", scale: 2 });
  const space = new Workspace({
    "a.glb": puppet(),
    "a.glb.patch.json": patch,
    "b.glb.patch.json": patch,
  });
  await space.refuses(
    ["pack", "@a.glb", "-o", "@b.glb"],
    /b.glb.patch.json" would apply to the packed file/,
  );
  await space.succeeds("pack", "@a.glb", "-o", "@c.glb");
  copyFileSync(space.path("c.glb"), space.path("a.glb"));
  expect((await space.succeeds("pack", "@a.glb", "-o", "@d.glb")).err).toContain("already packed");
  expect((await space.model("d.glb")).nodes.names).toEqual(["patch", "Body", "Hat"]);
});

test("options keep some clips and shrink textures, and spare keys go", async () => {
  const space = new Workspace({ "a.glb": puppet() });
  await space.succeeds(
    "pack",
    "@a.glb",
    "-o",
    "@new/b.glb",
    "--clip",
    "Slide",
    "--texture-size",
    "16",
  );
  const { clips, images } = await space.model("new/b.glb");
  expect(clips.map(({ name, channels }) => [name, [...channels[0].times]])).toEqual([
    ["Slide", [0, 2]],
  ]);
  expect(readImageHeader(images[0].bytes)).toMatchObject({ width: 16, height: 8 });

  space.write(
    "a.glb.patch.json",
    patchOf({ op: "texture", largestSize: 4 }, { op: "remove", mesh: "Cap" }),
  );
  await space.succeeds("pack", "@a.glb", "-o", "@new/b.glb", "--clip", "Idle", "--clip", "Slide");
  const again = await space.model("new/b.glb");
  expect([
    again.clips.length,
    again.meshes.length,
    readImageHeader(again.images[0].bytes)!.width,
  ]).toEqual([2, 1, 4]);
});

test("says what is left out, and keeps the author's credit", async () => {
  const asset = { version: "2.0", copyright: "© 小明", extras: { license: "CC-BY-4.0" } };
  const rich = editGlb(puppet(), (json) =>
    Object.assign(json, {
      asset,
      cameras: [{}],
      extensionsUsed: ["KHR_lights_punctual", "VRM", "KHR_materials_unlit"],
    }),
  );
  const space = new Workspace({ "a.glb": rich });
  for (const [command, output] of [
    ["pack", "@b.glb"],
    ["unpack", "@parts"],
  ])
    expect((await space.succeeds(command, "@a.glb", "-o", output)).err).toContain(
      "out: cameras, KHR_lights_punctual, VRM.",
    );
  await space.succeeds("pack", "@parts", "-o", "@c.glb");
  for (const name of ["b.glb", "c.glb"])
    expect(unpackGlb(space.read(name)).json.asset).toMatchObject(asset);
});

test.each([
  [["@a.glb", "-o", "@a.glb"], /one of the files being read/],
  [["@a.glb", "-o", "@twin.glb"], /one of the files being read/],
  [["@b.gltf", "-o", "@buffer.glb"], /one of the files being read/],
  [["@a.glb", "-o", "@game.sb3"], /ends in .glb/],
  [["@a.glb", "-o", "@folder.glb"], /is a folder/],
  [["@a.glb", "-o", "@old.glb/x.glb"], /could not be written/],
  [["@a.glb", "-o", "@old.glb", "--clip", "Run"], /no animation "Run". It has: Slide, Idle/],
  [["@b.gltf", "-o", "@old.glb", "--texture-size", "4"], /"cut.png" is damaged/],
  [["@old.glb", "-o", "@x.glb"], /glb/i],
  [["@folder.glb", "-o", "@old.glb"], /has no model.json/],
])("refuses %j", async (args, sentence) => {
  const { gltf, binary } = splitPuppet("buffer.glb", "cut.png");
  const space = new Workspace({
    "a.glb": puppet(),
    "b.gltf": gltf,
    "buffer.glb": binary,
    "cut.png": (await png(64)).subarray(0, 40),
    "old.glb": "earlier",
    "folder.glb/a": "",
  });
  linkSync(space.path("a.glb"), space.path("twin.glb"));
  await space.refuses(["pack", ...args], sentence);
});
