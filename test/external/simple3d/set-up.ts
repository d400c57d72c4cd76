import { beforeAll, beforeEach } from "vitest";
import { type Picture, pixelAt } from "../../../tools/harness/pixels.ts";
import { SIMPLE3D_ID } from "../../../tools/harness/simple3d.ts";
import { openStage, type Stage, type StageOptions } from "../../../tools/harness/stage.ts";
import { traitModel } from "../../support/trait-models.ts";

export const SIZE = 64;
export const BACKGROUND = [255, 0, 255];
export const [RED, GREEN, BLUE, YELLOW] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
];

export type Call = readonly [string, Record<string, unknown>?];

/** One of Simple3D's blocks, for `runAll`. */
export const simple3D = (opcode: string, args = {}): Call => [`${SIMPLE3D_ID}_${opcode}`, args];

/** Sees x and y from -2 to 2 around `x`, with little perspective. */
export const camera = (x = 0): Call[] => [
  ["setCameraPosition", { X: x, Y: 0, Z: 40 }],
  ["pointCameraAt", { X: x, Y: 0, Z: 0 }],
  ["setCameraLens", { FOV: (Math.atan(2 / 40) * 360) / Math.PI, NEAR: 20, FAR: 60 }],
];

/** The colour at a point that `camera` sees. */
export const colorAt = (picture: Picture, x: number, y: number) =>
  pixelAt(picture, Math.floor(((x + 2) / 4) * SIZE), Math.floor(((2 - y) / 4) * SIZE)).slice(0, 3);

/** One small stage for a file's tests, with a new project for each. */
export function sharedStage(options: StageOptions = {}) {
  const shared = {
    stage: undefined as unknown as Stage,
    /** Loads a model as "m". */
    async load(source: Parameters<typeof traitModel>[0] | Uint8Array) {
      const bytes = typeof source === "string" ? await traitModel(source) : source;
      await shared.stage.run("loadModel", { SOURCE: shared.stage.serve(bytes), NAME: "m" });
    },
    /** Runs blocks, ends the step and gives the picture. */
    async show(...calls: Call[]) {
      await shared.stage.runAll(calls);
      await shared.stage.step();
      return shared.stage.pixels();
    },
  };
  beforeAll(async () => {
    const size = { width: SIZE, height: SIZE };
    shared.stage = await openStage({ ...size, simple3D: true, background: [1, 0, 1], ...options });
  });
  beforeEach(async () => {
    await shared.stage.page.evaluate(() => void vm.runtime.emit("RUNTIME_DISPOSED"));
    await shared.stage.runAll([
      simple3D("resetEverything"),
      ["useRenderer", { RENDERER: "simple3d" }],
      ...camera(),
    ]);
  });
  return shared;
}

export const DRAW: Call = ["draw", { NAME: "m" }];

export const pose = (CLIP: string, TIME: number, NAME = "m"): Call[] => [
  ["playAnimation", { CLIP, NAME }],
  ["setAnimationTime", { TIME, NAME }],
];
