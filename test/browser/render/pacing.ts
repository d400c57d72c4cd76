// Outruns the GPU without a clock: WebGL lets no fence pass until the event loop has turned, so
// steps that are made within one task all find the GPU as far behind as it can be.
import { afterEach, beforeAll, expect, test } from "vitest";
import { changedPixels } from "../../../tools/harness/pixels.ts";
import { openStage, type Stage } from "../../../tools/harness/stage.ts";
import { compileProject } from "../../../tools/sb3/compile.ts";

export const STEPS = 12;
const SIZE = { width: 96, height: 72 };
const DOT = {
  name: "dot",
  svg: '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"><rect width="2" height="2"/></svg>',
};
const HANG = { timeout: 100_000 };

/** Runs in the page. Notes draws on any canvas but the stage's, and waits for the GPU on any. */
function watchGpu() {
  const { prototype } = WebGL2RenderingContext;
  const gpu = (window.gpu = { hasDrawn: false, waiting: 0 });
  for (const name of ["drawArrays", "drawElements", "drawElementsInstanced", "readPixels"]) {
    const real = prototype[name];
    prototype[name] = function (...values) {
      if (name === "readPixels") gpu.waiting = 0;
      else if (this !== vm.renderer.gl) gpu.hasDrawn = true;
      return real.apply(this, values);
    };
  }
}

/** Runs in the page. Stops the project after its last step, and leaves the VM's loop running. */
function outrun({ steps, snapshot }) {
  let painted = 0;
  let mostWaiting = (gpu.waiting = 0);
  vm.start();
  for (let step = 0; step < steps; step++) {
    gpu.hasDrawn = false;
    stage.stepOnce();
    painted += Number(gpu.hasDrawn);
    mostWaiting = Math.max(mostWaiting, (gpu.waiting += Number(gpu.hasDrawn)));
  }
  vm.stopAll();
  let seen;
  if (snapshot) {
    vm.renderer.requestSnapshot((url) => (seen = url));
    vm.renderer.draw();
  }
  return { painted, mostWaiting, rounds: stage.variable("n").value, seen };
}

export function pacingTests(renderer: "builtin" | "simple3d") {
  let stage: Stage;
  beforeAll(async () => {
    const simple3D = renderer === "simple3d";
    stage = await openStage({ ...SIZE, simple3D, initScript: watchGpu });
  });
  afterEach(async () => {
    await stage.freeRun(false);
    expect(await stage.run("lastError")).toBe("");
    expect(stage.errors).toEqual([]);
  });

  /** Unlike `stage.pixels`, this does not ask the stage to draw. */
  const shown = () => stage.page.evaluate("vm.renderer.canvas.toDataURL()");

  async function start() {
    await stage.greenFlag();
    await stage.runAll([
      ["useRenderer", { RENDERER: renderer }],
      [
        "createShape",
        { SHAPE: "box", NAME: "box", WIDTH: 1, HEIGHT: 1, DEPTH: 1, COLOR: "#ff0000" },
      ],
      ["setCameraPosition", { X: 0, Y: 0, Z: 6 }],
      ["pointCameraAt", { X: 0, Y: 0, Z: 0 }],
    ]);
  }

  /** Moves a box for `STEPS` steps by hand, and then as fast as can be. `body` draws. */
  async function race(body: string, { before = "show", snapshot = false, lists = {} } = {}) {
    const scripts = `
when green flag clicked
set [n v] to (0)
${before}
forever
  change [n v] by (1)
  move [box] to x (((n) * (0.4)) - (2.6)) y (0) z (0)
  ${body}
end`;
    const sprites = [{ name: "Dot", scripts, costumes: [DOT] }];
    const extensions = ["rig3d", "simple3d"];
    await stage.loadProject(await compileProject({ ...SIZE, extensions, lists, sprites }));
    await start();
    await stage.step(STEPS - 1);
    const earlier = await stage.pixels();
    await stage.step();
    const picture = await stage.pixels();
    expect(changedPixels(earlier, picture)).toBeGreaterThan(0);
    const expected = await shown();
    await start();
    const found = await stage.page.evaluate(outrun, { steps: STEPS, snapshot });
    expect(found.mostWaiting).toBeLessThanOrEqual(2);
    expect(found.rounds).toBe(STEPS);
    await expect.poll(shown, HANG).toBe(expected);
    return { ...found, expected };
  }

  test("at most two frames wait, scripts go on, and the last picture appears after a stop", async () => {
    // What happens after the draw must not show in it.
    const { painted } = await race("draw [box]\nmove [box] to x (0) y (1) z (0)");
    expect(painted).toBe(2);
  });

  test("a picture that is built over many steps loses no draw", async () => {
    const { painted } = await race("draw [box]", { before: "clear 3D and use camera" });
    expect(painted).toBe(2);
  });

  test("with the manual clock, every step is painted", async () => {
    const { painted } = await race("draw [box]", { before: "set animation clock to (manual v)" });
    expect(painted).toBe(STEPS);
  });

  test("a snapshot shows the frame that was skipped", async () => {
    const { seen, expected } = await race("draw [box]", { snapshot: true });
    expect(seen).toBe(expected);
  });

  test("touching color sees what it would on a fast GPU", async () => {
    const body = "draw [box]\nadd <touching color [#ffffff]?> to [seen v]";
    await race(body, { lists: { seen: [] } });
    const seen = (await stage.variable("seen")) as boolean[];
    expect(new Set(seen).size).toBe(2);
    expect(seen.slice(STEPS + 1)).toEqual(seen.slice(1, STEPS));
  });

  test("the statistics are those of the last picture that was painted", async () => {
    const counts = async () => {
      await stage.step();
      return stage.runAll(
        ["triangles", "drawCalls", "resolution"].map((PROPERTY) => ["renderInfo", { PROPERTY }]),
      );
    };
    await race("draw [box]");
    // Simple3D's picture is cleared by one more call.
    const clears = Number(renderer === "simple3d");
    expect(await counts()).toEqual([12, 1 + clears, 100]);
    await stage.freeRun(false);
    await stage.runAll([
      ["draw", { NAME: "box" }],
      ["draw", { NAME: "box" }],
    ]);
    expect((await counts())[0]).toBe(24);
    await stage.run("beginFrame");
    expect(await counts()).toEqual([0, clears, 100]);
  });

  return race;
}
