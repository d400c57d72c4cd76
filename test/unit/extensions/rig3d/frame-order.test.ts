// What scripts can see of a frame's order, through the blocks, on as much of the VM as they use.
import { EventEmitter } from "node:events";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Engine } from "../../../../extensions/rig3d/engine.ts";
import { palette } from "../../../../extensions/rig3d/palette.ts";
import { extensionObject } from "../../../../extensions/shared/extension-object.ts";
import { hero } from "../../animation/skeletons.ts";

const STEP = 0.25;
const walk = hero.clips.find(({ name }) => name === "WalkForward");
/** How far the walk goes in one step. */
const PACE = (0.96 / (walk.end - walk.start)) * STEP;

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

function open(sections, onMarker) {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now);
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const target = { id: "sprite", isOriginal: true, blocks: { _blocks: {} } };
  const runtime = Object.assign(new EventEmitter().setMaxListeners(0), {
    targets: [target],
    threads: [],
    stageWidth: 480,
    stageHeight: 360,
    redrawRequested: false,
    ioDevices: { clock: { _paused: false } },
    _primitives: {},
    startHats(opcode) {
      const thread = {
        target,
        topBlock: "hat",
        stack: ["hat"],
        status: 0,
        isKilled: false,
        stackClick: false,
        warpTimer: null,
      };
      const args = { NAME: "hero", MARKER: "step" };
      if (opcode.endsWith("Reached")) extension.whenMarkerReached(args, { target, thread });
    },
    sequencer: {
      activeThread: null,
      stepThread(thread) {
        thread.stack.length = 0;
        onMarker();
      },
    },
  });
  vi.stubGlobal("Scratch", {
    vm: { runtime },
    translate: Object.assign((message) => message.default, { setup() {} }),
  });
  const extension = extensionObject({ ...palette, sections }, new Engine(runtime));
  extension.context.scene.addModel("hero", hero);
  const step = () => {
    runtime.emit("BEFORE_EXECUTE");
    runtime.emit("AFTER_EXECUTE");
    now += STEP * 1000;
  };
  step();
  return { step, run: (opcode, args = {}) => extension[opcode](args, { target }) };
}

describe.each([
  ["as it is", palette.sections],
  ["reversed", palette.sections.toReversed()],
])("with the palette %s", (_, sections) => {
  /** A hero who walks into a fixed post, and passes a marker in his first step. */
  function walker() {
    const seen = [];
    const read = () => ({
      time: run("animationInfo", { PROPERTY: "time", NAME: "hero" }),
      z: run("actorProperty", { PROPERTY: "z", NAME: "hero" }),
      seconds: run("frameSeconds"),
    });
    const { run, step } = open(sections, () => seen.push(read()));
    run("playAnimation", { CLIP: "WalkForward", NAME: "hero" });
    run("setRootMotion", { NAME: "hero", MODE: "move" });
    run("addMarker", { MARKER: "step", CLIP: "WalkForward", NAME: "hero", TIME: 0.1 });
    run("createEmptyActor", { NAME: "post" });
    run("setPosition", { NAME: "post", X: 0, Y: 0, Z: 1.1 });
    run("setSolid", { NAME: "post", SOLIDITY: "fixed", RADIUS: 0.5 });
    run("setSolid", { NAME: "hero", SOLIDITY: "pushable", RADIUS: 0.5 });
    return { run, step, seen, read };
  }

  test("a hat sees this frame's time and root motion, and colliders part actors after it", () => {
    const { step, seen, read } = walker();
    step();
    expect(seen).toEqual([{ time: STEP, z: expect.closeTo(PACE, 2), seconds: STEP }]);
    expect(read()).toEqual({ time: STEP, z: expect.closeTo(0.1, 5), seconds: STEP });
  });

  test("the manual clock moves animation and root motion at once, and the rest waits", () => {
    const { run, step, seen, read } = walker();
    run("setClock", { MODE: "manual" });
    run("advanceTime", { SECONDS: STEP });
    expect([seen, read().z]).toEqual([[], expect.closeTo(PACE, 2)]);
    step();
    expect(seen).toEqual([{ time: STEP, z: expect.closeTo(PACE, 2), seconds: STEP }]);
    expect(read()).toEqual({ time: STEP, z: expect.closeTo(0.1, 5), seconds: STEP });
  });

  test("a following camera eases towards where the colliders left the actor", () => {
    const { run, step } = walker();
    run("followActor", { NAME: "hero", SIDE: "fixed", SECONDS: STEP });
    const cameraZ = () => run("cameraProperty", { PROPERTY: "z" });
    const before = cameraZ();
    step();
    // A goal that moves steadily for as long as the lag leaves the camera 1/e of the way along.
    expect(cameraZ() - before).toBeCloseTo(0.1 / Math.E, 5);
  });
});
