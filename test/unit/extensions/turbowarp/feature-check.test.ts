import { EventEmitter } from "node:events";
import { afterAll, expect, test, vi } from "vitest";
import { checkFeatures, isSupported } from "../../../../extensions/turbowarp/feature-check.ts";
import { turboWarpMessages } from "../../../../extensions/turbowarp/problems.ts";
import { describeProblem, translatorFor } from "../../../../src/core/wording.ts";

afterAll(() => vi.unstubAllGlobals());

/** Starts an extension whose one feature has these needs. */
function start(needs: object) {
  const runtime = Object.assign(new EventEmitter(), { targets: [], present: { empty: null } });
  const translate = Object.assign((message) => message.default, { setup() {} });
  vi.stubGlobal("Scratch", { vm: { runtime }, translate });
  const feature = { name: { en: "Flying", zh: "飞行" }, needs };
  const told: string[] = [];
  const record = (problem) =>
    told.push(describeProblem(problem, turboWarpMessages, translatorFor("en")));
  checkFeatures([feature], { record });
  return { runtime, feature, told };
}

test("a member counts even while it holds nothing", () => {
  const { feature, told } = start({ runtime: ["present.empty"] });
  expect([isSupported(feature), told]).toEqual([true, []]);
});

test("the message names the feature, what is missing and what to do", () => {
  const { feature, told } = start({ runtime: ["present", "gone.inner"], renderer: ["draw"] });
  expect(isSupported(feature)).toBe(false);
  expect(told).toEqual([
    '"Flying" is turned off, because this version of TurboWarp has no runtime.gone.inner, renderer.draw. Load the newest version of this extension. If that does not help, please report it.',
  ]);
});

test("an instance's members are checked at the first one", () => {
  const { feature, told } = start({ thread: ["status"] });
  expect([isSupported(feature, "thread", undefined), told]).toEqual([true, []]);
  expect([isSupported(feature, "thread", {}), told.length]).toEqual([false, 1]);
  expect([isSupported(feature), told.length]).toEqual([false, 1]);
});

test("a target's members are checked when a project brings the first one", () => {
  const { runtime, told } = start({ target: ["makeClone"] });
  expect(told).toEqual([]);
  runtime.targets.push({});
  runtime.emit("PROJECT_LOADED");
  expect(told).toEqual([expect.stringContaining("target.makeClone")]);
});
