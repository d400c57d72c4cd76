import { expect, test } from "vitest";
import { compileSample } from "../../../sample-projects/samples.ts";
import { changedPixels, contactSheet, savePicture } from "../../../tools/harness/pixels.ts";
import { openStage } from "../../../tools/harness/stage.ts";

const [WIDTH, HEIGHT] = [160, 120];

test("each key of the moods sample changes most of the picture", async () => {
  const stage = await openStage({ width: WIDTH, height: HEIGHT });
  await stage.loadProject(await compileSample("moods"));
  await stage.greenFlag();
  const stepUntil = (isReady) =>
    expect
      .poll(() => stage.step().then(() => stage.engine(isReady)), { timeout: 20_000 })
      .toBe(true);
  await stepUntil(({ scene }) => scene.actors.has("gem"));
  const tiles = [];
  for (const key of "12345") {
    await stage.page.evaluate((key) => void vm.runtime.emit("KEY_PRESSED", key), key);
    if (key === "5") await stepUntil(({ scene }) => !!scene.environment.skyMap.pictures);
    await stage.step();
    tiles.push({ label: key, picture: await stage.pixels() });
  }
  await savePicture("samples/moods", await contactSheet(tiles, 3));
  tiles.forEach(({ picture }, at) => {
    expect(changedPixels(picture, tiles.at(at - 1).picture, 20)).toBeGreaterThan(
      (WIDTH * HEIGHT) / 2,
    );
  });
  expect(await stage.run("lastError")).toBe("");
  expect(stage.errors).toEqual([]);
});
