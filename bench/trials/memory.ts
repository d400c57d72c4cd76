import { crowdOf } from "./rig3d.ts";
import type { Setup } from "./setup.ts";
import { nextTask } from "./timing.ts";
import { TurboWarp } from "./turbowarp.ts";

type Chromium = { gc?(): void; performance: { memory?: { usedJSHeapSize: number } } };

/** Typed arrays count too. NaN unless the browser lets a page collect garbage. */
async function heapSize(): Promise<number> {
  const { gc, performance } = window as Chromium;
  if (!gc || !performance.memory) return NaN;
  for (let pass = 0; pass < 3; pass++) {
    gc();
    await nextTask();
  }
  return performance.memory.usedJSHeapSize;
}

/** Bytes for each posed actor whose bones are also read. */
export async function actorMemory(setup: Setup): Promise<number> {
  const host = await crowdOf({ ...setup, actors: 1 });
  const before = await heapSize();
  await host.gather(setup);
  for (const actor of host.engine.scene.actorList) void actor.skeleton!.matrices;
  return ((await heapSize()) - before) / (setup.actors - 1);
}

/** Bytes for a model that has been played and drawn. */
export async function modelMemory(setup: Setup): Promise<number> {
  const host = await TurboWarp.start(setup);
  host.run("beginFrame");
  host.step();
  const before = await heapSize();
  await host.gather({ ...setup, actors: 1 });
  host.run("drawAll");
  host.step();
  return (await heapSize()) - before;
}
