import { describe, expect, it } from "vitest";
import { compile } from "../../../../src/assets/compile.ts";
import { folderAsset } from "../../../../src/assets/io/folder-asset.ts";
import { bundleModel } from "../../../../src/assets/store/bundle.ts";
import * as stores from "../../../../src/assets/store/store.ts";
import {
  asBytes,
  compileStored,
  type Files,
  gem,
  hero,
  jpeg,
  patchText,
  png,
  splitInto,
  storeOf,
  sword,
} from "../kit.ts";

const { bytesOf, fileOf, findFile, putFiles, readStore, removeFile, renameFile } = stores;
const reader = (files: Files) => async (path: string) =>
  Object.hasOwn(files, path) ? asBytes(files[path]) : undefined;
const namesIn = (items: readonly { name: string }[]) => items.map(({ name }) => name);

describe("a store", () => {
  it.each([0, 1, 2, 3, 24_576, 24_577, 100_001])("keeps %i bytes as standard base64", (length) => {
    const bytes = Uint8Array.from({ length }, (_, at) => at * 31 + (at >> 8));
    const file = fileOf("a", bytes);
    expect(file.data).toBe(Buffer.from(bytes).toString("base64"));
    expect(Buffer.from(bytesOf(file)).equals(bytes)).toBe(true);
    expect(stores.sizeOf(file)).toBe(length);
  });

  it.each(["__proto__", "constructor", "小猫 1.glb", "a/b\\c", "<b>"])(
    "takes the name %s",
    (name) => {
      const saved = JSON.stringify(putFiles(readStore(undefined), [fileOf(name, gem)]));
      expect(findFile(readStore(JSON.parse(saved)), name, "model")?.name).toBe(name);
      expect(findFile(readStore(undefined), name, "model")).toBeUndefined();
    },
  );

  it.each([
    [{ version: 3, files: "anything" }, "store-too-new"],
    ["text", "store-malformed"],
    [{ files: [] }, "store-malformed"],
    [{ version: 1, files: [null] }, "store-malformed"],
    [{ version: 1, files: [{ name: "a", data: "", sideFiles: null }] }, "store-malformed"],
    [{ version: 1, files: [fileOf("a", png), fileOf("a", png)] }, "store-malformed"],
  ])("refuses what it cannot read, case %#", (json, code) => {
    expect(() => readStore(json)).toThrow(code);
  });

  it("measures damaged data, and ignores side files of side files", () => {
    const sideFiles = [{ name: "b", data: "AAAA", sideFiles: [{ data: 1 }] }];
    expect(stores.sizeOf({ name: "a", data: "", sideFiles })).toBe(3);
    expect(stores.sizeOf({ name: "a", data: "=" })).toBe(0);
  });

  it("keeps keys that it does not know", () => {
    const store = readStore({ version: 1, note: 1, files: [{ name: "a", data: "", tag: 2 }] });
    const changed = renameFile(putFiles(store, [fileOf("c", png)]), "a", "b");
    expect(changed).toMatchObject({ note: 1, files: [{ name: "b", tag: 2 }, { name: "c" }] });
  });

  it("forgives case and the extension, after exact names", () => {
    const store = storeOf({ "hero.png": png, "Hero.glb": gem, "hero.gltf": "{}", "é.glb": gem });
    const found = (name: string) => findFile(store, name, "model")?.name;
    expect(["hero", " HERO.GLB", "hero.gltf", "HERO.GLTF", "e\u0301", "her"].map(found)).toEqual([
      ...["Hero.glb", "Hero.glb", "hero.gltf", "hero.gltf", "é.glb", undefined],
    ]);
    expect(findFile(store, "hero", "image")?.name).toBe("hero.png");
  });

  it("moves and removes a patch with its model, and never renames over a file", () => {
    const store = storeOf({ a: gem, "a.patch.json": patchText(), b: gem });
    expect(namesIn(renameFile(store, "a", "c").files)).toEqual(["c", "c.patch.json", "b"]);
    expect(namesIn(removeFile(store, "a").files)).toEqual(["b"]);
    expect(() => renameFile(store, "a", "b")).toThrow("stored-name-taken");
    expect(() => renameFile(store, "a", " ")).toThrow("stored-name-unusable");
    expect(() => renameFile(store, "b", "x.patch.json")).toThrow("stored-name-unusable");
  });

  it("refuses more than a project can save", () => {
    const data = "A".repeat(4_000_000);
    // Files with equal content would be stored once.
    const files = Array.from({ length: 101 }, (_, at) => ({
      name: `${at}`,
      data: `${1000 + at}${data}`,
    }));
    expect(() => putFiles(readStore(undefined), files)).toThrow("store-full");
  });
});

describe("stored models", () => {
  it("each keep their own scene.bin and their patch's texture.png", async () => {
    let store = readStore(undefined);
    const patch = patchText({ op: "texture", image: "texture.png" });
    const cases = [
      ["gem", gem, png],
      ["sword", sword, jpeg],
    ] as const;
    for (const [name, glb, image] of cases) {
      const files = { ...splitInto("", glb), "scene.gltf.patch.json": patch, "texture.png": image };
      store = putFiles(
        store,
        (await bundleModel(await folderAsset("scene.gltf", reader(files)), name)).files,
      );
    }
    for (const [name, glb, image] of cases) {
      const [model, original] = [
        await compileStored(store, name),
        await compile(await folderAsset("a", reader({ a: glb }))),
      ];
      expect(model.meshes[0].primitives[0].positions).toEqual(
        original.meshes[0].primitives[0].positions,
      );
      expect(model.images.map(({ bytes }) => [...bytes])).toEqual([[...image]]);
    }
  });

  it("take along what a patch includes and borrows, from other folders", async () => {
    const files = {
      "hero.glb": hero,
      "hero.glb.patch.json": JSON.stringify({ version: 1, include: ["../shared/all.json"] }),
      "../shared/all.json": patchText({
        op: "borrow",
        file: "moves/scene.gltf",
        clip: "Hello",
        name: "Hi",
      }),
      ...splitInto("../shared/moves/", hero),
      "../shared/moves/scene.gltf.patch.json": patchText({
        op: "rename",
        clip: "Wave",
        to: "Hello",
      }),
    };
    const bundle = await bundleModel(await folderAsset("hero.glb", reader(files)));
    const model = await compileStored(putFiles(readStore(undefined), bundle.files), "hero.glb");
    expect(model.warnings).toEqual([]);
    expect(namesIn(model.clips)).toContain("Hi");
  });

  it("may borrow from each other", async () => {
    const from = (file: string) =>
      patchText({ op: "borrow", file, clip: "Spin", name: `of ${file}` });
    const store = storeOf({ a: gem, b: gem, "a.patch.json": from("b"), "b.patch.json": from("a") });
    expect(namesIn((await compileStored(store, "a")).clips)).toEqual(["Spin", "of b"]);
  });
});
