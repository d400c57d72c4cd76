import { expect, test } from "vitest";
import { openStage } from "../../../../../tools/harness/stage.ts";

test("a drag orbits the camera, unless it holds a sprite", async () => {
  const stage = await openStage({ width: 200, height: 150, steppedClock: true });
  const { mouse } = stage.page;
  const cameraX = () => stage.engine(({ world }) => world.scene.camera.position[0]);
  async function drag(holdsSprite) {
    const before = await cameraX();
    await mouse.move(100, 75);
    await mouse.down();
    await stage.step();
    await mouse.move(102, 75);
    await stage.step();
    // The editor picks a sprite up once the mouse has moved a little.
    if (holdsSprite) await stage.page.evaluate(() => stage.target().startDrag());
    await mouse.move(140, 75);
    await stage.step(2);
    await mouse.up();
    await stage.page.evaluate(() => stage.target().stopDrag());
    await stage.step();
    return Math.abs((await cameraX()) - before);
  }
  await stage.run("orbitCamera");
  await stage.step();
  expect(await drag(true)).toBe(0);
  expect(await drag(false)).toBeGreaterThan(0.5);
});
