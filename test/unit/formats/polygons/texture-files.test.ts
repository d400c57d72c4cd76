import { expect, test } from "vitest";
import { compile } from "../../../../src/assets/compile.ts";
import { importFiles } from "../../../../src/assets/import/import-files.ts";
import { sourceAsset } from "../../../../src/assets/io/source-asset.ts";
import { putFiles } from "../../../../src/assets/store/store.ts";
import { binaryFbx, FbxScene } from "../../../support/fbx-builder.ts";
import {
  compileStored,
  type Files,
  jpeg,
  patchText,
  png,
  storeOf,
  treeOf,
} from "../../assets/kit.ts";
import { projectJson } from "../../cli/fixtures.ts";
import { Workspace } from "../../cli/workspace.ts";
import { richScene } from "../fbx/samples.ts";
import { read, warningsOf } from "../reading.ts";
import { beside, CLEAR_PNG } from "./folders.ts";

function remembering(...paths: string[]): Uint8Array {
  const scene = new FbxScene();
  for (const path of paths) {
    const node = scene.node("Body");
    scene.triangle(node);
    scene.texture(scene.material(node, "Skin", { DiffuseColor: [1, 0, 0] }), "DiffuseColor", path);
  }
  return binaryFbx(scene.records());
}

test.for([
  ["maps\\a\\skin #1 100%.png", "maps/a/skin #1 100%.png"],
  ["C:\\Users\\me\\皮肤.png", "皮肤.png"],
  ["/home/app/tmp/hero.fbm/skin.png", "hero.fbm/skin.png"],
  ["..\\..\\art\\skin.png", "textures/skin.png"],
  ["skin.png", "../textures/skin.png"],
  ["skin.tga", "skin.png"],
  ["maps\\skin.psd", "maps/skin.jpg"],
])("a picture remembered as %s is found at %s", async ([path, place]) => {
  const model = await read(remembering(path), beside({ [place]: CLEAR_PNG }));
  expect(model.images).toMatchObject([{ bytes: CLEAR_PNG }]);
  expect(model.warnings).toEqual([]);
});

test.for([
  "http://other.test/a.png",
  "//other.test/a.png",
  "\\\\other.test\\a.png",
  "file:///a.png",
])("%s is looked for only near the model", async (path) => {
  const asked: string[] = [];
  await read(remembering(path), beside({}, asked));
  const hosts = asked.map((uri) => new URL(uri, "https://home.test/models/").host);
  expect([...new Set(hosts)]).toEqual(["home.test"]);
});

test.for([
  ["C:\\skin.png", "picture-missing", "skin.png"],
  ["skin.tga", "image-unreadable", "skin.tga"],
])("without a usable %s, a model has its plain colour", async ([path, code, name]) => {
  const model = await read(remembering(path), beside({ "skin.tga": "\0\0\x02" }));
  expect(warningsOf(model)).toEqual({ [code]: [name] });
  expect(model.materials[0].baseColor).toEqual([1, 0, 0, 1]);
});

async function dropped(files: Files) {
  const { groups } = await importFiles(treeOf(files), () => {});
  const model = await compileStored(putFiles(storeOf({}), groups.flat()), "hero.fbx");
  return {
    pictures: model.materials.map((each) => model.images[each.baseColorTexture.image].bytes),
    sideFiles: groups.flat().flatMap(({ sideFiles = [] }) => sideFiles.map(({ name }) => name)),
  };
}

test("a dropped FBX keeps two pictures of one name apart", async () => {
  const { pictures } = await dropped({
    "hero/hero.fbx": remembering("C:\\art\\body\\color.png", "C:\\art\\head\\color.png"),
    "hero/maps/body/color.png": png,
    "hero/maps/head/color.png": CLEAR_PNG,
  });
  expect(pictures).toEqual([png, CLEAR_PNG]);
});

test("a dropped FBX takes its converted pictures along, and not their originals", async () => {
  expect(
    await dropped({
      "hero/source/hero.fbx": remembering("skin.tga", "hair.psd"),
      "hero/source/skin.tga": "\0\0\x02",
      "hero/textures/skin.tga.png": png,
      "hero/textures/Hair.jpeg": jpeg,
    }),
  ).toEqual({ pictures: [png, jpeg], sideFiles: ["skin.png", "hair.png"] });
});

test("every command takes a patched FBX, and finds its picture in another case", async () => {
  const space = new Workspace({
    "hero.fbx": binaryFbx(richScene().records()),
    "hero.fbx.patch.json": patchText({ op: "material", material: "Skin", roughness: 0.25 }),
    "TEXTURES/Leaf.PNG": CLEAR_PNG,
    "box.fbx": remembering("lost.png"),
  });
  const expectWhole = (model) => {
    expect(model.warnings).toEqual([]);
    expect(model.materials[0].roughness).toBe(0.25);
    expect(model.materials[1].normalTexture.image).toBeGreaterThanOrEqual(0);
    expect(model.clips).toMatchObject([{ name: "Wave", end: 1 }]);
  };
  const load = async (source: string, store?: unknown) =>
    compile(await sourceAsset(source, store, { fetch }));

  const { out, err } = await space.succeeds("inspect", "@box.fbx");
  expect(out + err).toContain("lost.png");
  expect(out + err).not.toContain("--allow");
  await space.succeeds("unpack", "@hero.fbx", "-o", "@parts");
  await space.succeeds("pack", "@parts", "-o", "@packed.glb");
  expectWhole(await space.model("packed.glb"));
  await space.succeeds("new", "@box.fbx", "-o", "@game.sb3");
  await space.succeeds("add", "@game.sb3", "@hero.fbx");
  expectWhole(await load("hero", projectJson(space.read("game.sb3")).extensionStorage.rig3d));
  expectWhole(await load(`${(await space.serve("@.")).url}models/hero.fbx`));
});
