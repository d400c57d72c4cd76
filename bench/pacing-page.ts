// The half of pacing.ts that runs in the browser: a scene that is too much for the GPU, running freely.
import { PageStage } from "../tools/harness/stage-page.ts";

export interface Rates {
  readonly quality: string;
  readonly frames: number;
  readonly steps: number;
  readonly longestGap: number;
  readonly resolutions: number[];
}

export interface PacingReport {
  readonly rates: Rates[];
  /** The longest time between steps, in the two seconds after the first lamp is lit. */
  readonly lampGap: number;
  readonly compilesInBackground: boolean;
}

const SIZE = { width: 480, height: 360 };
const ACTORS = 6;
const SETTLING_SECONDS = 6;
const SECONDS = 5;

const wait = (seconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, seconds * 1000));

async function openScene(): Promise<PageStage> {
  const settings = { locale: "en", compiled: true, steppedClock: false, sandboxed: false };
  const stage = new PageStage({ ...SIZE, ...settings });
  // Firefox's window has a size of its own.
  Object.assign(document.getElementById("stage")!.style, { width: "480px", height: "360px" });
  stage.scaffolding.relayout();
  await stage.vm.extensionManager.loadExtensionURL(`${location.origin}/dist/rig3d.js`);
  await stage.run("loadModel", { SOURCE: `${location.origin}/dist/models/hero.glb`, NAME: "hero" });
  for (let index = 0; index < ACTORS; index++) {
    const NAME = index === 0 ? "hero" : `hero${index}`;
    if (index > 0) stage.run("createActor", { NAME, MODEL: "hero" });
    stage.run("setPosition", { NAME, X: (index % 3) * 1.5 - 1.5, Y: 0, Z: index < 3 ? 0 : -2 });
    stage.run("playAnimation", { NAME, CLIP: 1 });
  }
  stage.run("showText", { NAME: "hero", TEXT: "Player 1", COLOR: "#ffffff" });
  stage.run("setCameraPosition", { X: 0, Y: 2.5, Z: 5 });
  stage.run("pointCameraAt", { X: 0, Y: 1, Z: 0 });
  for (const EFFECT of ["sky", "ground", "shadows"])
    stage.run("setEffect", { EFFECT, STATE: "on" });
  stage.runtime.on("BEFORE_EXECUTE", () => stage.run("drawAll"));
  return stage;
}

/** Counts what the stage itself does, and not what Rig3D reports. */
function watch(stage: PageStage): (seconds: number) => Promise<Omit<Rates, "quality">> {
  const { runtime } = stage;
  const { gl, canvas } = runtime.renderer;
  const { texImage2D } = gl;
  const { _step: step } = runtime;
  let [frames, steps, longestGap] = [0, 0, 0];
  let steppedAt = 0;
  let resolutions: number[] = [];
  gl.texImage2D = (...values: unknown[]) => {
    texImage2D.apply(gl, values);
    if (!(values[5] instanceof HTMLCanvasElement)) return;
    frames++;
    const resolution = Math.round((100 * values[5].width) / canvas.width);
    if (resolution !== resolutions.at(-1)) resolutions.push(resolution);
  };
  runtime._step = () => {
    step.call(runtime);
    steps++;
    const now = performance.now();
    longestGap = Math.max(longestGap, now - steppedAt);
    steppedAt = now;
  };
  return async (seconds) => {
    frames = steps = longestGap = 0;
    resolutions = [];
    const start = performance.now();
    await wait(seconds);
    const elapsed = (performance.now() - start) / 1000;
    return {
      frames: frames / elapsed,
      steps: steps / elapsed,
      longestGap,
      resolutions: [...resolutions],
    };
  };
}

export async function run(): Promise<PacingReport> {
  const stage = await openScene();
  const measure = watch(stage);
  const rates: Rates[] = [];
  stage.vm.start();
  for (const quality of ["full", "auto"]) {
    stage.run("setQuality", { QUALITY: quality });
    await wait(quality === "auto" ? SETTLING_SECONDS : 2);
    rates.push({ quality, ...(await measure(SECONDS)) });
  }
  stage.run("setPointLight", { NAME: "lamp", COLOR: "#ff8040", BRIGHTNESS: 100, RANGE: 5 });
  const { longestGap: lampGap } = await measure(2);
  if (navigator.userAgent.includes("Firefox/")) {
    // Under another name, Firefox is treated as any other browser, which shows what its wait costs.
    Object.defineProperty(navigator, "userAgent", { value: "" });
    stage.run("deleteActor", { NAME: "lamp" });
    stage.run("setQuality", { QUALITY: "full" });
    await wait(2);
    rates.push({ quality: "full, copied at once", ...(await measure(SECONDS)) });
  }
  stage.vm.quit();
  if (stage.run("lastError")) throw new Error(stage.run("lastError"));
  const compilesInBackground = !!stage.runtime.renderer.gl.getExtension(
    "KHR_parallel_shader_compile",
  );
  return { rates, lampGap, compilesInBackground };
}
