import type { Plan } from "./plan.ts";
import { runTrial } from "./run-trial.ts";
import { formatNumber, markdownTable } from "./table.ts";

const CASES = {
  None: { count: 0, range: 0 },
  "16 of range 4": { count: 16, range: 4 },
  "128 of range 4": { count: 128, range: 4 },
};

/** What lights cost is in the pixels, so this suite draws for real whatever the plan says. */
export async function lights({ characters }: Plan): Promise<string> {
  const rows = [["Point lights", "three.js, ms", "Rig3D, ms", "Rig3D without the GPU, ms"]];
  for (const [label, lights] of Object.entries(CASES)) {
    const setup = { modelUrl: characters[0].url, actors: 0, lights, stubDraws: false };
    const times = [
      await runTrial("threeLights", setup),
      await runTrial("rig3dLights", setup),
      await runTrial("rig3dLights", { ...setup, stubDraws: true }),
    ];
    rows.push([label, ...times.map(formatNumber)]);
  }
  return markdownTable("A floor under many lights, with the GPU's time", rows);
}
