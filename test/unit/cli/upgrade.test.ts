import { rmSync, statSync } from "node:fs";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { EXTENSIONS } from "../../../src/cli/project/extension-copies.ts";
import { VERSION } from "../../../src/core/version.ts";
import { extensionFolders, loadPalette } from "../../../tools/sb3/extensions.ts";
import { PLAIN_PROJECT, projectText, puppet, sb3Of } from "./fixtures.ts";
import { Workspace } from "./workspace.ts";

const source = (id: string, version?: string, by = "Rig3D") =>
  `// Name: 名\n// ID: ${id}\n${version ? `// Version: ${version}\n` : ""}// By: ${by}\n\n${"run();".repeat(900)}`;
const asFile = (text: string) =>
  `data:text/javascript;base64,${Buffer.from(text).toString("base64")}`;
const asPasted = (text: string) => `data:application/javascript,${encodeURIComponent(text)}`;
const textWith = (urls: object) =>
  PLAIN_PROJECT.replace('"extensions"', `"extensionURLs" : ${JSON.stringify(urls)},\n"extensions"`);
const spaceWith = (urls: object) => new Workspace({ "game.sb3": sb3Of(textWith(urls)) });

test("it knows every extension", async () => {
  const built = extensionFolders().map(async (folder) => [
    (await loadPalette(folder)).id,
    `${folder}.js`,
  ]);
  expect(EXTENSIONS.map(({ id, file }) => [id, file]).sort()).toEqual(
    (await Promise.all(built)).sort(),
  );
});

test("it replaces each older copy, however it was added, and nothing else", async () => {
  const urls = {
    other: asFile(source("other")),
    rig3d: asFile(source("rig3d")),
    omniGLB: asPasted(source("omniGLB", "1.10.0")),
    flexGLTF: asFile(`\ufeff${source("flexGLTF").replaceAll("\n", "\r\n")}`),
    matrix: asFile(source("matrix", VERSION)),
  };
  const space = spaceWith(urls);
  const before = unzipSync(space.read("game.sb3"));
  expect((await space.succeeds("upgrade", "@game.sb3")).out.split("\n")).toEqual([
    `Upgraded Rig3D from 1.0.0 to ${VERSION}.`,
    `Upgraded OmniGLB from 1.10.0 to ${VERSION}.`,
    `Upgraded FlexGLTF from 1.0.0 to ${VERSION}.`,
    `Matrix is already ${VERSION}.`,
    expect.stringMatching(/^Wrote .*Reload/),
    "",
  ]);
  const after = space.read("game.sb3");
  const [rig3d, omniGLB, flexGLTF] = ["rig3d", "omniglb", "flexgltf"].map((name) =>
    asFile(`// ${name}.js`),
  );
  expect(projectText(after)).toBe(textWith({ ...urls, rig3d, omniGLB, flexGLTF }));
  expect({ ...unzipSync(after), "project.json": 0 }).toEqual({ ...before, "project.json": 0 });
});

test("it upgrades Rig3D and its physics together", async () => {
  const space = spaceWith({
    rig3d: asFile(source("rig3d", "1.5.0")),
    rig3dPhysics: asFile(source("rig3dPhysics", "1.5.0")),
  });
  await space.succeeds("upgrade", "@game.sb3");
  expect(projectText(space.read("game.sb3"))).toBe(
    textWith({ rig3d: asFile("// rig3d.js"), rig3dPhysics: asFile("// rig3d-physics.js") }),
  );
});

test.each([
  ["this version", { rig3d: asFile(source("rig3d", VERSION)) }, /is already/],
  ["an address", { rig3d: "http://localhost:8000/rig3d.js" }, /loads it from http:\/\/localhost/],
  ["an original", { omniGLB: asFile(source("omniGLB", undefined, "Someone")) }, /Conf-Engine/],
  ["another of ours", { matrix: asFile(source("rig3d")) }, /not one of Rig3D's releases/],
  ["no version", { rig3d: asFile(source("rig3d", "next")) }, /not one of Rig3D's releases/],
  ["broken base64", { rig3d: "data:;base64,A%%" }, /not one of Rig3D's releases/],
  ["no text", { rig3d: 7 }, /has none/],
])("it leaves %s alone, and says so", async (_, urls, sentence) => {
  const space = spaceWith(urls);
  const { ino } = statSync(space.path("game.sb3"));
  const { out } = await space.succeeds("upgrade", "@game.sb3");
  expect(out).toMatch(sentence);
  expect(out).toMatch(/was not changed/);
  expect(statSync(space.path("game.sb3")).ino).toBe(ino);
});

test("it refuses to go down, and loses nothing on bad input", async () => {
  const older = { rig3d: asFile(source("rig3d")), matrix: asFile(source("matrix")) };
  const space = spaceWith({ ...older, matrix: asFile(source("matrix", "10.0.0")) });
  await space.refuses(["upgrade", "@game.sb3"], /Matrix 10\.0\.0, which is newer/);
  space.write("old.sb3", sb3Of(textWith(older)));
  space.write("cut.sb3", space.read("old.sb3").slice(0, -40));
  space.write("a.glb", puppet());
  await space.refuses(["upgrade", "@cut.sb3"], /damaged/);
  await space.refuses(["upgrade", "@a.glb"], /not a Scratch 3 project/);
  await space.refuses(["upgrade", "@gone.sb3"], /no file/);
  rmSync(space.path(".dist/matrix.js"));
  await space.refuses(["upgrade", "@old.sb3"], /no file.*matrix\.js/);
});

test("add mentions an older copy, and only that", async () => {
  const space = spaceWith({
    rig3d: asFile(source("rig3d")),
    matrix: asFile(source("matrix", VERSION)),
  });
  space.write("a.glb", puppet());
  const { err } = await space.succeeds("add", "@game.sb3", "@a.glb");
  expect(err.match(/carries .*/g)).toEqual([expect.stringMatching(/Rig3D 1\.0\.0.*rig3d upgrade/)]);
});
