import { afterEach, expect, test } from "vitest";
import { compileSample } from "../../../sample-projects/samples.ts";
import { changedPixels, type Picture, pixelAt } from "../../../tools/harness/pixels.ts";
import { openStage } from "../../../tools/harness/stage.ts";

/** The stage is shown at half size. */
const stage = await openStage({ width: 240, height: 180, steppedClock: true });
const colorAt = (picture: Picture, x: number, y: number) =>
  pixelAt(picture, 120 + x / 2, 90 - y / 2);

async function play(name: string) {
  await stage.page.evaluate("vm.setStageSize(480, 360)");
  await stage.loadProject(await compileSample(name));
  await stage.greenFlag();
  await stage.step(4);
}

afterEach(async () => {
  expect(await stage.run("lastError")).toBe("");
  expect(stage.errors).toEqual([]);
});

test("torches light the hall, and the sword shows from inside a pillar", async () => {
  await play("torches");
  expect(await stage.engine(({ scene }) => scene.lights.actors.size)).toBe(49);
  const hall = await stage.save("samples/torches");
  const [red, , blue] = colorAt(hall, -100, -100);
  expect(red).toBeGreaterThan(blue + 20);

  await stage.run("setClock", { MODE: "manual" });
  await stage.run("setPosition", { NAME: "player", X: 0, Y: 0.85, Z: -8.9 });
  await stage.step(2);
  const onTop = await stage.save("samples/torches-pillar");
  await stage.run("setOnTop", { NAME: "hand", DEPTH: "inWorld" });
  await stage.step();
  expect(changedPixels(onTop, await stage.pixels(), 20)).toBeGreaterThan(200);
});

test("a click on a portrait in the character menu chooses that character", async () => {
  await play("character-menu");
  const menu = await stage.save("samples/character-menu");
  const [hero, goblin] = [-92, 0].map((x) => colorAt(menu, x, -122));
  // The grass behind them is paler than the goblin.
  expect(hero[0]).toBeGreaterThan(hero[1]);
  expect(goblin[1]).toBeGreaterThan(goblin[2] + 100);

  await stage.page.mouse.click(120, 90 + 130 / 2);
  await stage.step(2);
  expect(await stage.variable("chosen")).toBe("goblin");
});
