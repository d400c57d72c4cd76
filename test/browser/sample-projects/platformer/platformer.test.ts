import { expect, test } from "vitest";
import { compileSample } from "../../../../sample-projects/samples.ts";
import { addPilot, photograph } from "../../../../tools/harness/open-game.ts";
import { openStage } from "../../../../tools/harness/stage.ts";
import { at } from "../../../unit/physics/matchers.ts";

// The pilot throws at the first step that leaves a `lastError`.
test("a player at the keyboard finds every coin, and comes back from a fall", async () => {
  const stage = await openStage({ width: 160, height: 120, extensions: [] });
  await stage.page.evaluate("vm.setStageSize(480, 360)");
  await stage.loadProject(await compileSample("platformer", { embed: true }));
  await addPilot(stage.page);
  await stage.greenFlag();
  const { play } = await stage.module(new URL("course.ts", import.meta.url));

  expect(await play("start")).toMatchObject({ place: at(0, 0, 0), counter: "coins 0" });
  const before = await photograph(stage.page);
  for (const [leg, place, coins] of [
    ["meadow", at(0, 0, 4.6, 0.15), 4],
    ["slope", at(0, 2, 17.5, 0.15), 8],
    ["castle", at(0, 2, 24, 0.15), 10],
    ["stairs", at(0.9, 4, 33, 0.15), 12],
    ["fall", at(0.9, 4, 33, 0.15), 12],
    ["stones", at(-0.2, 5, 47.2, 0.15), 15],
    ["lift", at(0, 10, 55, 0.15), 17],
  ])
    expect(await play(leg), leg).toMatchObject({ place, counter: `coins ${coins}` });
  const ending = await play("spring");
  expect(ending).toMatchObject({ counter: "coins 20", banner: "won en" });
  expect(ending.clips.sort()).toEqual(["Idle", "Jump", "Run"]);
  expect((await photograph(stage.page)).equals(before)).toBe(false);
  expect([...stage.errors, ...stage.outsideRequests]).toEqual([]);
});
