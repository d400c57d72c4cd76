import type { Plan } from "./plan.ts";
import { runTrial } from "./run-trial.ts";
import { formatNumber, markdownTable } from "./table.ts";

const ACTORS = 4;

/** What bloom costs is in the pixels, so this suite draws for real whatever the plan says. */
export async function bloom({ characters }: Plan): Promise<string> {
  const rows = [["Picture", "three.js, ms", "Rig3D, ms", "three.js, calls", "Rig3D, calls"]];
  for (const [label, bloom] of Object.entries({ Plain: false, "With bloom": true })) {
    const setup = { modelUrl: characters[0].url, actors: ACTORS, bloom, stubDraws: false };
    const costs = [await runTrial("threeFrame", setup), await runTrial("rig3dFrame", setup)];
    rows.push([
      label,
      ...costs.map(({ milliseconds }) => formatNumber(milliseconds)),
      ...costs.map(({ drawCalls }) => String(drawCalls)),
    ]);
  }
  return markdownTable(`${ACTORS} characters and bloom, with the GPU's time`, rows);
}
