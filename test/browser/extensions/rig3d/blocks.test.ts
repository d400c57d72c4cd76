// The conventions that all of Rig3D's blocks share, in the real VM.
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { outlineOf } from "../../../../tools/harness/pixels.ts";
import { openStage } from "../../../../tools/harness/stage.ts";
import { compileScripts } from "../../../../tools/sb3/compile.ts";
import { dataUrl, traitModel } from "../../../support/trait-models.ts";

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const NAME = "m";
let stage;

beforeAll(async () => {
  stage = await openStage({ width: 120, height: 90, steppedClock: true });
});
beforeEach(async () => {
  await stage.loadProject();
  return () => expect(stage.errors).toEqual([]);
});

const load = async (trait, name = NAME) =>
  stage.run("loadModel", { SOURCE: dataUrl(await traitModel(trait)), NAME: name });
const info = async (PROPERTY) => JSON.parse(await stage.run("modelInfo", { PROPERTY, NAME }));
const matrix = async (NODE, SPACE = "model", name = NAME) =>
  JSON.parse(await stage.run("nodeMatrix", { SPACE, NODE, NAME: name }));
const slid = async () => (await matrix("Body"))[12];

async function slide() {
  await load("lateFirstKey");
  await stage.run("playAnimation", { CLIP: "Slide", NAME });
}

describe("clips", () => {
  test("a first key at 1/24 s leaves no pause in the loop, and times stay the file's", async () => {
    await slide();
    for (const expected of [0.3, 0.6, 0.9, 0.2]) {
      await stage.run("advanceTime", { SECONDS: 0.3 });
      expect(await slid()).toBeCloseTo(expected, 5);
    }
    await stage.run("setAnimationTime", { NAME, TIME: 0.5 });
    expect(await slid()).toBeCloseTo(0.5 - 1 / 24, 5);
  });

  test("playing the same clip again changes nothing, and speed scales time", async () => {
    await slide();
    await stage.runAll([
      ["setAnimationSpeed", { NAME, SPEED: -2 }],
      ["advanceTime", { SECONDS: 0.1 }],
      ["playAnimation", { CLIP: "Slide", NAME }],
    ]);
    expect(await slid()).toBeCloseTo(0.8, 5);
  });

  test("what a clip does not key is at rest, whatever played before", async () => {
    await load("differentBones");
    const rest = await matrix("Left");
    await stage.runAll([
      ["playAnimation", { CLIP: "LiftLeft", NAME }],
      ["advanceTime", { SECONDS: 0.5 }],
    ]);
    expect((await matrix("Left"))[13]).toBeCloseTo(0.5);
    await stage.run("playAnimation", { CLIP: "TurnRight", NAME });
    expect(await matrix("Left")).toEqual(rest);
  });

  test("repeated and missing names are all reachable, by name and by position", async () => {
    await load("clashingNames");
    const [nodes, clips] = [await info("nodes"), await info("animations")];
    expect([new Set(nodes).size, new Set(clips).size]).toEqual([6, 4]);
    expect([nodes[0], ...nodes.slice(3), clips[3]]).toEqual([
      "Arm",
      "Arm_2",
      "node_3",
      "__proto__",
      "Walk_2",
    ]);
    for (const [position, CLIP] of clips.entries()) {
      await stage.runAll([
        ["playAnimation", { CLIP, NAME }],
        ["setAnimationTime", { NAME, TIME: 0.5 }],
      ]);
      expect((await matrix(nodes[position]))[13]).toBeCloseTo(0.5);
      expect(await matrix(position + 1)).toEqual(await matrix(nodes[position]));
    }
  });
});

describe("the clock", () => {
  const travelIn = async (steps) => {
    const before = await slid();
    await stage.step(steps);
    return (await slid()) - before;
  };

  test("follows real time, and halts when manual, paused or stopped", async () => {
    await slide();
    await stage.step();
    await stage.run("setAnimationTime", { NAME, TIME: 0.05 });
    expect(await travelIn(6)).toBeCloseTo(0.2, 3);
    await stage.run("setClock", { MODE: "manual" });
    expect(await travelIn(3)).toBe(0);
    await stage.run("setClock", { MODE: "auto" });
    await stage.page.evaluate(() => vm.runtime.ioDevices.clock.pause());
    expect(await travelIn(3)).toBe(0);
    await stage.page.evaluate(() => vm.runtime.ioDevices.clock.resume());
    expect(await travelIn(3)).toBeCloseTo(0.1, 3);
    await stage.stop();
    expect(await travelIn(3)).toBe(0);
  });
});

