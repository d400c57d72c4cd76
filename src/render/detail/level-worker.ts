// The script of the worker that builds levels. The build embeds it as "rig3d:level-worker".
import type { PrimitiveJob } from "../../model/detail/level-job.ts";
import { buildLevels } from "../../model/detail/simplify.ts";

/** In milliseconds. A page that allows no worker runs this script itself, between its frames. */
const SLICE = 10;

self.onmessage = async ({ data: jobs }: MessageEvent<PrimitiveJob[]>) => {
  let start = Date.now();
  const pause = async (): Promise<void> => {
    if (Date.now() - start < SLICE) return;
    await new Promise((resolve) => setTimeout(resolve));
    start = Date.now();
  };
  // Without WebAssembly, or the memory, the model stays at full detail.
  self.postMessage(await buildLevels(jobs, pause).catch(() => []));
};
