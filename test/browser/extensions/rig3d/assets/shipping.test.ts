import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import Packager from "@turbowarp/packager";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, it } from "vitest";
import { DIST, ROOT } from "../../../../../tools/build/paths.ts";
import { openPage } from "../../../../../tools/harness/browser.ts";
import { changedPixels, isWhole, outlineOf } from "../../../../../tools/harness/pixels.ts";
import { openStage } from "../../../../../tools/harness/stage.ts";
import { dataUrl } from "../../../../support/gltf-builder.ts";
import { projectJson } from "../editor/dialog-driver.ts";

/** Saved by release 1: a .gltf with its side file, a patch with its own, and a picture. */
const saved = await readFile(join(ROOT, "test/fixtures/release-1/stored-model.sb3"));
const FACTS = ["animations", "height", "warnings"];
const EXPECTED = ['["Twirl"]', 2, "[]"];

it("a project of release 1 opens whole, and is saved again with the same store", async () => {
  const player = await openStage({ width: 120, height: 90, steppedClock: true });
  await player.loadProject(saved);
  await player.greenFlag();
  await player.step(2);
  const before = await player.save("assets/release-1");
  await player.step(5);
  expect(isWhole(outlineOf(before))).toBe(true);
  expect(changedPixels(before, await player.pixels())).toBeGreaterThan(50);
  const facts = await player.runAll(
    FACTS.map((PROPERTY) => ["modelInfo", { PROPERTY, NAME: "hero" }]),
  );
  expect(facts).toEqual(EXPECTED);
  const { extensionStorage } = projectJson(await player.saveProject());
  expect(extensionStorage).toEqual(projectJson(saved).extensionStorage);
  expect(extensionStorage.rig3d.files).toHaveLength(3);
  expect([await player.run("lastError"), player.errors]).toEqual(["", []]);
});

it("stored models survive the packager, and load from one file with no network", async () => {
  const json = projectJson(saved);
  json.extensionURLs.rig3d = dataUrl(await readFile(join(DIST, "rig3d.js")), "text/javascript");
  const packager = new Packager.Packager();
  packager.project = await Packager.loadProject(
    zipSync({ ...unzipSync(saved), "project.json": strToU8(JSON.stringify(json)) }),
  );
  const path = join(ROOT, "test-results/assets/packaged.html");
  await mkdir(join(path, ".."), { recursive: true });
  await writeFile(path, (await packager.package()).data);

  const { page, errors, outsideRequests } = await openPage({ width: 120, height: 90 });
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(path).href);
  await page.locator("#launch").click();
  await page.waitForFunction(`vm.runtime.ext_rig3d.isLoaded({ NAME: "hero" }, {})`);
  const facts = await page.evaluate(
    `vm.quit(), ${JSON.stringify(FACTS)}.map((PROPERTY) => vm.runtime.ext_rig3d.modelInfo({ PROPERTY, NAME: "hero" }, {}))`,
  );
  expect([facts, errors, outsideRequests]).toEqual([EXPECTED, [], []]);
});
