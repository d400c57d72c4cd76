// The half of firefox.test.ts that runs in Firefox.
import { decodedOf, decodeImage } from "../../../src/render/images.ts";
import { readPixels } from "../../../src/render/simple3d/host/read-pixels.ts";
import { PageStage } from "../../../tools/harness/stage-page.ts";

/** Plays a sample on the VM's own timer, until its picture has changed several times. */
async function play() {
  const settings = { width: 480, height: 360, locale: "en", compiled: true };
  const stage = new PageStage({ ...settings, steppedClock: false, sandboxed: false });
  await stage.vm.extensionManager.loadExtensionURL(`${location.origin}/dist/rig3d.js`);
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

/** The first pixel of a half-transparent picture that was too large. */
async function shrink(png: number[]) {
  const image = { name: "", mimeType: "image/png", bytes: Uint8Array.from(png), largestSize: 4 };
  const gl = document.createElement("canvas").getContext("webgl2")!;
  await decodeImage(image, gl);
  const { width, data } = readPixels(gl, decodedOf(image)!);
  return { width, color: [...data.subarray(0, 4)] };
}

export async function run() {
  const errors: string[] = [];
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
  return { played: await play(), shrunk: await shrink(window.png), errors };
}
