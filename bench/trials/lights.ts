// A floor that fills the picture, under a grid of point lights. Each trial gives a frame's milliseconds.
import * as THREE from "three";
import { GlWatch } from "./gl-watch.ts";
import { FIELD_OF_VIEW, HEIGHT, type Setup, WIDTH } from "./setup.ts";
import { median, nextTask } from "./timing.ts";
import { TurboWarp } from "./turbowarp.ts";

const SIDE = 48;
const FLOOR = { WIDTH: 3 * SIDE, HEIGHT: 0.1, DEPTH: 3 * SIDE, COLOR: "#cccccc" };
const CAMERA = { X: 0, Y: SIDE, Z: SIDE / 2 };
const LENS = { FOV: FIELD_OF_VIEW, NEAR: 1, FAR: 10 * SIDE };
const COLORS = ["#ff9a45", "#45b0ff", "#b0ff45"];

/** A frame can take seconds on a software GPU, so few are drawn. */
const FRAMES = { warmUp: 1, timed: 5 };

async function timeOf(frame: () => void, watch: GlWatch, { stubDraws }: Setup): Promise<number> {
  if (stubDraws) return (await watch.measure(frame, false)).milliseconds;
  const times = [];
  for (let run = 0; run < FRAMES.warmUp + FRAMES.timed; run++) {
    const start = performance.now();
    frame();
    watch.finish();
    times.push(performance.now() - start);
    await nextTask();
  }
  return median(times.slice(FRAMES.warmUp));
}

function lampsOf({ lights }: Setup): { X: number; Z: number; COLOR: string; RANGE: number }[] {
  const { count, range } = lights!;
  const columns = Math.ceil(Math.sqrt(count));
  const place = (step: number): number => ((step + 0.5) / columns - 0.5) * SIDE * 0.8;
  return Array.from({ length: count }, (_, index) => ({
    X: place(index % columns),
    Z: place(Math.floor(index / columns)),
    COLOR: COLORS[index % COLORS.length],
    RANGE: range,
  }));
}

export async function rig3dLights(setup: Setup): Promise<number> {
  const watch = new GlWatch(setup.stubDraws);
  const host = await TurboWarp.start(setup);
  host.run("createShape", { SHAPE: "box", NAME: "floor", ...FLOOR });
  host.run("setCameraPosition", CAMERA);
  host.run("pointCameraAt", { X: 0, Y: 0, Z: 0 });
  host.run("setCameraLens", LENS);
  lampsOf(setup).forEach(({ X, Z, COLOR, RANGE }, index) => {
    const NAME = `lamp ${index}`;
    host.run("setPointLight", { NAME, COLOR, BRIGHTNESS: 30, RANGE });
    host.run("setPosition", { NAME, X, Y: 1, Z });
  });
  watch.ignored = host.vm.renderer.gl;
  host.startDrawing(setup);
  const milliseconds = await timeOf(() => host.step(), watch, setup);
  host.requireNoError();
  return milliseconds;
}

/** NaN on a device that has too few uniforms for so many of three.js's lights. */
export async function threeLights(setup: Setup): Promise<number> {
  const watch = new GlWatch(setup.stubDraws);
  const floor = new THREE.Mesh(
    new THREE.BoxGeometry(FLOOR.WIDTH, FLOOR.HEIGHT, FLOOR.DEPTH),
    new THREE.MeshStandardMaterial({ color: FLOOR.COLOR }),
  );
  const scene = new THREE.Scene().add(floor, new THREE.DirectionalLight(0xffffff, 3));
  for (const { X, Z, COLOR, RANGE } of lampsOf(setup)) {
    const lamp = new THREE.PointLight(COLOR, 1, RANGE);
    lamp.position.set(X, 1, Z);
    scene.add(lamp);
  }
  const camera = new THREE.PerspectiveCamera(LENS.FOV, WIDTH / HEIGHT, LENS.NEAR, LENS.FAR);
  camera.position.set(CAMERA.X, CAMERA.Y, CAMERA.Z);
  camera.lookAt(0, 0, 0);
  const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
  renderer.setSize(WIDTH, HEIGHT);
  document.body.append(renderer.domElement);
  let compiles = true;
  renderer.debug.onShaderError = () => (compiles = false);
  const frame = (): void => renderer.render(scene, camera);
  frame();
  return compiles ? timeOf(frame, watch, setup) : NaN;
}
