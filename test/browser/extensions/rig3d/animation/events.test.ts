import { afterEach, beforeAll, describe, expect, it } from "vitest";
import { openStage, type Stage } from "../../../../../tools/harness/stage.ts";
import { openScripts, step } from "./helpers.ts";

describe.each([true, false])("compiled: %s", (compiled) => {
  let stage: Stage;
  beforeAll(async () => {
    stage = await openStage({ width: 40, height: 30, steppedClock: true, compiled });
  });
  afterEach(async () => expect([stage.errors, await stage.run("lastError")]).toEqual([[], ""]));

  const log = async () => ((await stage.variable("log")) as unknown[]).map(String);
  const marker = (MARKER: string, TIME: number, CLIP = "Attack") =>
    ["addMarker", { MARKER, TIME, CLIP, NAME: "hero" }] as const;
  const play = (MODE: string, NAME = "hero") =>
    ["fadeToAnimation", { CLIP: "Attack", NAME, MODE, SECONDS: 0 }] as const;
  const advance = (SECONDS: number) => ["advanceTime", { SECONDS }] as const;
  const manual = ["setClock", { MODE: "manual" }] as const;

  it("100 clones each get their own finished event, and can delete themselves in it", async () => {
    await openScripts(
      stage,
      `when green flag clicked
      create actor [_myself_] from model [hero]
      make clones

      define make clones // run without screen refresh
      repeat (100)
        create clone of (myself v)
      end

      when I start as a clone
      create actor [_myself_] from model [hero]
      play [Flinch] on [_myself_] (once v) fade (0) secs

      when [_myself_] finishes animation [Flinch]
      add ((actor v) of this event) to [log v]
      delete actor [_myself_]
      delete this clone`,
    );
    await stage.greenFlag();
    await step(stage, 5);
    expect([await log(), await stage.run("actorCount")]).toEqual([[], 102]);
    await step(stage, 30);
    expect([(await log()).length, new Set(await log()).size]).toEqual([100, 100]);
    expect(await stage.run("actorCount")).toBe(2);
    expect(await stage.page.evaluate(() => stage.runtime.targets.length)).toBe(2);
  });

  it("one step's events run in order across hats and actors, with no green flag", async () => {
    await openScripts(
      stage,
      `when [] finishes animation []
      add (join ((actor v) of this event) (join [ end ] ((animation v) of this event))) to [log v]

      when [] reaches marker []
      add (join ((actor v) of this event) (join [ ] ((marker v) of this event))) to [log v]

      when [b] reaches marker [late]
      add [b late] to [log v]`,
    );
    await stage.runAll([
      manual,
      marker("late", 0.5),
      marker("early", 0.1),
      ["createActor", { NAME: "b", MODEL: "hero" }],
      play("once"),
      play("once", "b"),
      ["setAnimationSpeed", { NAME: "b", SPEED: 2 }],
      advance(3),
    ]);
    await step(stage);
    const order = [
      "b early",
      "hero early",
      "b late",
      "b late",
      "b end Attack",
      "hero late",
      "hero end Attack",
    ];
    expect(await log()).toEqual(order);
    await step(stage, 3);
    expect(await log()).toEqual(order);
  });

  it("a script that is still running gets its events afterwards, until the project stops", async () => {
    await openScripts(
      stage,
      `when [hero] reaches marker []
      wait (0.1) seconds
      add ((marker v) of this event) to [log v]`,
    );
    await stage.runAll([manual, marker("a", 0.1), marker("b", 0.2), play("loop"), advance(0.8)]);
    await step(stage, 2);
    await stage.runAll([advance(0.45)]);
    await step(stage, 40);
    expect(await log()).toEqual(["a", "b", "a", "b", "a"]);
    await stage.runAll([advance(5)]);
    await step(stage);
    await stage.stop();
    await step(stage, 20);
    expect(await log()).toHaveLength(5);
  });

  it("a script that deletes the actor leaves the other hats their event, and one can stop all", async () => {
    await openScripts(
      stage,
      `when [hero] reaches marker [a]
      delete actor [hero]

      when [hero] reaches marker [a]
      add [a] to [log v]

      when [hero] reaches marker [b]
      add [b] to [log v]
      stop [all v]

      when [hero] finishes animation [Attack]
      add [end] to [log v]`,
    );
    await stage.runAll([manual, marker("a", 0.1), marker("b", 0.2), play("once"), advance(1)]);
    await step(stage, 3);
    expect([await log(), await stage.run("actorCount")]).toEqual([["a", "b"], 0]);
  });

  it("a script that asks for a redraw does not cost the other scripts their step", async () => {
    await openScripts(
      stage,
      `when green flag clicked
      forever
        add [step] to [log v]
        change y by (1)
      end

      when [hero] reaches marker []
      add [hit] to [log v]
      show
      change x by (1)`,
    );
    await stage.greenFlag();
    await stage.runAll([manual, marker("a", 0.1), play("loop")]);
    for (let times = 0; times < 2; times++) {
      await stage.runAll([advance(0.55)]);
      await step(stage);
    }
    expect(await log()).toEqual(["hit", "step", "hit", "step"]);
  });

  it("until done waits for the end, and goes on when its animation is gone", async () => {
    await openScripts(
      stage,
      `when green flag clicked
      repeat (2)
        play animation [Attack] on [hero] until done
        add (animation (time v) of [hero]) to [log v]
      end

      when [a v] key pressed
      play animation [Fall] on [hero] until done
      add [on] to [log v]`,
    );
    await stage.greenFlag();
    await step(stage, 16);
    expect(await log()).toEqual([]);
    await step(stage, 24);
    expect(await log()).toEqual(["0.55", "0.55"]);

    await stage.runAll([manual]);
    for (const ending of [
      advance(2),
      ["playAnimation", { NAME: "hero", CLIP: "Idle" }],
      ["controlAnimation", { NAME: "hero", ACTION: "stop" }],
      ["deleteActor", { NAME: "hero" }],
    ] as const) {
      await stage.setVariable("log", []);
      await stage.page.evaluate(
        () => void vm.runtime.startHats("event_whenkeypressed", { KEY_OPTION: "a" }),
      );
      await step(stage, 3);
      expect(await log()).toEqual([]);
      await stage.runAll([ending]);
      await step(stage);
      expect(await log(), ending[0]).toEqual(["on"]);
    }
  });
});
