// Takes each entry of the two registries through everything that handles files.
import { zipSync } from "fflate";
import { describe, expect, test, vi } from "vitest";
import { compile } from "../../../src/assets/compile.ts";
import { importFiles } from "../../../src/assets/import/import-files.ts";
import { sourceAsset } from "../../../src/assets/io/source-asset.ts";
import { findFile, putFiles, readStore } from "../../../src/assets/store/store.ts";
import { describeProblem, translatorFor } from "../../../src/core/wording.ts";
import { IMAGE_TYPES } from "../../../src/formats/images/image-types.ts";
import { MODEL_FORMATS, MODEL_ONLY_ENDINGS } from "../../../src/formats/model-formats.ts";
import { formatMessages } from "../../../src/formats/problems.ts";
import { readModel } from "../../../src/formats/read-model.ts";
import { REFUSED_FORMATS } from "../../../src/formats/refused-formats.ts";
import type { Model } from "../../../src/model/model.ts";
import { binaryFbx, FbxScene } from "../../support/fbx-builder.ts";
import { glbToGltf, unpackGlb } from "../../support/gltf-builder.ts";
import { ktx2Quarters } from "../../support/ktx2.ts";
import { quadrants } from "../../support/trait-materials.ts";
import { asBytes, type Files, gem, patchText, png } from "../assets/kit.ts";
import { projectJson } from "../cli/fixtures.ts";
import { Workspace } from "../cli/workspace.ts";

// One more entry, which no other code knows of. It is text that names a file that names another.
vi.mock("../../../src/formats/model-formats.ts", async (original) => {
  const { MODEL_FORMATS, MODEL_ONLY_ENDINGS } = await original();
  const { readGlb } = await import("../../../src/formats/gltf/read-gltf.ts");
  const lastWord = (bytes) => new TextDecoder().decode(bytes).split(" ").pop();
  const sideFiles = async ({ bytes, follow }) => {
    const list = await follow("uri", lastWord(bytes));
    return [lastWord(bytes), lastWord(await list.bytes())];
  };
  const toy = {
    endings: [".toy"],
    mimeType: "model/x-toy",
    text: /^toy /,
    sideFiles,
    async read(file) {
      const [, shape] = await sideFiles(file);
      return readGlb({ bytes: await (await file.follow("uri", shape)).bytes() });
    },
  };
  return {
    MODEL_FORMATS: [...MODEL_FORMATS, toy],
    MODEL_ONLY_ENDINGS: [...MODEL_ONLY_ENDINGS, ".toy"],
  };
});

const flat = { model_id: "m", meshes: [{ name: "Leaf", v: [0, 0, 0, 1, 0, 0, 0, 1, 0] }] };

/** A model and its side files, by each format's usual ending. A new format needs a line here. */
const SAMPLES: Record<string, [main: Files[string], sideFiles?: Files]> = {
  ".glb": [gem],
  ".gltf": [glbToGltf(gem, "data/a.bin"), { "data/a.bin": unpackGlb(gem).binary }],
  ".vrm": [gem],
  ".vrma": [gem],
  ".json": [JSON.stringify({ ...flat, skeletons: {} })],
  ".fbx": [binaryFbx(new FbxScene().withTriangle().records())],
  ".obj": [
    "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Leaf\nf 1 2 3",
    { "a.mtl": "newmtl Leaf\nmap_Kd C:\\art\\leaf.png", "art/leaf.png": png },
  ],
  ".toy": ["toy a.list", { "a.list": "shape a.shape", "a.shape": gem }],
};

const eachEnding = (types) =>
  types.flatMap((type) => type.endings.map((ending) => [ending, type] as const));

const mapped = (files: Files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, data]) => [path, change(asBytes(data))]));

const zipped = (files: Files): Files => ({ "pack.zip": zipSync(mapped(files, (bytes) => bytes)) });

async function storeFrom(files: Files) {
  const tree = new Map(Object.entries(mapped(files, (bytes) => new Blob([bytes]))));
  const { groups, refused } = await importFiles(tree, () => {});
  expect(refused).toEqual([]);
  return putFiles(readStore(undefined), groups.flat());
}

