import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { compileSample } from "../../../../sample-projects/samples.ts";
import { openPage } from "../../../../tools/harness/browser.ts";
import { TEST_RESULTS } from "../../../../tools/harness/folders.ts";
import { addPilot, goblinShare, keepPhotograph } from "../../../../tools/harness/open-game.ts";

const { loadProject, Packager } = createRequire(import.meta.url)("@turbowarp/packager");

test("packaged with the default options, one HTML file plays to a win offline", async () => {
  const packager = new Packager();
  packager.project = await loadProject(await compileSample("game", { embed: true }));
  const { type, data } = await packager.package();
  expect(type).toBe("text/html");
  const path = join(TEST_RESULTS, "game/packaged.html");
  mkdirSync(join(path, ".."), { recursive: true });
  writeFileSync(path, data);

  const { page, errors } = await openPage({ width: 240, height: 180, gallery: false });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.context().setOffline(true);
  const url = pathToFileURL(path).href;
  await page.goto(url);
  await page.locator("#launch").waitFor();
  await addPilot(page);
  await page.locator("#launch").click();
  await page.evaluate(() => pilot.reachTitle());

  await page.evaluate(() => (pilot.pressSpace(), pilot.play(200, 30), pilot.play(3)));
  expect(await goblinShare(page, "packaged-battle")).toBeGreaterThan(0.02);
  await page.evaluate(() => (pilot.play(200), pilot.wait(2)));
  expect(await page.evaluate(() => pilot.state())).toMatchObject({ state: "won", lastError: "" });
  expect(await page.evaluate(() => pilot.mostGoblins)).toBe(30);
  await keepPhotograph(page, "packaged-won");
  expect(errors).toEqual([]);
  expect(requests.filter((each) => !/^(data|blob):/.test(each))).toEqual([url]);
});
