import type { ParticleSetup } from "../trials/particles.ts";
import { runTrial } from "./run-trial.ts";
import { formatNumber, markdownTable } from "./table.ts";

const ENGINES = [
  { name: "Rig3D", trial: "particleFrame" },
  { name: "three.js", trial: "threeParticleFrame" },
] as const;

const CASES: Record<string, Omit<ParticleSetup, "modelUrl" | "stubDraws">> = {
  "No particles": { actors: 0 },
  "One emitter of 10,000": { actors: 1, each: 10_000 },
  "100 moving emitters of 100": { actors: 100, each: 100, moving: true },
  "34 fires": { actors: 34 },
};

/** Particles are simulated as they are drawn, so each case is also timed until its picture exists. */
export async function particles(): Promise<string> {
  const rows = [["", "Vertices", "Draw calls", "Main thread, ms", "Drawn for real, ms"]];
  for (const [label, setup] of Object.entries(CASES)) {
    for (const { name, trial } of setup.each ? ENGINES : [ENGINES[0]]) {
      const stubbed = await runTrial(trial, { ...setup, modelUrl: "", stubDraws: true });
      const real = await runTrial(trial, { ...setup, modelUrl: "", stubDraws: false });
      rows.push([
        `${label}, ${name}`,
        formatNumber(real.vertices),
        String(real.drawCalls),
        formatNumber(stubbed.milliseconds),
        formatNumber(real.milliseconds),
      ]);
    }
  }
  return markdownTable("A frame of particles", rows);
}
