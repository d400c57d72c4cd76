import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { files, version } from "../../../package.json";
import { HELP } from "../../../src/cli/help.ts";
import { cliMessages } from "../../../src/cli/problems.ts";
import { createProgram } from "../../../src/cli/program.ts";
import { INSPECTION, PAGE, REPORTS } from "../../../src/cli/reports.ts";
import { ROUTES, SERVED_FILES } from "../../../src/cli/serve/routes.ts";
import { languageOf } from "../../../src/cli/terminal.ts";
import { puppet } from "./fixtures.ts";
import { Workspace } from "./workspace.ts";

test("--version and --help succeed, and no command at all shows the help as a failure", async () => {
  const space = new Workspace();
  expect((await space.succeeds("--version")).out).toBe(`${version}\n`);
  expect((await space.succeeds("pack", "--help")).out).toContain("--texture-size <pixels>");
  expect(await space.run()).toMatchObject({ code: 2, err: expect.stringContaining("Commands:") });
});

test.each([
  [["pock"], /no command "pock". Did you mean "pack".*pack, inspect/],
  [["inspect", "@a.glb", "--jsn"], /no option --jsn.*rig3d inspect --help/],
  [["inspect"], /needs "model"/],
  [["inspect", "my", "hero.glb"], /Put quotes/],
  [["pack", "@a.glb"], /needs "-o, --output <file>"/],
  [["pack", "@a.glb", "-o"], /needs a value/],
  [["pack", "@a.glb", "-o", "@b.glb", "--texture-size", "1.5"], /"1.5" is not a whole number/],
  [["serve", "--port", "70000"], /from 0 to 65535/],
])("%j is refused as misuse", async (args, sentence) => {
  await new Workspace({ "a.glb": puppet() }).refuses(args, sentence, 2);
});

test("the locale picks the language", async () => {
  expect(languageOf({ LANG: "zh_CN.UTF-8" })).toBe("zh");
  expect(languageOf({ LC_ALL: "de_DE", LANG: "zh_CN" })).toBe("en");
  const space = new Workspace({ "a.glb": "Kaydara FBX Binary" });
  space.language = "zh";
  expect((await space.run("inspect", "@a.glb")).err).toMatch(/^错误：.*FBX/);
  expect((await space.run("pock")).err).toMatch(/^错误：没有“pock”/);
  expect((await space.run("--help")).out).toMatch(/^用法：[^]*命令：/);
});

test("each sentence has the same values in both languages", () => {
  const valuesIn = (text: string) => [...new Set(text.match(/\{\w+\}/g))].sort();
  for (const { en, zh } of [cliMessages, HELP, REPORTS, INSPECTION, PAGE].flatMap(Object.values)) {
    expect(valuesIn(zh), en).toEqual(valuesIn(en));
    expect(zh, en).toMatch(/\p{Script=Han}/u);
  }
});

test("the manual has every command, flag and route", () => {
  const manual = readFileSync(
    new URL("../../../docs/reference/command.md", import.meta.url),
    "utf8",
  );
  const { commands } = createProgram({ language: "en", dist: "", out() {}, err() {} });
  const words = commands.flatMap((each) => [
    `rig3d ${each.name()}`,
    ...each.options.map(({ long }) => long!),
  ]);
  expect([...words, ...ROUTES].filter((word) => !manual.includes(word))).toEqual([]);
});

test("the package holds all that the command hands out", () => {
  expect(files).toEqual(expect.arrayContaining(SERVED_FILES.map((file) => `dist/${file}`)));
});
