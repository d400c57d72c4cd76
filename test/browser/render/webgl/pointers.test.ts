import { afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { changedPixels } from "../../../../tools/harness/pixels.ts";
import { instancedSquares, pointerBoard } from "../../../support/pointer-models.ts";
import { BLUE, expectColor, GREEN, move, openStudio, pose, RED, WHITE } from "./studio.ts";

let studio;
beforeAll(async () => void (studio = await openStudio()));
beforeEach(() => studio.reset());
afterEach(() => studio.expectQuiet());

const hold = (NAME, CLIP) => pose(NAME, CLIP, 0.999);

test("copies that share their vertices look like merged ones, for each actor", async () => {
  const pictures = [];
  // The camera sees the first twelve.
  for (const count of [12, 3000]) {
    await studio.load(instancedSquares(count).glb());
    await studio.stage.run("createActor", { NAME: "b", MODEL: "model" });
    pictures.push(await studio.shoot(move("b", 0.5, -0.5)));
  }
  for (const x of [-1, 0, 1]) {
    expectColor(pictures[1], x, 1, RED);
    expectColor(pictures[1], x + 0.5, -0.5, RED);
    expectColor(pictures[1], x + 0.5, 0, WHITE);
  }
  expect(changedPixels(pictures[0], pictures[1], 2)).toBe(0);
});

test("colours, opacity, glow, texture offsets and visibility play for each actor", async () => {
  await studio.load((await pointerBoard()).glb());
  const rest = await studio.shoot();
  expectColor(rest, -1, 1, RED);
  expectColor(rest, 1, 1, RED);
  expectColor(rest, 1, -1, WHITE);

  const joined = await studio.shoot(
    ["joinAnimations", { CLIPS: '["Color", "Scroll", "Glow", 10]', NAME: "model", NEW_NAME: "" }],
    ...hold("model", "all"),
  );
  expectColor(joined, -1, 1, BLUE, 5);
  expectColor(joined, 1, 1, GREEN);
  expectColor(joined, -1, -1, GREEN, 60);
  expectColor(await studio.shoot(...pose("model", "Shoot", 0.75)), 1, -1, GREEN);
  expectColor(await studio.shoot(...pose("model", "Blink", 0.75)), -1, 1, WHITE);
  expectColor(await studio.shoot(...pose("model", "Fade", 0.5)), -1, 1, [255, 128, 128]);

  const pair = await studio.shoot(
    ["createActor", { NAME: "b", MODEL: "model" }],
    move("b", 1),
    ...hold("model", "all"),
  );
  expectColor(pair, -1, 1, BLUE, 5);
  expectColor(pair, 0, 1, RED);
  expectColor(pair, 1, 1, GREEN);
  expectColor(pair, 1.75, 1, RED);

  // One actor, drawn twice in a frame at different times.
  const stamped = await studio.after(
    ["draw", { NAME: "model" }],
    move("model", 1),
    ...pose("model", "all", 0),
    ["draw", { NAME: "model" }],
  );
  expectColor(stamped, -1, 1, BLUE, 5);
  expectColor(stamped, 0, 1, RED);
});

test("joining says what is wrong with its list or its name", async () => {
  await studio.load(instancedSquares().glb());
  const errorOf = async (CLIPS, NEW_NAME = "both") => {
    await studio.stage.run("joinAnimations", { CLIPS, NAME: "model", NEW_NAME });
    return studio.stage.run("lastError");
  };
  expect(await errorOf("")).toBe("");
  expect(await errorOf("Sink, Rise")).toMatch(/like \["Open", "Spin"\]/);
  expect(await errorOf('["Sunk"]')).toMatch(/no animation "Sunk"/);
  expect(await errorOf("", "Sink")).toMatch(/already has an animation "Sink"/);
});
