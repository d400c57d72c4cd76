// npm run pictures: makes the README's pictures, by playing the samples in Chromium.
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import { compileSample } from "../sample-projects/samples.ts";
import { build } from "./build/index.ts";
import { ROOT } from "./build/paths.ts";
import { openGame, photograph } from "./harness/open-game.ts";
import { closeBrowser, openStage } from "./harness/stage.ts";

const IMAGES = join(ROOT, "docs/images");
const SIZE = { width: 560, height: 420 };
const FRAMES = 80;
const FRAME_SECONDS = 3 / 60;
const MAX_BYTES = 1_500_000;
/** When the hero's hand is highest. */
const WAVE_SECONDS = 0.77;

/** The start of the last wave. */
async function filmGame(): Promise<void> {
  const { page } = await openGame(SIZE);
  await page.evaluate(() => {
    pilot.pressSpace();
    pilot.play(200, 30);
    pilot.play(3);
  });
  const frames: Buffer[] = [];
  while (frames.length < FRAMES) {
    // The photograph takes a step of its own.
    await page.evaluate((seconds) => pilot.play(seconds), FRAME_SECONDS - 1 / 60);
    frames.push(await photograph(page));
  }
  const delay = frames.map(() => Math.round(1000 * FRAME_SECONDS));
  for (let quality = 70; quality >= 30; quality -= 10) {
    const { size } = await sharp(frames, { join: { animated: true } })
      .webp({ quality, delay, loop: 0 })
      .toFile(join(IMAGES, "game.webp"));
    if (size < MAX_BYTES) return console.log("docs/images/game.webp");
  }
  throw new Error("The film is too large for a README. Use fewer frames.");
}

async function photographHero(): Promise<void> {
  const view = await openStage({ ...SIZE, steppedClock: true });
  await view.page.evaluate("vm.setStageSize(480, 360)");
  await view.loadProject(await compileSample("hello"));
  await view.greenFlag();
  await view.step(3);
  await view.run("setClock", { MODE: "manual" });
  await view.run("setAnimationTime", { NAME: "hero", TIME: WAVE_SECONDS });
  await view.step();
  const { data, width, height } = await view.pixels();
  await sharp(data, { raw: { width, height, channels: 4 } })
    .removeAlpha()
    .png({ compressionLevel: 9 })
    .toFile(join(IMAGES, "hero.png"));
  console.log("docs/images/hero.png");
}

await build(["rig3d"]);
await mkdir(IMAGES, { recursive: true });
try {
  await photographHero();
  await filmGame();
} finally {
  await closeBrowser();
}
