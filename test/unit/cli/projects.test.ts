import { chmodSync, copyFileSync, lstatSync, rmSync, statSync, symlinkSync } from "node:fs";
import AdmZip from "adm-zip";
import { strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { append, changeEdits } from "../../../src/assets/store/patch-writing.ts";
import { bytesOf, fileOf, putFiles, readStore } from "../../../src/assets/store/store.ts";
import { openProject } from "../../../src/cli/project/open-project.ts";
import { editGlb } from "../../support/gltf-builder.ts";
import { PLAIN_PROJECT, projectJson, projectText, puppet, sb3Of, splitPuppet } from "./fixtures.ts";
import { patchOf, Workspace } from "./workspace.ts";

const EXTENSION_URL = `data:text/javascript;base64,${btoa("// rig3d.js")}`;

const NOTICE = "Sandbox notice";
const blocksIn = (sb3: Uint8Array) =>
  projectJson(sb3).targets.flatMap(({ name, blocks }) =>
    name === NOTICE ? [] : Object.values(blocks),
  );
const opcodesIn = (sb3: Uint8Array) => blocksIn(sb3).map(({ opcode }) => opcode);
const storedIn = (sb3: Uint8Array) => projectJson(sb3).extensionStorage.rig3d.files;

describe("new", () => {
  test("with --physics, carries both extensions, and makes a floor of another name than the model", async () => {
    const space = new Workspace({ "floor.glb": puppet() });
    await space.succeeds("new", "@floor.glb", "-o", "@game.sb3", "--physics");
    const sb3 = space.read("game.sb3");
    expect(projectJson(sb3).extensionURLs).toEqual({
      rig3d: EXTENSION_URL,
      rig3dPhysics: `data:text/javascript;base64,${btoa("// rig3d-physics.js")}`,
    });
    const bodies = blocksIn(sb3).filter(({ opcode }) => opcode === "rig3dPhysics_setBody");
    expect(bodies.map(({ inputs }) => inputs.NAME[1][1])).toEqual(["floor2", "block", "floor"]);
  });

  test("carries the extension, the model, its patch and its side files, and nothing else", async () => {
    const { gltf, binary, image } = splitPuppet("my%20data.bin", "maps/a.png");
    const space = new Workspace({
      "英雄.gltf": gltf,
      "my data.bin": binary,
      "maps/a.png": image,
      "英雄.gltf.patch.json": patchOf({ op: "rename", clip: "Idle", to: "Idle 2" }),
      "diary.txt": "private",
    });
    await space.succeeds("new", "@英雄.gltf", "-o", "@game.sb3");
    const sb3 = space.read("game.sb3");
    expect(projectJson(sb3).extensionURLs).toEqual({ rig3d: EXTENSION_URL });
    expect(projectJson(sb3).targets.map(({ name }) => name)).toEqual(["Stage", "Model", NOTICE]);
    const [model, ...others] = storedIn(sb3);
    expect(bytesOf(model)).toEqual(space.read("英雄.gltf"));
    expect([...model.sideFiles, ...others].map(({ name }) => name).sort()).toEqual([
      "maps/a.png",
      "my data.bin",
      "英雄.gltf.patch.json",
    ]);
    expect(opcodesIn(sb3)).toEqual([
      "event_whenflagclicked",
      "rig3d_loadModel",
      "rig3d_playAnimation",
      "control_forever",
      "rig3d_drawAll",
    ]);
    expect(blocksIn(sb3)[2].inputs).toEqual({ CLIP: [1, [10, "Idle 2"]], NAME: [1, [10, "英雄"]] });
  });

  test("fits a model of absurd size by a patch, and says so", async () => {
    const space = new Workspace({ "a.glb": puppet(100) });
    expect((await space.succeeds("new", "@a.glb", "-o", "@game.sb3")).out).toMatch(/^Resized/);
    const [model, patch] = storedIn(space.read("game.sb3"));
    expect(bytesOf(model)).toEqual(puppet(100));
    expect(JSON.parse(Buffer.from(bytesOf(patch)).toString())).toEqual(
      patchOf({ op: "transform", scale: 0.01 }),
    );
  });

  test("plays nothing on a model with no clips, and replaces a project only when forced", async () => {
    const space = new Workspace({
      "a.glb": editGlb(puppet(), (json) => delete json.animations),
      "game.sb3": "work",
      "model.sb3": puppet(),
    });
    await space.refuses(["new", "@a.glb", "-o", "@game.sb3"], /already exists/);
    await space.refuses(["new", "@model.sb3", "-o", "@model.sb3", "--force"], /being read/);
    await space.refuses(["new", "@a.glb", "-o", "@a.glb", "--force"], /ends in .sb3/);
    await space.refuses(["new", "@b.glb", "-o", "@game.sb3", "--force"], /no file/);
    await space.succeeds("new", "@a.glb", "-o", "@game.sb3", "--force");
    expect(opcodesIn(space.read("game.sb3"))).not.toContain("rig3d_playAnimation");
  });
});

describe("add", () => {
  test("leaves the rest of the project byte for byte, and gives it a script if it has no block of ours", async () => {
    const before = sb3Of(PLAIN_PROJECT);
    const space = new Workspace({ "a.glb": puppet(), "game.sb3": before });
    expect((await space.succeeds("add", "@game.sb3", "@a.glb")).out).toMatch(
      /^Stored a.glb.*\nAdded a script to "猫"/,
    );
    const after = space.read("game.sb3");
    const assetsOf = (sb3: Uint8Array) =>
      new AdmZip(Buffer.from(sb3))
        .getEntries()
        .flatMap((entry) =>
          entry.entryName === "project.json"
            ? []
            : [[entry.entryName, entry.getCompressedData(), entry.header.crc]],
        );
    expect(assetsOf(after)).toEqual(assetsOf(before));
    expect(Object.keys(unzipSync(after))).toEqual(["a.svg", "project.json", "声音.wav"]);

    const withoutAdditions = projectText(after)
      .replace(/,"rig3d-load-0".*"topLevel":false}/, "")
      .replace(',"rig3d"]', "]")
      .replace(/,"rig3d":{"version":1.*?}]}/, "")
      .replace(`,"extensionURLs":{"rig3d":"${EXTENSION_URL}"}`, "");
    expect(withoutAdditions).toBe(PLAIN_PROJECT);
    expect(opcodesIn(after)).toEqual([
      "motion_movesteps",
      "event_whenflagclicked",
      "rig3d_loadModel",
    ]);
    expect(bytesOf(storedIn(after)[0])).toEqual(puppet());
  });

  test("replaces a model, keeps its stored patch, and drops that once it is packed in", async () => {
    const space = new Workspace({
      "a.glb": puppet(),
      "a.glb.patch.json": patchOf({ op: "transform", scale: 2 }),
    });
    await space.succeeds("new", "@a.glb", "-o", "@game.sb3");
    await space.succeeds("pack", "@a.glb", "-o", "@packed.glb");
    const scripts = blocksIn(space.read("game.sb3"));
    rmSync(space.path("a.glb.patch.json"));
    space.write("a.glb", puppet(3));
    expect((await space.succeeds("add", "@game.sb3", "@a.glb")).out).toMatch(
      /^Replaced a.glb[^\n]*\n$/,
    );
    expect(storedIn(space.read("game.sb3")).map(({ name }) => name)).toEqual([
      "a.glb",
      "a.glb.patch.json",
    ]);
    expect(bytesOf(storedIn(space.read("game.sb3"))[0])).toEqual(puppet(3));
    expect(blocksIn(space.read("game.sb3"))).toEqual(scripts);

    copyFileSync(space.path("packed.glb"), space.path("a.glb"));
    await space.succeeds("add", "@game.sb3", "@a.glb");
    expect(storedIn(space.read("game.sb3")).map(({ name }) => name)).toEqual(["a.glb"]);
  });

  test("replaces a patch that was edited in the project only when forced", async () => {
    const store = changeEdits(
      putFiles(readStore(undefined), [fileOf("a.glb", puppet())]),
      "a.glb",
      append({ op: "hide", node: "Hat" }),
    );
    const sb3 = sb3Of({ targets: [{ isStage: true }], extensionStorage: { rig3d: store } });
    const space = new Workspace({
      "a.glb": puppet(),
      "a.glb.patch.json": patchOf({ op: "transform", scale: 2 }),
      "game.sb3": sb3,
      "downloaded/a.glb": puppet(),
      "downloaded/a.glb.patch.json": bytesOf(store.files[1]),
    });
    await space.refuses(["add", "@game.sb3", "@a.glb"], /edited in the project.*--force/);
    await space.succeeds("add", "@game.sb3", "@a.glb", "--force");
    expect(bytesOf(storedIn(space.read("game.sb3"))[1])).toEqual(space.read("a.glb.patch.json"));
    space.write("game.sb3", sb3);
    await space.succeeds("add", "@game.sb3", "@downloaded/a.glb");
    await space.succeeds("add", "@game.sb3", "@a.glb");
  });

  test("puts no control character into a block, as the editor could not show the sprite", async () => {
    const space = new Workspace({
      "a\x01.glb": editGlb(puppet(), (json) => (json.animations[0].name = "Idle\0\x01")),
      "old.sb3": sb3Of(PLAIN_PROJECT),
    });
    await space.succeeds("new", "@a\x01.glb", "-o", "@new.sb3");
    await space.succeeds("add", "@old.sb3", "@a\x01.glb");
    for (const sb3 of [space.read("new.sb3"), space.read("old.sb3")]) {
      expect(storedIn(sb3)[0].name).toBe("a.glb");
      expect(JSON.stringify(blocksIn(sb3))).toContain('"SOURCE":[1,[10,"a.glb"]]');
      expect(JSON.stringify(blocksIn(sb3))).not.toContain("\\u000");
    }
  });

  test("keeps a link a link, and a private file private", async () => {
    const space = new Workspace({ "a.glb": puppet(), "real.sb3": sb3Of(PLAIN_PROJECT) });
    chmodSync(space.path("real.sb3"), 0o600);
    symlinkSync(space.path("real.sb3"), space.path("game.sb3"));
    await space.succeeds("add", "@game.sb3", "@a.glb");
    expect(lstatSync(space.path("game.sb3")).isSymbolicLink()).toBe(true);
    expect(statSync(space.path("real.sb3")).mode & 0o777).toBe(0o600);
    expect(storedIn(space.read("real.sb3"))).toHaveLength(1);
  });

  test("takes an old project's bare Infinity, zipped with its folder", async () => {
    const text = PLAIN_PROJECT.replace("1e999", "-Infinity");
    const space = new Workspace({
      "a.glb": puppet(),
      "game.sb3": zipSync({ "game/project.json": strToU8(text) }),
    });
    await space.succeeds("add", "@game.sb3", "@a.glb");
    expect(
      new TextDecoder().decode(unzipSync(space.read("game.sb3"))["game/project.json"]),
    ).toMatch(/\["big", -Infinity\][^]*"a.glb"/);
  });

  const withStore = (rig3d: unknown) =>
    sb3Of({ ...JSON.parse(PLAIN_PROJECT), extensionStorage: { rig3d } });
  const bomb = () => openProject(small(), "").withText(" ".repeat(80_000_000));
  const recordIn = (zip: Uint8Array, mark: string) => {
    const bytes = Buffer.from(zip.buffer, zip.byteOffset, zip.length);
    return bytes.subarray(bytes.lastIndexOf(mark));
  };
  const claiming = (size: number, zip: Uint8Array) => {
    recordIn(zip, "PK\x01\x02").writeUInt32LE(size, 24);
    return zip;
  };
  const miscounted = (zip = small(), count = 0) => {
    recordIn(zip, "PK\x05\x06").writeUInt16LE(count, 8);
    return zip;
  };
  const small = () => zipSync({ "project.json": strToU8(PLAIN_PROJECT) });
  const withCostume = () =>
    zipSync({ "project.json": strToU8(PLAIN_PROJECT), "a.svg": strToU8("<svg/>") }, { level: 0 });
  const withWrongChecksum = () => {
    const zip = Buffer.from(withCostume());
    zip.write("Stagy", zip.indexOf("Stage"));
    return zip;
  };

  test.each([
    ["a model", puppet, /not a Scratch 3 project/],
    ["another zip", () => zipSync({ "a.txt": strToU8("a") }), /not a Scratch 3 project/],
    ["Scratch 2", () => sb3Of({ objName: "Stage" }), /Scratch 2/],
    ["half a project", () => sb3Of(PLAIN_PROJECT).subarray(0, 300), /damaged/],
    ["broken JSON", () => sb3Of(PLAIN_PROJECT.slice(0, -5)), /damaged/],
    ["no stage", () => sb3Of({ targets: [] }), /damaged/],
    ["a newer store", () => withStore({ version: 3 }), /newer Rig3D/],
    ["a broken store", () => withStore({ version: 1, files: 3 }), /stored/],
    ["a zip bomb", bomb, /would unpack to 80 MB/],
    ["a claim of 4 GB", () => claiming(4e9, small()), /would unpack to 4000 MB/],
    ["a count that leaves out a costume", () => miscounted(withCostume(), 1), /damaged/],
    ["a project.json that fails its checksum", withWrongChecksum, /damaged/],
    ["two file counts that differ", miscounted, /damaged/],
    ["a size that is understated", () => claiming(10, small()), /damaged/],
  ])("refuses %s", async (_, make, sentence) => {
    await new Workspace({ "a.glb": puppet(), "game.sb3": make() }).refuses(
      ["add", "@game.sb3", "@a.glb"],
      sentence,
    );
  });

  test("refuses a bad model", async () => {
    const space = new Workspace({
      "a.fbx": "Kaydara FBX Binary",
      "game.sb3": sb3Of(PLAIN_PROJECT),
    });
    await space.refuses(["add", "@game.sb3", "@a.fbx"], /FBX/);
  });
});
