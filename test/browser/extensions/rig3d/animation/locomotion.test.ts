import { afterEach, expect, it } from "vitest";
import { changedPixels } from "../../../../../tools/harness/pixels.ts";
import { openStage } from "../../../../../tools/harness/stage.ts";
import { film, openScripts, step } from "./helpers.ts";

const stage = await openStage({ width: 160, height: 120, steppedClock: true });
const NAME = "hero";
const clipOf = (NAME: string) => stage.run("animationInfo", { PROPERTY: "name", NAME });

afterEach(() => expect(stage.errors).toEqual([]));

it("a script that only moves the hero makes him walk, run, jump and stand", async () => {
  await openScripts(
    stage,
    `when green flag clicked
    forever
    animate [hero] (by how it moves v)
    move [hero] (forward v) by ((speed) / (30))
    move [hero] (up v) by ((rise) / (30))
    draw all actors
    end

    when I receive [never v]
    set [speed v] to (0)
    set [rise v] to (0)`,
  );
  await stage.greenFlag();
  await stage.run("setCameraPosition", { X: -5, Y: 1.1, Z: 1.8 });
  await stage.run("pointCameraAt", { X: 0, Y: 1.1, Z: 1.8 });
  const clips = [];
  // prettier-ignore
  const moves = [[0, 0], [1.2, 0], [1.2, 0], [4, 0], [4, 0], [2.4, 3.6], [2.4, -3.6], [0, 0], [0, 0], [0, 0]];
  const pictures = await film(stage, "locomotion", moves.length, async (frame) => {
    await stage.setVariable("speed", moves[frame][0]);
    await stage.setVariable("rise", moves[frame][1]);
    await step(stage, 7);
    clips.push(await clipOf(NAME));
  });
  expect(clips.join()).toBe("Idle,Walk,Walk,Run,Run,Jump,Jump,Jump,Idle,Idle");
  expect(changedPixels(pictures[1], pictures[2])).toBeGreaterThan(100);
  expect(await stage.run("lastError")).toBe("");
});

it("choices are reported and copied, and a model with no gait says what to do", async () => {
  await openScripts(stage, "");
  const info = (PROPERTY: string, ROLE: string) =>
    stage.run("locomotionInfo", { PROPERTY, NAME, ROLE });
  await stage.runAll([
    ["setSize", { NAME, SIZE: 200 }],
    ["setLocomotionClip", { NAME, CLIP: "Cheer", ROLE: "idle" }],
    ["setLocomotion", { NAME, MODE: "on" }],
    ["copyActor", { NAME: "twin", OTHER: NAME }],
  ]);
  expect([await info("name", "run"), await info("name", "walkLeft")]).toEqual(["Run", ""]);
  expect((await info("speed", "walk")) / (2 * 1.2)).toBeCloseTo(1, 1);
  expect(await clipOf("twin")).toBe("Cheer");
  await stage.runAll([
    ["setLocomotion", { NAME, MODE: "off" }],
    ...["walk", "run", "jump"].map((ROLE) => ["setLocomotionClip", { NAME, CLIP: "", ROLE }]),
    ["setLocomotion", { NAME, MODE: "on" }],
  ]);
  expect(await stage.run("lastError")).toContain("no animation with a name like Walk or Run");
});
