import { expect, test } from "vitest";
import { compileSample } from "../../../sample-projects/samples.ts";
import { pixelAt } from "../../../tools/harness/pixels.ts";
import { openStage } from "../../../tools/harness/stage.ts";

test("in Campfire the fire burns, and a swing hits the goblin with a trail, sparks and dust", async () => {
  const stage = await openStage({ steppedClock: true });
  await stage.loadProject(await compileSample("effects"));
  await stage.page.evaluate(() => vm.setFramerate(10));
  await stage.page.setViewportSize({ width: 160, height: 120 });
  await stage.page.evaluate(() => window.stage.scaffolding.relayout());
  await stage.greenFlag();
  for (let step = 0; step < 40 && (await stage.variable("health")) !== 80; step++)
    await stage.step();
  expect([await stage.variable("health"), await stage.run("lastError")]).toEqual([80, ""]);
  expect(await stage.engine(({ scene }) => scene.particles.ending.length)).toBe(3);
  await stage.run("advanceTime", { SECONDS: 1 });
  await stage.step();
  const picture = await stage.save("effects-sample");
  expect(picture.width).toBe(160);
  const [red, green, blue] = pixelAt(picture, 32, 80);
  expect([red > 220, green > 110, blue < green]).toEqual([true, true, true]);
  expect([await stage.run("lastError"), stage.errors]).toEqual(["", []]);
});
