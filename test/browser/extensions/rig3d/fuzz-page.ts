// Runs in the page: random blocks on the built extension, with every number sent to WebGL checked.
import { palette } from "../../../../extensions/rig3d/palette.ts";
import { palette as physicsPalette } from "../../../../extensions/rig3d-physics/palette.ts";
import { blocksOf } from "../../../../extensions/shared/block.ts";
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

const physicsBlocks = blocksOf(physicsPalette).map((block) => ({
  ...block,
  opcode: `rig3dPhysics_${block.opcode}`,
}));
/** The blocks that change what physics reads. */
const MOVES_BODIES =
  /Actor$|^set(Position|Rotation|Size|Visible|RootMotion|ActorProperty)|tach|Prefab|Shape|Mesh/;
/** Physics gets about half of the calls, and Rig3D's blocks that matter to it a quarter. */
const bothPalettes = {
  sections: [
    ...palette.sections,
    ...Array(14).fill({ blocks: physicsBlocks }),
    ...Array(4).fill({
      blocks: blocksOf(palette).filter(({ opcode }) => MOVES_BODIES.test(opcode)),
    }),
  ],
};
const validInPhysics = {
  ...valid,
  ...Object.fromEntries(
    ["SPEED", "VALUE", "HEIGHT", "STRENGTH", "UP", "GRAVITY", "SIZE", "X", "Y", "Z"].map((id) => [
      id,
      [0, 1, 2, -3, 0.2, 0.001, 0.02, 50, 1e4, -1e4, 3e5, 1e9, 1e-30],
    ]),
  ),
  SECONDS: [0, 0.01, 0.3, 2],
};

/** Reports an actor or a line of the physics view that is not at a number. */
function checkPlaces({ scene }) {
  for (const { name, position, rotation } of scene.actorList)
    if (![...position, ...rotation].every(Number.isFinite)) console.error(`${name} is at NaN.`);
  let isSound = true;
  scene.addDebugLines?.({
    addLine: (from, to) => (isSound &&= !Number.isNaN(from[0] + from[1] + to[1] + to[2])),
  });
  if (!isSound) console.error("The physics view has a line at NaN.");
}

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

export async function fuzz(renderer, cases, seed, withPhysics) {
  if (uploads === 0) watchUploads();
  const { runtime } = stage;
  const call = (opcode, args = {}) =>
    runtime.getOpcodeFunction(opcode.includes("_") ? opcode : `rig3d_${opcode}`)(args, {
      target: stage.target(),
      stackFrame: {},
      yieldTick() {},
    });
  let calls = 0;
  const report = await fuzzBlocks(withPhysics ? bothPalettes : palette, {
    cases,
    seed,
    valid: withPhysics ? validInPhysics : valid,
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
      if (!withPhysics) return;
      const box = { SHAPE: "box", WIDTH: 1, HEIGHT: 1, DEPTH: 1, COLOR: "#ffffff" };
      call("createShape", { ...box, NAME: "crate" });
      call("createShape", { ...box, NAME: "floor", WIDTH: 9, DEPTH: 9 });
      call("setPosition", { NAME: "floor", X: 0, Y: -0.5, Z: 0 });
      const anyKind = ["character", "character", "dynamic", "ragdoll", "solid", "sensor"];
      const kinds = {
        floor: ["solid"],
        hero: ["character"],
        crate: ["dynamic"],
        hero2: anyKind,
        goblin: anyKind,
      };
      for (const [NAME, choices] of Object.entries(kinds))
        await call("rig3dPhysics_setBody", { NAME, KIND: pick(choices) });
    },
    async run(opcode, args) {
      const result = await call(opcode, args);
      if (++calls % (withPhysics ? 3 : 6) === 0) {
        runtime.emit("BEFORE_EXECUTE");
        call("advanceTime", { SECONDS: 0.11 });
        call("drawAll");
        runtime.emit("AFTER_EXECUTE");
        if (withPhysics) checkPlaces(stage.engine);
      }
      return result;
    },
  });
  return { ...report, uploads };
}
