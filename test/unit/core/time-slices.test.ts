import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { compile } from "../../../src/assets/compile.ts";
import { folderAsset } from "../../../src/assets/io/folder-asset.ts";
import { nextTask, TimeSlices, UNSLICED } from "../../../src/core/time-slices.ts";
import { traitModel } from "../../support/trait-models.ts";

let now = 0;
beforeEach(() => void vi.spyOn(performance, "now").mockImplementation(() => now));
afterEach(() => void vi.restoreAllMocks());

/** Does pieces of 10 ms, and gives those that were done before another task could run. */
async function firstTaskOf(slices: TimeSlices, pieces: number[]) {
  const done: number[] = [];
  const seen = nextTask().then(() => [...done]);
  const results = await slices.map(pieces, (piece) => ((now += 10), done.push(piece), -piece));
  expect(results).toEqual(pieces.map((piece) => -piece));
  return seen;
}

test("a long job lets other tasks run, and a short or unsliced one does not", async () => {
  expect(await firstTaskOf(new TimeSlices(), [1, 2, 3, 4, 5])).toEqual([1, 2]);
  expect(await firstTaskOf(new TimeSlices(), [1, 2])).toEqual([1, 2]);
  expect(await firstTaskOf(UNSLICED, [1, 2, 3, 4, 5])).toEqual([1, 2, 3, 4, 5]);
});

test.each(["resolve", "reject"])("slices are short until other work ends by %s", async (how) => {
  const slices = new TimeSlices();
  let end;
  slices.shortenUntil(new Promise((resolve, reject) => (end = { resolve, reject }[how])));
  expect(await firstTaskOf(slices, [1, 2])).toEqual([1]);
  end();
  await slices.yieldIfDue();
  expect(await firstTaskOf(slices, [1, 2])).toEqual([1, 2]);
});

test("a short job does not overtake a long one that began before it", async () => {
  const done: string[] = [];
  const job = (pieces: string) =>
    new TimeSlices().map([...pieces], (piece) => ((now += 10), done.push(piece)));
  await Promise.all([job("aaaaaaa"), job("b"), job("ccc")]);
  expect(done.join("")).toBe("aaaaaaabccc");
});

test("a model that yields at every chance is the same, and waits for no timer", async () => {
  const bytes = await traitModel("png");
  const read = async () =>
    compile(await folderAsset("a.glb", async (path) => (path === "a.glb" ? bytes : undefined)));
  const whole = await read();
  vi.spyOn(performance, "now").mockImplementation(() => (now += 100));
  const timers = vi.spyOn(globalThis, "setTimeout");
  let isDone = false;
  let tasks = 0;
  const reading = read().finally(() => (isDone = true));
  for (; !isDone; tasks++) await nextTask();
  expect(await reading).toEqual(whole);
  expect(tasks).toBeGreaterThan(5);
  expect(timers).not.toHaveBeenCalled();
});
