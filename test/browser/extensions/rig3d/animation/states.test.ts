import { afterEach, expect, it } from "vitest";
import { compileSample } from "../../../../../sample-projects/samples.ts";
import { DARK, DialogDriver } from "../editor/dialog-driver.ts";
import { film, openScripts, placeOf, step } from "./helpers.ts";

const user = await DialogDriver.start();
const { stage } = user;
const dialogSize = stage.page.viewportSize()!;
// The stage fills the page, and is drawn in software.
await stage.page.setViewportSize({ width: 240, height: 180 });
const NAME = "hero";
const info = (PROPERTY: string) => stage.run("stateInfo", { PROPERTY, NAME });

afterEach(() => expect(stage.errors).toEqual([]));

it("one long step starts the hats of states, markers and endings in the order of time", async () => {
  await openScripts(
    stage,
    `when [] enters state []
    add ((state v) of this event) to [log v]

    when [hero] enters state [hit]
    set [clip v] to ((animation v) of this event)

    when [] reaches marker []
    add ((marker v) of this event) to [log v]

    when [] finishes animation []
    add [end] to [log v]`,
  );
  const link = (FROM: string, TO: string, LEAVE: string) =>
    ["linkStates", { NAME, FROM, TO, LEAVE, SECONDS: 0.1 }] as const;
  await stage.runAll([
    ["setClock", { MODE: "manual" }],
    ["addMarker", { NAME, CLIP: "Attack", MARKER: "slash", TIME: 0.25 }],
    ["putInBlend", { NAME, CLIP: "Walk", BLEND: "gait", VALUE: 1 }],
    ["putInBlend", { NAME, CLIP: "Run", BLEND: "gait", VALUE: 4 }],
    ["setState", { NAME, STATE: "rest", CLIP: "Idle", MODE: "loop" }],
    ["setState", { NAME, STATE: "hit", CLIP: "Attack", MODE: "hold" }],
    ["setBlendState", { NAME, STATE: "move", BLEND: "gait" }],
    link("rest", "hit", "now"),
    link("hit", "move", "atEnd"),
    ["setStatePlace", { NAME, STATE: "move", X: 4, Y: 0, SECONDS: 0 }],
    ["goToState", { NAME, STATE: "rest" }],
    ["goToState", { NAME, STATE: "move" }],
  ]);
  const facts = await Promise.all(["name", "previous", "next", "goal", "route"].map(info));
  expect(facts).toEqual(["hit", "rest", "move", "move", '["move"]']);
  await stage.run("advanceTime", { SECONDS: 2 });
  await step(stage, 3);
  expect(await stage.variable("log")).toEqual(["rest", "hit", "slash", "end", "move"]);
  expect(await stage.variable("clip")).toBe("Attack");
  expect(await info("time")).toBeCloseTo(2 - 0.55, 4);
  expect(
    await stage.runAll([
      ["isInState", { NAME, STATE: "move" }],
      ["isPlayingAnimation", { NAME, CLIP: "Run" }],
      ["lastError"],
    ]),
  ).toEqual([true, true, ""]);

  for (const [opcode, args, message] of [
    ["goToState", { STATE: "mvoe" }, /no state "mvoe"/],
    ["setState", { STATE: "", CLIP: "Idle", MODE: "loop" }, /needs a name/],
    ["setStatePlace", { STATE: "hit", X: 1, Y: 0, SECONDS: 0 }, /plays one animation/],
  ] as const) {
    await stage.run(opcode, { NAME, ...args });
    expect([await stage.run("lastError"), await info("name")]).toEqual([
      expect.stringMatching(message),
      "move",
    ]);
  }
});

it("each clone goes on along its parent's route and hears its own hat, after each flag", async () => {
  await openScripts(
    stage,
    `when green flag clicked
    delete all of [log v]
    make state [hit] of [hero] play [Attack] (once and hold v)
    make state [rest] of [hero] play [Idle] (looping v)
    link state [hit] to [rest] of [hero] (at the end v) fade (0.1) secs
    create actor [_myself_] from model [hero]
    send [_myself_] to state [hit]
    send [_myself_] to state [rest]
    create clone of (myself v)

    when I start as a clone
    forever
      make state [rest] of [hero] play [Idle] (looping v)
      link state [hit] to [rest] of [hero] (at the end v) fade (0.1) secs
      send [_myself_] to state [rest]
    end

    when [_myself_] enters state []
    add (join ((state v) of this event) (state (previous v) of [_myself_])) to [log v]`,
  );
  for (let run = 0; run < 2; run++) {
    await stage.greenFlag();
    await stage.run("setClock", { MODE: "manual" });
    await step(stage, 2);
    for (let frame = 0; frame < 4; frame++) {
      await stage.run("advanceTime", { SECONDS: 0.3 });
      await step(stage);
    }
    expect([await stage.variable("log"), await stage.run("lastError")]).toEqual([
      ["hit", "resthit", "resthit"],
      "",
    ]);
  }
});

it("the sample's hero stands up before running, and the dialog draws its states", async () => {
  await stage.loadProject(await compileSample("states"));
  await stage.greenFlag();
  await stage.step(4);
  expect(await stage.variable("state")).toBe("sit");
  const seated = (await placeOf(stage, NAME, "Hips"))[1];
  await stage.run("setClock", { MODE: "manual" });
  await stage.page.evaluate(() => vm.postIOData("keyboard", { key: "4", isDown: true }));
  await step(stage, 2);
  expect(await stage.variable("route")).toBe('["stand","walk","run"]');
  const states: unknown[] = [];
  await film(stage, "states", 6, async (frame) => {
    await stage.run("advanceTime", { SECONDS: frame && 0.28 });
    await step(stage);
    states.push(await stage.variable("state"));
  });
  expect(states).toEqual(["stand up", "stand up", "stand up", "stand", "walk", "run"]);
  expect((await placeOf(stage, NAME, "Hips"))[1] - seated).toBeGreaterThan(0.15);

  await stage.page.setViewportSize(dialogSize);
  await user.open();
  await user.tab("States");
  const drawn = await user.dialog.locator(".diagram").evaluate((diagram) => ({
    states: diagram.querySelectorAll("button").length,
    arrows: [...diagram.querySelectorAll<SVGPathElement>(".line")].filter(
      (line) => line.getTotalLength() > 5 && getComputedStyle(line).stroke !== "none",
    ).length,
    scrolls: diagram.scrollWidth > diagram.clientWidth,
  }));
  expect(drawn).toEqual({ states: 7, arrows: 10, scrolls: false });
  await user.screenshot("states-light");
  await user.setTheme(DARK);
  await user.dialog.locator(".diagram").getByTitle("sit: Sit").click();
  expect(await user.dialog.getByLabel("Animation", { exact: true }).inputValue()).toBe("Sit");
  await user.screenshot("states-dark");
  expect(await stage.run("lastError")).toBe("");
});
