// Times a crowd as the clips that it plays outgrow the SIMD arena.
import { buildModelFile } from "../../sample-projects/models/index.ts";
import { readModel } from "../../src/formats/read-model.ts";
import type { Channel, Clip, Model } from "../../src/model/model.ts";
import { formatNumber, markdownTable } from "../page/table.ts";
import { crowdOf, interleave, startKernels } from "./crowd.ts";

const DANCERS = 40;
const CLIP_BYTES = 3.6e6;
const COUNTS = [4, 8, 9, 12, 16, 24];

/** A clip that turns every node, 60 times a second. */
function longClip({ nodes, clips }: Model): Clip {
  const keys = Math.round(CLIP_BYTES / (nodes.count * 16));
  const times = Float32Array.from({ length: keys }, (_, key) => key / 60);
  const values = new Float32Array(keys * 4);
  times.forEach((time, key) => values.set([Math.sin(time), 0, 0, Math.cos(time)], key * 4));
  const channels = nodes.names.map((_, node): Channel => ({
    node,
    path: "rotation",
    interpolation: "LINEAR",
    times,
    values,
  }));
  return { ...clips[0], end: times[keys - 1], channels };
}

export async function longClips(): Promise<string> {
  const hero = await readModel({ bytes: await buildModelFile("hero") });
  const clip = longClip(hero);
  const frames: Record<string, () => void> = {};
  for (const count of COUNTS) {
    // Each crowd gets an arena of its own.
    await startKernels();
    const clips = Array.from({ length: count }, (_, index) => ({ ...clip, name: `${index}` }));
    frames[count] = crowdOf({ ...hero, clips }, DANCERS);
  }
  const times = interleave(frames);
  return markdownTable(`${DANCERS} dancers with long clips`, [
    ["Clips in use", ...COUNTS.map(String)],
    ["MB", ...COUNTS.map((count) => formatNumber((count * CLIP_BYTES) / 1e6))],
    ["A frame, ms", ...COUNTS.map((count) => formatNumber(times[count]))],
  ]);
}
