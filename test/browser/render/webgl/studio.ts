// A small stage with a camera that looks straight at the plane z = 0, for reading colours by place.
import { expect } from "vitest";
import type { Actor } from "../../../../src/world/actor/actor.ts";
import { type Picture, pixelAt } from "../../../../tools/harness/pixels.ts";
import { openStage, type StageOptions } from "../../../../tools/harness/stage.ts";
import { spyOnGl } from "./gl-spy.ts";

export const SIZE = 120;
/** The camera sees this far to each side of what it looks at. */
const HALF = 2;
const DISTANCE = 10;

export const BLACK = [0, 0, 0];
export const WHITE = [255, 255, 255];
export const RED = [255, 0, 0];
export const GREEN = [0, 255, 0];
export const BLUE = [0, 0, 255];

export const lookAt = (X = 0, Y = 0, from = [0, 0, DISTANCE]) => [
  ["setCameraPosition", { X: X + from[0], Y: Y + from[1], Z: from[2] }],
  ["pointCameraAt", { X, Y, Z: 0 }],
  ["setCameraLens", { FOV: (Math.atan(HALF / DISTANCE) * 360) / Math.PI, NEAR: 1, FAR: 1000 }],
];

export const move = (NAME, X, Y = 0, Z = 0) => ["setPosition", { NAME, X, Y, Z }];
export const effect = (EFFECT, STATE = "on") => ["setEffect", { EFFECT, STATE }];
export const sunlight = (BRIGHTNESS, COLOR = "#ffffff") => ["setSunlight", { COLOR, BRIGHTNESS }];
export const ambient = (BRIGHTNESS, COLOR = "#ffffff") => [
  "setAmbientLight",
  { COLOR, BRIGHTNESS },
];
export const sunAt = (HEADING, ELEVATION) => ["setSunDirection", { HEADING, ELEVATION }];

export const shape = (SHAPE, NAME, [WIDTH, HEIGHT, DEPTH] = [2, 2, 2], COLOR = "#cccccc") => [
  "createShape",
  { SHAPE, NAME, WIDTH, HEIGHT, DEPTH, COLOR },
];

export const pose = (NAME, CLIP, TIME) => [
  ["playAnimation", { NAME, CLIP }],
  ["setAnimationTime", { NAME, TIME }],
];

export function colorAt(picture: Picture, x: number, y: number): number[] {
  const scale = picture.height / (2 * HALF);
  const [column, row] = [picture.width / 2 + x * scale, picture.height / 2 - y * scale];
  return pixelAt(picture, Math.floor(column), Math.floor(row)).slice(0, 3);
}

export const levelAt = (picture: Picture, x: number, y: number) =>
  colorAt(picture, x, y).reduce((sum, channel) => sum + channel / 3, 0);

export function expectColor(picture: Picture, x: number, y: number, color: number[], within = 2) {
  const found = colorAt(picture, x, y);
  const distance = Math.max(...found.map((channel, at) => Math.abs(channel - color[at])));
  expect(distance, `${found} at ${x}, ${y} should be ${color}`).toBeLessThanOrEqual(within);
}

export async function openStudio(options: StageOptions = {}) {
  const stage = await openStage({ width: SIZE, height: SIZE, ...options });
  /** Runs blocks, ends the step, and gives the picture. */
  const after = async (...calls) => {
    await stage.runAll(calls);
    await stage.step();
    return stage.pixels();
  };
  return {
    stage,
    after,
    /** The picture of all actors, once these blocks have run. */
    shoot: (...calls) => after(...calls, ["drawAll"]),
    load: (bytes, NAME = "model") => stage.run("loadModel", { SOURCE: stage.serve(bytes), NAME }),
    /** Changes an actor directly. `change` runs in the page. */
    edit: async (name: string, change: (actor: Actor) => unknown) => {
      const engine = await stage.engineHandle();
      const actor = await engine.evaluateHandle(({ scene }, name) => scene.actors.get(name), name);
      await actor.evaluateHandle(change);
    },
    /** An empty scene. The renderer is kept, with the shaders that it has compiled. */
    async reset() {
      await stage.engine((engine) => {
        engine.loader.unloadAll();
        vm.greenFlag();
        const { environment } = engine.scene;
        Object.assign(environment, new environment.constructor());
        engine.errors.clear();
      });
      await stage.runAll([
        ["setClock", { MODE: "manual" }],
        ["setCameraProjection", { PROJECTION: "perspective" }],
        ...lookAt(),
      ]);
    },
    /** WebGL reports each of its errors as a warning. */
    expectQuiet() {
      expect(stage.errors).toEqual([]);
      expect(stage.warnings.filter((line) => /^(?!Rig3D|.*CONTEXT_LOST).*GL/.test(line))).toEqual(
        [],
      );
    },
  };
}

/** A studio that is held to WebGL2's least limits. Going past one fails `expectQuiet`. */
export async function openLimitedStudio(options: StageOptions = {}) {
  const studio = await openStudio({ ...options, initScript: spyOnGl });
  const { page } = studio.stage;
  return {
    ...studio,
    /** Loses the main 3D context, and that of sprites' pictures. The next picture is made in a new one. */
    loseContext: () =>
      page.evaluate(`Promise.all(spy.contexts.filter((gl) => !gl.isContextLost()).map((gl) => new Promise((resolve) => {
        gl.canvas.addEventListener("webglcontextlost", () => setTimeout(resolve));
        (window.loser = gl.getExtension("WEBGL_lose_context")).loseContext();
      })))`),
    /** Gives the lost context back, as a browser may. */
    restoreContext: () => page.evaluate("loser.restoreContext()"),
  };
}
