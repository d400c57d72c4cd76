import { spawnSync } from "node:child_process";
import { chmodSync, chownSync, readdirSync, statSync } from "node:fs";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { ROOT } from "../../../tools/build/paths.ts";
import { PLAIN_PROJECT, projectJson, puppet, sb3Of } from "./fixtures.ts";
import { Workspace } from "./workspace.ts";

const onPosix = test.skipIf(process.platform === "win32");

test("several adds to one project at once all take effect", async () => {
  const names = ["a.glb", "b.glb", "c.glb"];
  const space = new Workspace({ "game.sb3": sb3Of(PLAIN_PROJECT) });
  for (const name of names) space.write(name, puppet());
  const before = Object.keys(space.contents());
  await Promise.all(names.map((name) => space.succeeds("add", "@game.sb3", `@${name}`)));
  const { files } = projectJson(space.read("game.sb3")).extensionStorage.rig3d;
  expect(files.map(({ name }) => name).sort()).toEqual(names);
  expect(Object.keys(space.contents())).toEqual(before);
});

onPosix("a project keeps its mode and its owner, whatever the umask", async () => {
  const space = new Workspace({ "game.sb3": sb3Of(PLAIN_PROJECT), "a.glb": puppet() });
  const path = space.path("game.sb3");
  chmodSync(path, 0o666);
  if (process.getuid() === 0) chownSync(path, 1234, 5678);
  const { mode, uid, gid } = statSync(path);
  await space.succeeds("add", "@game.sb3", "@a.glb");
  expect(statSync(path)).toMatchObject({ mode, uid, gid });
});

test("pack keeps a copy of an output that it did not write, and of no other", async () => {
  const space = new Workspace({ "a.glb": puppet(), "out.glb": puppet(), "out.glb.bak": "older" });
  const first = await space.succeeds("pack", "@a.glb", "-o", "@out.glb");
  expect(first.err).toMatch(/not written by pack, so a copy of it is kept as ".*out\.glb\.2\.bak"/);
  expect(space.read("out.glb.2.bak")).toEqual(space.read("a.glb"));
  const before = space.contents();
  expect((await space.succeeds("pack", "@a.glb", "-o", "@out.glb")).err).not.toMatch(/copy/);
  expect(space.contents()).toEqual(before);
});

onPosix.for([
  ["file", `writeAtomically("out/a", new Uint8Array(50e6))`],
  ["folder", `writeFolder("out/a", new Map(Array.from(Array(999), (_, at) => ["" + at, "x"])))`],
])("Ctrl+C while a %s is written leaves nothing behind", async ([, call]) => {
  const space = new Workspace({ "out/kept": "" });
  const contents = `import { readdirSync } from "node:fs";
    import { writeAtomically } from "./src/cli/disk/write.ts";
    import { writeFolder } from "./src/cli/disk/write-folder.ts";
    const interrupt = () =>
      readdirSync("out").length > 1 ? process.kill(process.pid, "SIGINT") : setImmediate(interrupt);
    interrupt();
    ${call};`;
  const outfile = space.path("write.cjs");
  await build({ stdin: { contents, resolveDir: ROOT }, bundle: true, platform: "node", outfile });
  expect(spawnSync(process.execPath, [outfile], { cwd: space.root }).signal).toBe("SIGINT");
  expect(readdirSync(space.path("out"))).toEqual(["kept"]);
});
