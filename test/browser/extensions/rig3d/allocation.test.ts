import { describe, expect, test } from "vitest";
import { buildModelFile } from "../../../../sample-projects/models/index.ts";
import { openStage } from "../../../../tools/harness/stage.ts";
import { describeWithSimple3D } from "../../../support/skips.ts";

const FRAMES = 6;
/** So many that the few kilobytes which a frame takes once hardly count. */
const MANY = 5000;
/** For each actor. The smallest thing that V8 allocates takes 12. */
const MAX_BYTES = 4;
/** V8 allocates for fractions until it has optimised a function, which a busy machine delays. */
const MAX_WARM_UP_ROUNDS = 12;

function withoutGpuWork() {
  for (const name of [
    "drawElements",
    "drawArrays",
    "drawElementsInstanced",
    "clear",
    "blitFramebuffer",
  ]) {
    WebGL2RenderingContext.prototype[name] = () => {};
  }
}

/** What Rig3D's own code allocates in a frame, garbage included. */
async function bytesInAFrame(stage, session, actors) {
  await session.send("HeapProfiler.startSampling", {
    samplingInterval: 64,
    includeObjectsCollectedByMinorGC: true,
    includeObjectsCollectedByMajorGC: true,
  });
  await stage.page.evaluate(
    ([frames, actors]) => {
      const draw = vm.runtime.getOpcodeFunction("rig3d_draw");
      const calls = Array.from({ length: actors }, (_, index) => ({ NAME: `a${index}` }));
      const util = { target: stage.target() };
      for (let frame = 0; frame < frames; frame++) {
        for (let index = 0; index < actors; index++) draw(calls[index], util);
        stage.stepOnce();
      }
    },
    [FRAMES, actors],
  );
  const { profile } = await session.send("HeapProfiler.stopSampling");
  const own = ({ callFrame: { url }, selfSize, children }, inOurs) => {
    // Built-in functions have no URL, and count for their caller.
    const ours = url ? url.endsWith("rig3d.js") : inOurs;
    return children.reduce((sum, child) => sum + own(child, ours), ours ? selfSize : 0);
  };
  return own(profile.head, false) / FRAMES;
}

async function createActors(stage, count) {
  const calls = [];
  for (let index = 0; index < count; index++) {
    const NAME = `a${index}`;
    calls.push(
      ["createActor", { NAME, MODEL: "hero" }],
      ["playAnimation", { NAME, CLIP: "Run" }],
      ["setAnimationTime", { NAME, TIME: index / 97 }],
    );
  }
  await stage.runAll(calls);
}

function allocationTest(renderer) {
  test("posing and drawing allocate nothing for each actor", async () => {
    const options = { width: 40, height: 30, steppedClock: true, initScript: withoutGpuWork };
    const stage = await openStage({ ...options, simple3D: renderer === "simple3d" });
    const session = await stage.page.context().newCDPSession(stage.page);
    await stage.run("useRenderer", { RENDERER: renderer });
    await stage.run("loadModel", {
      SOURCE: stage.serve(await buildModelFile("hero")),
      NAME: "hero",
    });
    await createActors(stage, MANY);
    let bytes = Infinity;
    for (let round = 0; round < MAX_WARM_UP_ROUNDS && bytes / MANY >= MAX_BYTES; round++) {
      bytes = await bytesInAFrame(stage, session, MANY);
    }
    // A frame's fixed work is small but not nothing, which proves that the profiler sees it.
    expect(bytes).toBeGreaterThan(0);
    expect(bytes / MANY).toBeLessThan(MAX_BYTES);
    expect(await stage.run("lastError")).toBe("");
  });
}

describe("built-in renderer", () => allocationTest("builtin"));
describeWithSimple3D("Simple3D renderer", () => allocationTest("simple3d"));
