// The half of firefox.test.ts that runs in Firefox.
import { decodedOf, decodeImage } from "../../../src/render/images.ts";
import { readPixels } from "../../../src/render/simple3d/host/read-pixels.ts";
import { PageStage } from "../../../tools/harness/stage-page.ts";

async function openStage() {
  const settings = { width: 480, height: 360, locale: "en", compiled: true };
  const stage = new PageStage({ ...settings, steppedClock: false, sandboxed: false });
  await stage.vm.extensionManager.loadExtensionURL(`${location.origin}/dist/rig3d.js`);
  return stage;
}

/** Plays a sample on the VM's own timer, until its picture has changed several times. */
async function play(stage) {
  await stage.loadProject("/dist/samples/hello.sb3");
  stage.scaffolding.greenFlag();
  const pictures = new Set<string>();
  while (pictures.size < 6 && !stage.run("lastError")) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    pictures.add(stage.vm.renderer.canvas.toDataURL());
  }
  stage.vm.quit();
  return { pictures: pictures.size, lastError: stage.run("lastError") };
}

/** The first and last pixels of a picture that was too large. */
async function shrink(png: number[]) {
  const image = { name: "", mimeType: "image/png", bytes: Uint8Array.from(png), largestSize: 4 };
  const gl = document.createElement("canvas").getContext("webgl2")!;
  await decodeImage(image, gl);
  const { width, data } = readPixels(gl, decodedOf(image)!);
  return { width, color: [...data.subarray(0, 4)], cutOutAlpha: data[data.length - 1] };
}

/** The colours in the two upper quarters of a square model. */
async function upperQuarters(stage, SOURCE: string) {
  await stage.run("loadModel", { SOURCE, NAME: "square" });
  stage.run("setCameraPosition", { X: 0, Y: 0, Z: 1 });
  stage.run("pointCameraAt", { X: 0, Y: 0, Z: 0 });
  stage.run("draw", { NAME: "square" });
  stage.stepOnce();
  const { width, height, data } = stage.pixels();
  return [0.2, 0.8].flatMap((across) => {
    const at = 4 * (Math.round(height * 0.2) * width + Math.round(width * across));
    return [...data.subarray(at, at + 3)];
  });
}

export async function run() {
  const errors: string[] = [];
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
  const stage = await openStage();
  await stage.loadProject("/dist/samples/hello.sb3");
  const squares = {};
  for (const [name, source] of Object.entries(window.squares))
    squares[name] = await upperQuarters(stage, source);
  return { squares, played: await play(stage), shrunk: await shrink(window.png), errors };
}
