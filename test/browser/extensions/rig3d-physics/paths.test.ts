import { expect, test } from "vitest";
import { openStage } from "../../../../tools/harness/stage.ts";
import { compileScripts } from "../../../../tools/sb3/compile.ts";

const extensions = ["rig3d", "rig3d-physics"];
const stage = await openStage({ width: 40, height: 30, steppedClock: true, extensions });
const hero = (opcode: string, args: object) =>
  stage.run(`rig3dPhysics_${opcode}`, { NAME: "hero", ...args });
const states = () =>
  Promise.all(["onItsWay", "noWay", "arrived"].map((STATE) => hero("bodyIs", { STATE })));

const SCRIPTS = `when [hero] finds no way to [goal]
  add [no way] to [log v]

  when [hero] arrives at []
  add (touched actor) to [log v]`;
const BOXES = [
  ["floor", "solid", [40, 1, 40], [0, -0.5, 0]],
  ["hero", "character", [0.6, 2, 0.6], [0, 1, 0]],
  ["cell", "solid", [3, 6, 3], [5, 2, 0]],
  ["goal", "none", [0.2, 0.2, 0.2], [5, 0.1, 0]],
] as const;

test("a walker reports no way and then arrival, by hats and states, until `walk` ends it", async () => {
  await stage.loadProject(await compileScripts(SCRIPTS, { lists: { log: [] }, extensions }));
  await stage.runAll([
    ["setClock", { MODE: "manual" }],
    ...BOXES.flatMap(([NAME, KIND, [WIDTH, HEIGHT, DEPTH], [X, Y, Z]]) => [
      ["createShape", { SHAPE: "box", NAME, WIDTH, HEIGHT, DEPTH, COLOR: "#ffffff" }],
      ["setPosition", { NAME, X, Y, Z }],
      ["rig3dPhysics_setBody", { NAME, KIND }],
    ]),
  ]);
  await hero("walkTo", { OTHER: "hero", SPEED: 3 });
  expect(await stage.run("lastError")).toMatch(/Choose another actor/);
  await hero("walkTo", { OTHER: "goal", SPEED: 3 });
  expect(await states()).toEqual([true, false, false]);
  await stage.run("advanceTime", { SECONDS: 3 });
  expect(await states()).toEqual([false, true, false]);

  await stage.run("rig3dPhysics_setBody", { NAME: "cell", KIND: "none" });
  await stage.run("advanceTime", { SECONDS: 2 });
  await stage.step(2);
  expect(await states()).toEqual([false, false, true]);
  expect(await stage.run("actorProperty", { PROPERTY: "x", NAME: "hero" })).toBeCloseTo(5, 1);
  expect(await stage.variable("log")).toEqual(["no way", "goal"]);
  await hero("walk", { HEADING: 0, SPEED: 0 });
  expect([await states(), stage.errors]).toEqual([[false, false, false], []]);
});
