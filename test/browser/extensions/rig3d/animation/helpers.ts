import { buildModelFile } from "../../../../../sample-projects/models/index.ts";
import { filmStrip, savePicture, type Tile } from "../../../../../tools/harness/pixels.ts";
import type { Stage } from "../../../../../tools/harness/stage.ts";
import { compileScripts } from "../../../../../tools/sb3/compile.ts";

export const heroFile = await buildModelFile("hero");

/** Opens a project with the list "log", and loads the hero. */
export async function openScripts(stage: Stage, scripts: string) {
  await stage.loadProject(await compileScripts(scripts, { lists: { log: [] } }));
  await stage.run("loadModel", { SOURCE: stage.serve(heroFile), NAME: "hero" });
}

/** Steps without waiting between steps. */
export const step = ({ page }: Stage, frames = 1) =>
  page.evaluate((frames) => {
    for (let frame = 0; frame < frames; frame++) stage.stepOnce();
  }, frames);

export const matrixOf = async (
  stage: Stage,
  NAME: string,
  NODE: string,
  SPACE = "world",
): Promise<number[]> =>
  JSON.parse((await stage.run("nodeMatrix", { NAME, NODE, SPACE })) as string);

export const placeOf = async (stage: Stage, name: string, node: string) =>
  (await matrixOf(stage, name, node)).slice(12, 15);

/** Takes a picture after each call of `next`, and saves them side by side. */
export async function film(
  stage: Stage,
  name: string,
  count: number,
  next: (frame: number) => Promise<unknown>,
) {
  const tiles: Tile[] = [];
  for (let frame = 0; frame < count; frame++) {
    await next(frame);
    tiles.push({ label: `${frame + 1}`, picture: await stage.pixels() });
  }
  await savePicture(`animation/${name}`, await filmStrip(tiles));
  return tiles.map(({ picture }) => picture);
}
