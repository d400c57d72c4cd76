// The manual's JSON and shell examples. They are here because the command needs the build.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { buildModelFile } from "../../../../sample-projects/models/index.ts";
import { compile } from "../../../../src/assets/compile.ts";
import { folderAsset } from "../../../../src/assets/io/folder-asset.ts";
import { DIST } from "../../../../tools/build/paths.ts";
import { fencesOf, readPages } from "../../../../tools/docs/pages.ts";

const pages = await readPages();
const hero = await buildModelFile("hero");
const { scripts, name, version } = JSON.parse(readFileSync("package.json", "utf8"));

test.each(fencesOf(pages, "json"))(
  "$place parses, and loads if it is a patch or a model",
  async ({ text }) => {
    const json = JSON.parse(text);
    if (!json.edits && !json.meshes) return expect(json).toBeTypeOf("object");
    const files = json.edits
      ? { model: hero, "model.patch.json": Buffer.from(text) }
      : { model: Buffer.from(text) };
    const model = await compile(await folderAsset("model", async (path) => files[path]));
    expect(model.warnings).toEqual([]);
    const made = json.edits?.filter(({ op }) => op === "animate").map((edit) => edit.name);
    const clips = made ?? Object.keys(json.animations ?? {});
    expect(model.clips.map((clip) => clip.name)).toEqual(expect.arrayContaining(clips));
  },
);

const commandsOf = (text: string) =>
  text.split("\n").map((line) =>
    line
      .replace(/#.*|^(\w+=\S+ )+/g, "")
      .trim()
      .split(/ +/),
  );

test.each(fencesOf(pages, "sh"))(
  "$place runs, or names scripts and files that exist",
  ({ text }) => {
    const folder = mkdtempSync(join(tmpdir(), "rig3d-manual-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "hero.glb"), hero);
    for (const words of commandsOf(text)) {
      const [program, ...args] = words[0] === "npx" ? words.slice(1) : words;
      if (program === "rig3d") {
        execFileSync(process.execPath, [join(DIST, "rig3d-cli.cjs"), ...args], {
          cwd: folder,
          stdio: "pipe",
          timeout: 60_000,
        });
      } else if (program === "npm" && args[0] === "install") {
        expect(args).toEqual(["install", `./${name}-${version}.tgz`]);
      } else if (program === "npm") {
        expect(["ci", "pack", ...Object.keys(scripts)]).toContain(
          args[0] === "run" ? args[1] : args[0],
        );
      } else {
        const ours = words.filter((word) => /^(bench|blender|test|tools|\.ci)\/|\.mjs$/.test(word));
        expect(ours, words.join(" ")).not.toEqual([]);
        expect(ours.filter((path) => !existsSync(path))).toEqual([]);
      }
    }
  },
);
