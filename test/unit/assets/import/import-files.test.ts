import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { importFiles } from "../../../../src/assets/import/import-files.ts";
import { unzip } from "../../../../src/assets/import/unzip.ts";
import * as writing from "../../../../src/assets/store/patch-writing.ts";
import type { Failure } from "../../../../src/core/problem.ts";
import { glbToGltf, unpackGlb } from "../../../support/gltf-builder.ts";
import {
  asBytes,
  compileStored,
  type Files,
  gem,
  hero,
  patchText,
  png,
  splitInto,
  storeOf,
  sword,
} from "../kit.ts";

const zipOf = (files: Files) =>
  zipSync(
    Object.fromEntries(Object.entries(files).map(([name, content]) => [name, asBytes(content)])),
  );

async function imported(files: Files) {
  const tree = new Map(
    Object.entries(files).map(([path, content]) => [path, new Blob([asBytes(content)])]),
  );
  const { groups, refused } = await importFiles(tree, () => {});
  return {
    stored: groups
      .flat()
      .map(({ name, sideFiles = [] }) => [name, ...sideFiles.map((side) => side.name)].join(" + ")),
    refused: refused.map(({ name, error }) => `${name}: ${(error as Failure).code}`),
  };
}

describe("dropped files", () => {
  it("become models with their side files and patches, without a pack's litter", async () => {
    const pack = zipOf({
      ...splitInto("宝石/", gem),
      ...splitInto("sword/", sword),
      "sword/scene.gltf.patch.json": patchText(),
      "__MACOSX/sword/._scene.gltf": "junk",
      "preview.png": png,
      "info.json": "{}",
    });
    expect(
      await imported({ "pack.zip": pack, "skin.png": png, "a/gem.glb": gem, "b/gem.glb": gem }),
    ).toEqual({
      stored: [
        "宝石.gltf + scene.bin",
        "sword.gltf + scene.bin",
        "sword.gltf.patch.json",
        "gem.glb",
        "gem 2.glb",
        "skin.png",
      ],
      refused: [],
    });
  });

  it("are found by name alone where the picker has lost their folder", async () => {
    const files = {
      "a.gltf": glbToGltf(gem, "data/My%20Gem.bin"),
      "my gem.BIN": unpackGlb(gem).binary,
    };
    expect((await imported(files)).stored).toEqual(["a.gltf + data/My Gem.bin"]);
  });

  it("never take another model's side file", async () => {
    const files = { ...splitInto("a/", gem), "b/scene.gltf": glbToGltf(gem, "scene.bin") };
    expect(await imported(files)).toEqual({
      stored: ["a.gltf + scene.bin"],
      refused: ["scene.gltf: side-file-missing"],
    });
  });

  it.each<[Files, string]>([
    [{ "a.fbx": "Kaydara FBX Binary  " }, "a.fbx: file-is-fbx"],
    [{ "a.png": "no" }, "a.png: not-an-image"],
    [{ "a.glb.patch.json": "{" }, "a.glb.patch.json: patch-not-json"],
    [{ "a.zip": "not a zip" }, "a.zip: zip-damaged"],
    [{ "a.zip": zipOf({ "a.glb": gem }).slice(0, 900) }, "a.zip: zip-damaged"],
  ])("are refused with the reason, case %#", async (files, reason) => {
    expect(await imported(files)).toEqual({ stored: [], refused: [reason] });
  });
});

describe("a zip", () => {
  const namesIn = async (zip: Uint8Array) => [...(await unzip("a.zip", zip, () => {})).keys()];

  it.each([
    ["GBK", [0xd0, 0xa1, 0xc3, 0xa8, 0xb9, 0xfe], "小猫哈"],
    ["undeclared UTF-8", [...Buffer.from("小猫")], "小猫"],
  ])("may have names in %s", async (_encoding, bytes, name) => {
    const zip = Buffer.from(zipOf({ "xxxxxx.glb": "a" }));
    for (let at; (at = zip.indexOf("xxxxxx")) >= 0;) zip.set(bytes, at);
    expect(await namesIn(zip)).toEqual([`${name}.glb`]);
  });

  it("keeps declared accents", async () => {
    expect(await namesIn(zipOf({ "théa.glb": "a" }))).toEqual(["théa.glb"]);
  });

  it("is stopped by what comes out, whatever size it declares", async () => {
    const bomb = Buffer.from(zipOf({ "a.glb": new Uint8Array(3_000_000) }));
    bomb.writeUInt32LE(10, 22);
    await expect(unzip("a.zip", bomb, () => {}, 1_000_000)).rejects.toThrow("zip-too-large");
  });
});

describe("writing a patch", () => {
  const { append, changeEdits, drop, patchOf, setting, show } = writing;
  const byHand = {
    $schema: "patch.schema.json",
    version: 1,
    edits: [
      { turn: [0, 90, 0], op: "transform" },
      { op: "hide", clip: "Run" },
      { op: "rename", clip: "Run", to: "Dash" },
      { op: "material", material: "Hero", roughness: 0.2 },
      { op: "material", color: "#000000" },
    ],
  };
  const store = storeOf({ a: hero, "a.patch.json": JSON.stringify(byHand) });
  const after = (change: writing.EditChange) => patchOf(changeEdits(store, "a", change), "a");

  it("changes a setting in its place, and leaves the rest as written", () => {
    const edits = [{ ...byHand.edits[0], height: 2 }, ...byHand.edits.slice(1)];
    expect(JSON.stringify(after(setting({ op: "transform", height: 2 })))).toBe(
      JSON.stringify({ ...byHand, edits }),
    );
    expect(after(setting({ op: "transform", turn: undefined })).edits).toEqual(
      byHand.edits.slice(1),
    );
  });

  it("puts a setting after an edit that would undo it", () => {
    const red = { op: "material", material: "Hero", color: "#ff0000" } as const;
    expect(after(setting(red)).edits).toEqual([...byHand.edits, red]);
  });

  it("shows what was hidden under an earlier name", () => {
    expect(after(show("clip", "Dash")).edits).toEqual(
      byHand.edits.filter(({ op }) => op !== "hide"),
    );
  });

  it("leaves no empty patch, and writes over none that it cannot read", () => {
    const edited = changeEdits(storeOf({ a: gem }), "a", append({ op: "hide", clip: "Spin" }));
    expect(changeEdits(edited, "a", drop(0))).toEqual(storeOf({ a: gem }));
    const newer = storeOf({ a: gem, "a.patch.json": '{"version": 2}' });
    expect(() => changeEdits(newer, "a", drop(0))).toThrow("patch-too-new");
  });

  it("follows a renamed lender", async () => {
    const lending = storeOf({
      a: gem,
      b: gem,
      "a.patch.json": patchText({ op: "borrow", file: "b", name: "Lent" }),
    });
    const model = await compileStored(writing.renameEverywhere(lending, "b", "宝石.glb"), "a");
    expect(model.clips.map(({ name }) => name)).toEqual(["Spin", "Lent"]);
  });
});