const load = async (source: string, store?: unknown) =>
  compile(await sourceAsset(source, store, { fetch }));

function expectShapes(model: Model) {
  expect(model.meshes[0].primitives).not.toEqual([]);
  expect(model.warnings).toEqual([]);
}

describe.for(eachEnding(MODEL_FORMATS))("a model named %s", ([ending, { endings, mimeType }]) => {
  const [main, sideFiles = {}] = SAMPLES[endings[0]];
  const name = `Thing${ending.toUpperCase()}`;
  const files = { [name]: main, ...sideFiles, "readme.txt": "Thank you!" };

  test.for([
    ["loose", files],
    ["in a zip", zipped(files)],
  ])("is stored with its side files when %s, and loads by name", async ([, dropped]) => {
    const store = await storeFrom(dropped);
    expect(store.files.map((file) => file.name)).toEqual([name]);
    expect((store.files[0].sideFiles ?? []).map((file) => file.name)).toEqual(
      Object.keys(sideFiles),
    );
    for (const source of [name, "thing"]) expectShapes(await load(source, store));
  });

  test("is taken for a file's name when nothing is stored", async () => {
    await expect(load(name)).rejects.toMatchObject({ code: "nothing-stored" });
  });

  test("is packed, and put into a project, by the command", async () => {
    const space = new Workspace(files);
    await space.succeeds("pack", `@${name}`, "-o", "@packed.glb");
    expectShapes(await space.model("packed.glb"));
    await space.succeeds("new", `@${name}`, "-o", "@game.sb3");
    expectShapes(await load(name, projectJson(space.read("game.sb3")).extensionStorage.rig3d));
    expect((await space.succeeds("inspect", "--help")).out.toLowerCase()).toContain(
      ending.slice(1),
    );
  });

  test("is served with its side files", async () => {
    const { url } = await new Workspace(files).serve("@.");
    expect((await fetch(`${url}models/${name}`)).headers.get("Content-Type")).toBe(mimeType);
    expectShapes(await load(`${url}models/${name}`));
    expect((await fetch(`${url}models/readme.txt`)).status).toBe(404);
  });
});

describe.for(eachEnding(IMAGE_TYPES))("an image named %s", ([ending, type]) => {
  const name = `Skin${ending}`;
  const sample = () => (type.name === "KTX2" ? ktx2Quarters() : quadrants(type.name.toLowerCase()));

  test("is stored from a zip, and found by name", async () => {
    const store = await storeFrom(zipped({ [name]: await sample(), "readme.txt": "Thank you!" }));
    expect(findFile(store, "skin", "image")?.name).toBe(name);
    expect(findFile(store, "skin", "model")).toBeUndefined();
  });

  test("is served as a texture, and unpacked under its usual ending", async () => {
    const space = new Workspace({
      [name]: await sample(),
      "a.glb": gem,
      "a.glb.patch.json": patchText({ op: "texture", image: name }),
    });
    const { url } = await space.serve("@.");
    expect((await fetch(`${url}models/${name}`)).headers.get("Content-Type")).toBe(type.mimeType);
    expect((await load(`${url}models/a.glb`)).images).toMatchObject([{ mimeType: type.mimeType }]);
    await space.succeeds("unpack", "@a.glb", "-o", "@parts");
    expect(space.read(`parts/images/Skin${type.endings[0]}`)).toEqual(space.read(name));
  });
});

test("no ending is in two tables", () => {
  const all = [...MODEL_FORMATS, ...IMAGE_TYPES, ...REFUSED_FORMATS].flatMap((row) => row.endings);
  expect(all).toEqual([...new Set(all)]);
});

test.for([
  ["unknown-format", asBytes("words")],
  ["file-is-picture", png],
  ["json-is-not-a-model", asBytes("{}")],
])("%s names every format", async ([code, bytes]) => {
  const problem = await readModel({ bytes }).catch((error) => error);
  expect(problem.code).toBe(code);
  for (const language of ["en", "zh"]) {
    const sentence = describeProblem(problem, formatMessages, translatorFor(language));
    expect(sentence).toContain(MODEL_ONLY_ENDINGS.join(", "));
    expect(sentence).toContain(".toy");
  }
});