describe("nodes", () => {
  test("a set matrix holds over the animation, shear included, until it is released", async () => {
    await load("differentBones");
    const sheared = [1, 0, 0, 0, 0.1, 1, 0, 0, 0, 0, 1, 0, 0.33333334, 2, 3, 1];
    await stage.runAll([
      ["playAnimation", { CLIP: "LiftLeft", NAME }],
      ["setNodeMatrix", { NODE: "Root", NAME, MATRIX: JSON.stringify(sheared) }],
      ["setNodeMatrix", { NODE: "Left", NAME, MATRIX: JSON.stringify(IDENTITY) }],
      ["advanceTime", { SECONDS: 0.5 }],
      ["setPosition", { NAME, X: 10, Y: 0, Z: 0 }],
    ]);
    expect(await matrix("Root", "local")).toEqual(sheared);
    expect(await matrix("Left")).toEqual(sheared);
    expect((await matrix("Left", "world"))[12]).toBeCloseTo(10.33333, 4);
    await stage.run("releaseNode", { NODE: "Left", NAME });
    expect((await matrix("Left", "local")).slice(12)).toEqual([-0.5, 0.5, 0, 1]);
  });

  test("size comes from the posed vertices, whatever scale the mesh's node has", async () => {
    await load("armatureScale");
    expect([await info("width"), await info("height")]).toEqual([2, 2]);
  });
});

describe("mistakes", () => {
  test.each([
    ["playAnimation", { CLIP: "Wlak", NAME }, '"m" has no animation "Wlak". It has: Slide.'],
    ["draw", { NAME: "constructor" }, 'no actor "constructor"'],
    ["setPosition", { NAME, X: 1, Y: NaN, Z: 0 }, "NaN cannot be used"],
    ["setPosition", { NAME, X: 1, Y: "Infinity", Z: 0 }, "Infinity cannot be used"],
    ["advanceTime", { SECONDS: -Infinity }, "-Infinity cannot be used"],
    ["setNodeMatrix", { NODE: "Body", NAME, MATRIX: "[1,2,3]" }, "not a matrix"],
    [
      "setNodeMatrix",
      { NODE: "Body", NAME, MATRIX: `[${IDENTITY.with(12, "1e999")}]` },
      "not a matrix",
    ],
    ["nodeMatrix", { SPACE: "local", NODE: "2", NAME }, 'no bone or node "2". It has: Body.'],
    ["setCameraLens", { FOV: 45, NEAR: 5, FAR: 1 }, "far above near"],
    ["useRenderer", { RENDERER: "vulkan" }, "auto, builtin, simple3d"],
    ["attach", { NAME, PARENT: NAME, NODE: "" }, "attached to itself"],
    ["loadModel", { SOURCE: "{", NAME }, "JSON"],
  ])("%s %j changes nothing and says why", async (opcode, args, message) => {
    await slide();
    await stage.run(opcode, args);
    expect(await stage.run("lastError")).toContain(message);
    expect(await matrix("Body", "world")).toEqual(IDENTITY);
  });

  test("blocks that miss a model repeat why it did not load", async () => {
    const errorOf = async (opcode, args) =>
      (await stage.runAll([[opcode, args], ["lastError"]]))[1];
    const cause = await errorOf("loadModel", { SOURCE: "mtllib hero.mtl", NAME });
    expect(cause).toContain("OBJ");
    const expected = `The model "m" could not be loaded. ${cause}`;
    expect(await errorOf("playAnimation", { CLIP: "1", NAME })).toBe(expected);
    expect(await errorOf("draw", { NAME: "copy" })).toBe(expected);
    await load("morphs", "other");
    expect(await errorOf("createActor", { NAME: "copy", MODEL: NAME })).toBe(expected);
    expect(await errorOf("draw", { NAME: "copy" })).toContain("one of these: other.");
    await load("morphs");
    await stage.run("unloadModel", { NAME });
    expect(await errorOf("draw", { NAME })).toContain("one of these: other.");
    await stage.run("deleteActor", { NAME: "other" });
    expect(await errorOf("draw", { NAME })).toContain("from one of these models: other.");
  });

  test("a repeating error is logged once, and a good load clears it", async () => {
    await stage.runAll(Array(5).fill(["draw", { NAME: "ghost" }]));
    expect(stage.warnings.filter((line) => line.includes("ghost"))).toHaveLength(1);
    await load("morphs", "__proto__");
    expect(
      await stage.runAll([
        ["lastError"],
        ["isLoaded", { NAME: "__proto__" }],
        ["isLoaded", { NAME: "toString" }],
      ]),
    ).toEqual(["", true, false]);
  });
});

