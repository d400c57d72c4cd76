import { afterEach, expect, it } from "vitest";
import { wavOf } from "../../../../../sample-projects/game/sounds.ts";
import { buildAvatarFile } from "../../../../../sample-projects/models/avatar.ts";
import { compileSample } from "../../../../../sample-projects/samples.ts";
import { changedPixels } from "../../../../../tools/harness/pixels.ts";
import { openStage } from "../../../../../tools/harness/stage.ts";
import { compileProject } from "../../../../../tools/sb3/compile.ts";
import { film, heroFile, placeOf, step } from "./helpers.ts";

const stage = await openStage({ width: 240, height: 180, steppedClock: true });
const avatarUrl = stage.serve(await buildAvatarFile());

afterEach(() => expect(stage.errors).toEqual([]));

/** The avatar's morphs are happy, blink and aa. Half a second lets a mouth settle. */
async function mouthsOf(...names: string[]) {
  await stage.run("advanceTime", { SECONDS: 0.5 });
  return stage.engine(
    ({ scene }, names) => names.map((name) => scene.actors.get(name).skeleton.morphWeights[2]),
    names,
  );
}

it("a mouth follows the sound that its own sprite or clone is playing", async () => {
  // Half a second of silence, then a tone at -27 dB: half way from a shut mouth to a wide one.
  const peak = Math.SQRT2 * 10 ** (-27 / 20);
  const tone = Array.from({ length: 22050 * 30 }, (_, at) =>
    at < 11025 ? 0 : peak * Math.sin(at / 4),
  );
  const sounds = [{ name: "tone", wav: wavOf(tone) }];
  const sprites = ["Speaker", "Other"].map((name) => ({ name, sounds }));
  await stage.loadProject(await compileProject({ sprites }));
  // A browser starts its audio at the first click.
  await stage.page.mouse.click(1, 1);
  const play = (sprite: string) => stage.run("sound_play", { SOUND_MENU: "tone" }, sprite);
  const lipSync = { BEHAVIOR: "lipSync", STATE: "on", NAME: "_myself_" };
  await stage.runAll([
    ["setClock", { MODE: "manual" }],
    ["loadModel", { SOURCE: avatarUrl, NAME: "avatar" }],
    ["createActor", { NAME: "_myself_", MODEL: "avatar" }],
    ["setBehavior", lipSync],
    ["control_create_clone_of", { CLONE_OPTION: "_myself_" }],
  ]);
  const [own, clones] = await stage.engine(({ scene }) =>
    scene.actorList.slice(1).map(({ name }) => name),
  );
  const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 1.5));
  const settled = () => expect.poll(() => mouthsOf(own, clones), { timeout: 20_000 });

  await play("Other");
  const atFirst = await stage.engine(({ scene }, own) => {
    window["stage"].run("sound_play", { SOUND_MENU: "tone" });
    window["stage"].run("advanceTime", { SECONDS: 0.5 });
    return scene.actors.get(own).skeleton.morphWeights[2];
  }, own);
  expect(atFirst).toBe(0);
  await settled().toEqual(near(0.5, 0));
  // Half the volume is 6 dB less, of the 30 that a mouth spans.
  await stage.run("sound_setvolumeto", { VOLUME: 50 });
  expect(await mouthsOf(own, clones)).toEqual(near(0.3, 0));
  await stage.run("setBehavior", { ...lipSync, STATE: "off" });
  expect(await mouthsOf(own, clones)).toEqual([0, 0]);

  await stage.run("setBehavior", lipSync);
  await stage.page.evaluate(() => {
    const clone = vm.runtime.targets.find(({ isOriginal }) => !isOriginal);
    window["stage"].run("sound_play", { SOUND_MENU: "tone" }, clone);
  });
  await settled().toEqual(near(0, 0.5));
  await stage.run("sound_stopallsounds");

  // A sound from an actor moves that actor's mouth alone, whichever sprite plays it.
  for (const [sprite, NAME, mouths] of [
    ["Other", own, [0.5, 0]],
    ["Speaker", clones, [0, 0.3]],
  ] as const) {
    await stage.run("playSoundFrom", { SOUND: "tone", NAME, MODE: "once" }, sprite);
    await settled().toEqual(near(...mouths));
    await stage.run("stopSoundsFrom", { NAME });
  }
  expect([await mouthsOf(own, clones), await stage.run("lastError")]).toEqual([[0, 0], ""]);
});

it("the blocks say what a model lacks", async () => {
  await stage.loadProject();
  await stage.run("loadModel", { SOURCE: stage.serve(heroFile), NAME: "hero" });
  await stage.run("createShape", {
    SHAPE: "box",
    NAME: "box",
    WIDTH: 1,
    HEIGHT: 1,
    DEPTH: 1,
    COLOR: "#ffffff",
  });
  for (const [opcode, args, message] of [
    ["setExpression", { NAME: "hero", EXPRESSION: "sad", WEIGHT: 100 }, /"sad".*happy, blink/],
    ["setBehavior", { NAME: "hero", BEHAVIOR: "lipSync", STATE: "on" }, /no expression "aa"/],
    ["setBehavior", { NAME: "box", BEHAVIOR: "blink", STATE: "on" }, /no morphs/],
    ["setBehavior", { NAME: "box", BEHAVIOR: "plantFeet", STATE: "on" }, /legs/],
  ] as const) {
    await stage.run(opcode, args);
    expect(await stage.run("lastError")).toMatch(message);
  }
});

it("the sample's hero walks up on the treads, and his friend can smile", async () => {
  await stage.loadProject(await compileSample("stairs"));
  await stage.greenFlag();
  await stage.step(2);
  await stage.run("setClock", { MODE: "manual" });
  // They would take most of the test's time.
  await stage.run("setEffect", { EFFECT: "shadows", STATE: "off" });
  await stage.step(4);
  // A twin on level ground shows when the clip has a foot flat, with its ankle at 0.1.
  await stage.runAll([
    ["copyActor", { NAME: "twin", OTHER: "hero" }],
    ["setBehavior", { NAME: "twin", BEHAVIOR: "plantFeet", STATE: "off" }],
    ["setActorProperty", { NAME: "twin", PROPERTY: "x", VALUE: -20 }],
  ]);
  const treadAt = (z: number) => 0.15 * Math.min(Math.max(Math.floor(z / 0.48) + 1, 0), 4);
  const treads = new Set<number>();
  await film(stage, "stairs", 6, async () => {
    for (let frame = 0; frame < 6; frame++) {
      await stage.run("advanceTime", { SECONDS: 1 / 15 });
      // The script moves the actor after the clock, so the feet are right only if drawing catches up.
      await step(stage);
      for (const foot of ["LeftFoot", "RightFoot"]) {
        if ((await placeOf(stage, "twin", foot))[1] > 0.101) continue;
        const [, y, z] = await placeOf(stage, "hero", foot);
        // The sole rests on the tread under its toe.
        const tread = treadAt(z + 0.15);
        expect(y - 0.1, `${foot} at z ${z}`).toBeCloseTo(tread, 1.7);
        treads.add(tread);
      }
    }
  });
  expect([...treads]).toEqual([0, 1, 2, 3, 4].map((count) => 0.15 * count));

  const before = await stage.pixels();
  await stage.run("setExpression", { NAME: "friend", EXPRESSION: "happy", WEIGHT: 100 });
  await step(stage);
  expect(changedPixels(before, await stage.pixels(), 30)).toBeGreaterThan(3);
  expect(await stage.run("lastError")).toBe("");
});
