import { vec3 } from "gl-matrix";
import { afterEach, expect, it } from "vitest";
import { compileSample } from "../../../sample-projects/samples.ts";
import { openStage } from "../../../tools/harness/stage.ts";
import { film, matrixOf, step } from "../extensions/rig3d/animation/helpers.ts";

const stage = await openStage({ width: 320, height: 240, steppedClock: true });
await stage.loadProject(await compileSample("dancing"));
await stage.greenFlag();
await stage.step(4);
await stage.run("setClock", { MODE: "manual" });
for (const NAME of ["avatar", "hero"]) await stage.run("setAnimationTime", { NAME, TIME: 0 });

afterEach(async () => expect([await stage.run("lastError"), stage.errors]).toEqual(["", []]));

const upOf = async (name: string, node: string) =>
  (await matrixOf(stage, name, node, "local")).slice(4, 7);
const degrees = (a: number[], b: number[]) => (vec3.angle(a, b) * 180) / Math.PI;

const advance = (frames: number) =>
  stage.runAll(Array.from({ length: frames }, () => ["advanceTime", { SECONDS: 1 / 60 }] as const));

it("the avatar dances the hero's dance, and her hair and skirt swing", async () => {
  const [hair, skirt, hand]: number[][] = [[], [], []];
  await film(stage, "dancing", 6, async () => {
    for (let part = 0; part < 4; part++) {
      await advance(5);
      // The dance has no keys for these two nodes.
      hair.push(degrees(await upOf("avatar", "LeftTail2"), [0, 1, 0]));
      skirt.push(degrees(await upOf("avatar", "Skirt1"), [0, 1, 0]));
      hand.push((await matrixOf(stage, "avatar", "LeftHand"))[13]);
    }
    await step(stage);
  });
  const rangeOf = (values: number[]) => Math.max(...values) - Math.min(...values);
  expect(rangeOf(hand)).toBeGreaterThan(0.3);
  for (const swings of [hair, skirt]) expect(rangeOf(swings)).toBeGreaterThan(5);
});

it("the hero's scarf swings in a copy too, until it is released", async () => {
  await stage.runAll([
    ["copyActor", { NAME: "swinging", OTHER: "hero" }],
    ["copyActor", { NAME: "released", OTHER: "hero" }],
    ["releaseNode", { NAME: "released", NODE: "Scarf" }],
  ]);
  const [fromReleased, fromCopy]: number[][] = [[], []];
  for (let part = 0; part < 12; part++) {
    await advance(10);
    const [hero, swinging, released] = await Promise.all(
      ["hero", "swinging", "released"].map((name) => upOf(name, "Scarf")),
    );
    fromReleased.push(degrees(hero, released));
    fromCopy.push(degrees(hero, swinging));
  }
  expect(Math.max(...fromReleased)).toBeGreaterThan(5);
  // The copy starts with the swing but not its speed, and has caught up after a second.
  expect(Math.max(...fromCopy.slice(6))).toBeLessThan(1);
});