describe("lifetimes", () => {
  test("the green flag deletes made actors and resets the rest", async () => {
    await slide();
    await stage.runAll([
      ["createActor", { NAME: "copy", MODEL: NAME }],
      ["setPosition", { NAME, X: 1, Y: 1, Z: 1 }],
      ["advanceTime", { SECONDS: 0.5 }],
    ]);
    expect(await stage.run("actorCount")).toBe(2);
    await stage.greenFlag();
    expect(await stage.run("actorCount")).toBe(1);
    expect(await matrix("Body", "world")).toEqual(IDENTITY);
  });

  test("loading a name again rebinds its actors, and unloading takes them", async () => {
    await slide();
    await stage.runAll([
      ["createActor", { NAME: "copy", MODEL: NAME }],
      ["setPosition", { NAME: "copy", X: 5, Y: 0, Z: 0 }],
    ]);
    await load("differentBones");
    expect((await matrix("Right", "world", "copy"))[12]).toBe(5.5);
    await stage.run("unloadModel", { NAME });
    expect(await stage.runAll([["actorCount"], ["isLoaded", { NAME }]])).toEqual([0, false]);
  });

  test("names go into a list", async () => {
    await stage.loadProject(
      await compileScripts("when green flag clicked\nput (animations v) of [m] into (found v)", {
        lists: { found: ["old"] },
      }),
    );
    await load("differentBones");
    await stage.greenFlag();
    await stage.step();
    expect(await stage.variable("found")).toEqual(["LiftLeft", "TurnRight"]);
  });
});

describe("the picture", () => {
  const drawAt = (X) =>
    stage.runAll([
      ["setPosition", { NAME, X, Y: 0, Z: 0 }],
      ["draw", { NAME }],
    ]);
  const area = async () => {
    await stage.step();
    return outlineOf(await stage.pixels()).area;
  };

  let left, right;

  beforeEach(async () => {
    await load("lateFirstKey");
    await stage.run("setCameraPosition", { X: 0, Y: 0, Z: 10 });
    left = await drawAt(-2).then(area);
    right = await drawAt(2).then(area);
    expect(Math.min(left, right)).toBeGreaterThan(400);
  });

  test("two draws give two copies, which stay until the next step that draws", async () => {
    await drawAt(-2);
    await drawAt(2);
    expect(await area()).toBe(left + right);
    await stage.stop();
    expect(await area()).toBe(left + right);
    await drawAt(2);
    expect(await area()).toBe(right);
  });

  test("a project that clears by itself keeps control", async () => {
    await stage.run("beginFrame");
    await drawAt(-2);
    expect(await area()).toBe(left);
    await drawAt(2);
    expect(await area()).toBe(left + right);
    await stage.run("beginFrame");
    expect(await area()).toBe(0);
  });
});

test("in the sandbox, the palette says what to do, and a project's blocks are still known", async () => {
  const sandboxed = await openStage({ sandboxed: true, width: 40, height: 30 });
  const definitions = () => vm.runtime.getBlocksJSON().flatMap((json) => json?.type ?? []);
  expect(await sandboxed.page.evaluate(definitions)).toEqual(
    await stage.page.evaluate(definitions),
  );
  const xml = await sandboxed.page.evaluate(() => vm.runtime.getBlocksXML()[0].xml);
  expect(xml).toMatch(/reload the page.*Run without sandbox/);
  expect(xml).not.toContain("<block");
  expect(await sandboxed.run("lastError")).toContain("cannot run in the sandbox");
  expect(await sandboxed.run("isLoaded", { NAME })).toBe(false);
});
