// Runs in the page: random blocks on the built extension, with every number sent to WebGL checked.
import { palette } from "../../../../extensions/rig3d/palette.ts";
import { fuzzBlocks } from "../../../support/block-fuzzer.ts";

const ACTORS = [
  "hero",
  "hero",
  "hero2",
  "hero2",
  "_myself_",
  "group",
  "lamp",
  "crate",
  "goblin",
  "hero2/group",
];
const valid = {
  ...Object.fromEntries(["NAME", "OTHER", "PARENT"].map((id) => [id, ACTORS])),
  MODEL: ["hero", "goblin"],
  SOURCE: ["hero.glb", "goblin.glb"],
  CLIP: ["Run", "Attack", "WalkForward", "Fall", "dance", "wiggle"],
  NODE: ["", "Head", "LeftHand", "Hips", "Spine", "1"],
  MORPH: ["Smile"],
  PICTURE: ["", "blank"],
  LIST: ["out"],
  MATRIX: ["[0,2,0,0,-2,0,0,0,0,0,-1,0,4,5,6,1]"],
  // The largest numbers that a block accepts, which overflow only in combination.
  ...Object.fromEntries(
    ["X", "Y", "Z", "SIZE", "VALUE", "SPEED", "SECONDS", "DISTANCE"].map((id) => [
      id,
      [0, 1, 2, -3, 0.2, 50, 1e12, -1e12, 1e-30],
    ]),
  ),
};

let uploads = 0;

/** Leaves out the GPU's work, and reports an upload that holds NaN or Infinity. */
function watchUploads() {
  const gl = WebGL2RenderingContext.prototype;
  const skipped =
    /^(draw(Arrays|Elements)|clear$|blitFramebuffer|texSubImage2D|uniform(Matrix)?\d(f|fv)$|bufferSubData)/;
  for (const name of Object.getOwnPropertyNames(gl).filter((name) => skipped.test(name))) {
    gl[name] = (...values) => {
      uploads++;
      const [width, height, pixels, from = 0] = [4, 5, 8, 9].map((at) => values[at]);
      // Beyond the rows that are sent lies whatever an earlier frame left.
      const sent =
        pixels instanceof Float32Array
          ? [pixels.subarray(from, from + width * height * 4)]
          : values;
      for (const value of sent) {
        const numbers = typeof value === "number" ? [value] : value?.length ? value : [];
        for (let at = 0; at < numbers.length; at++) {
          if (!Number.isFinite(Math.fround(numbers[at])))
            return console.error(`${name} was sent ${numbers[at]}.`);
        }
      }
    };
  }
}

export async function fuzz(renderer, cases, seed) {
  if (uploads === 0) watchUploads();
  const { runtime } = stage;
  const call = (opcode, args = {}) =>
    runtime.getOpcodeFunction(`rig3d_${opcode}`)(args, {
      target: stage.target(),
      stackFrame: {},
      yieldTick() {},
    });
  let calls = 0;
  const report = await fuzzBlocks(palette, {
    cases,
    seed,
    valid,
    skip: ["useRenderer"],
    lists: () => stage.variable("out").value,
    async setUp(pick) {
      // Settings outlive the green flag, so now and then everything starts afresh.
      if (calls === 0 || pick([...Array(300).keys()]) === 0) {
        const { rig3d } = runtime.extensionStorage;
        runtime.emit("RUNTIME_DISPOSED");
        runtime.extensionStorage.rig3d = rig3d;
        call("useRenderer", { RENDERER: renderer });
      }
      runtime.emit("PROJECT_START");
      for (const NAME of ["hero", "goblin"]) {
        if (!call("isLoaded", { NAME })) await call("loadModel", { SOURCE: `${NAME}.glb`, NAME });
      }
      call("createActor", { NAME: "hero2", MODEL: "hero" });
      call("createActor", { NAME: "_myself_", MODEL: "goblin" });
      call("createEmptyActor", { NAME: "group" });
      call("attach", { NAME: "group", PARENT: "hero2", NODE: "Head" });
      if (pick([true, false])) call("attach", { NAME: "hero2", PARENT: "hero", NODE: "LeftHand" });
      call("playAnimation", { NAME: "hero", CLIP: pick(["Run", "WalkForward"]) });
    },
    async run(opcode, args) {
      const result = await call(opcode, args);
      if (++calls % 6 === 0) {
        runtime.emit("BEFORE_EXECUTE");
        call("advanceTime", { SECONDS: 0.11 });
        call("drawAll");
        runtime.emit("AFTER_EXECUTE");
      }
      return result;
    },
  });
  return { ...report, uploads };
}
