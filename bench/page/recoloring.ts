import type { Plan } from "./plan.ts";
import { runTrial } from "./run-trial.ts";
import { formatNumber, markdownTable } from "./table.ts";

const ACTORS = 100;

export async function recoloring({ characters, ...plan }: Plan): Promise<string> {
  const { name, url } = characters.find((each) => each.name === "Knight") ?? characters[0];
  const setup = { ...plan, modelUrl: url, actors: ACTORS };
  const columns = [await runTrial("rig3dRecoloring", setup)];
  if (plan.simple3DUrl)
    columns.push(await runTrial("rig3dRecoloring", { ...setup, renderer: "simple3d" }));
  return markdownTable(`${name}: ${ACTORS} actors that each get a new value in every frame`, [
    ["ms", "Built-in", "Simple3D"].slice(0, columns.length + 1),
    ...Object.keys(columns[0]).map((way) => [
      way,
      ...columns.map((each) => formatNumber(each[way])),
    ]),
  ]);
}
