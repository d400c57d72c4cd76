import { beforeAll, expect, test } from "vitest";
import { blocksOf } from "../../../../extensions/shared/block.ts";
import { translatorFor } from "../../../../src/core/wording.ts";
import { openStage, type Stage } from "../../../../tools/harness/stage.ts";
import { extensionFolders, loadPalette } from "../../../../tools/sb3/extensions.ts";
import { allWordings, placeholdersOf } from "../../../unit/tools/docs/wordings.ts";

let stage: Stage;

beforeAll(async () => {
  stage = await openStage({
    width: 48,
    height: 36,
    locale: "zh-cn",
    extensions: extensionFolders(),
  });
});

test.each(extensionFolders())("TurboWarp gets %s's palette in Chinese", async (folder) => {
  const palette = await loadPalette(folder);
  const shown = await stage.page.evaluate((id) => {
    const { name, blocks } = stage.runtime._blockInfo.find((each) => each.id === id);
    return [name, ...blocks.map(({ info }) => info.text).filter(Boolean)];
  }, palette.id);
  const others = palette.sections.flatMap(({ label, buttons = [] }) => [
    ...(label ? [label] : []),
    ...buttons.map(({ text }) => text),
  ]);
  const wanted = [palette.name, ...others, ...blocksOf(palette).map(({ text }) => text)];
  const uncounted = shown.map((text) => text.replace(/\d+(?= 个积木)/, "{count}"));
  expect(uncounted.sort()).toEqual(wanted.map(({ zh }) => zh).sort());
});

test("a block's error is in Chinese", async () => {
  await stage.run("draw", { NAME: "勇者" });
  expect(await stage.run("lastError")).toContain("没有“勇者”");
});

test.each([
  ["zh-cn", "zh"],
  ["en", "en"],
] as const)("Scratch.translate formats every wording in %s", async (locale, language) => {
  const cases = (await allWordings()).map((wording) => {
    const names = placeholdersOf(wording.en).map((each) => each.slice(1, -1));
    return { wording, values: Object.fromEntries(names.map((name) => [name, `it's {${name}}`])) };
  });
  await stage.module("extensions/shared/translate.ts", "translation");
  const formatted = await stage.page.evaluate(
    async ({ cases, locale }) => {
      await stage.vm.setLocale(locale);
      return cases.map(({ wording, values }) => window.translation.translate(wording, values));
    },
    { cases, locale },
  );
  expect(formatted).toEqual(
    cases.map(({ wording, values }) => translatorFor(language)(wording, values)),
  );
  expect(stage.errors).toEqual([]);
});
