// Errors over the stage, with the real VM and a stand-in for the editor's workspace.
import { afterEach, beforeAll, expect, test } from "vitest";
import { openStage } from "../../../../../tools/harness/stage.ts";
import { compileScripts } from "../../../../../tools/sb3/compile.ts";
import { heroFile } from "../animation/helpers.ts";

let stage;
let project;
const panel = () => stage.page.locator("#rig3d-notices section");
const messages = () => panel().locator(".message span").allTextContents();

async function flag() {
  await stage.greenFlag();
  await stage.step(4);
}

beforeAll(async () => {
  stage = await openStage({ steppedClock: true });
  project = await compileScripts(`when green flag clicked
    load model from [${stage.serve(heroFile)}] as [hero]
    forever
      play animation [run<b>] on [hero]
      move [villain] by x (1) y (0) z (0)
      draw all actors
    end`);
});

afterEach(() => expect(stage.errors).toEqual([]));

test("a player shows nothing", async () => {
  await stage.loadProject(project);
  await flag();
  expect(await stage.run("lastError")).toContain("villain");
  expect(await stage.page.locator("#rig3d-notices").count()).toBe(0);
});

test("the editor shows the first cause once, as text, with later ones folded", async () => {
  await stage.module("extensions/rig3d/editor/notices/start.ts", "notices");
  await stage.page.evaluate(() => {
    window.asked = [];
    const workspace = {
      scale: 1,
      options: { hasCategories: true },
      scrollbar: { set() {} },
      undoStack_: [],
      redoStack_: [],
      getMetrics() {},
      getParentSvg: () => document.body,
      getBlockById: (id) => void asked.push(stage.target().blocks.getBlock(id).opcode),
    };
    Scratch.gui = { getBlockly: async () => ({ Workspace: { WorkspaceDB_: { workspace } } }) };
    notices.startNotices(stage.engine);
  });
  await stage.loadProject(project);
  await flag();
  expect(await messages()).toEqual([
    expect.stringContaining('no animation "run<b>"'),
    expect.stringContaining('no actor "villain"'),
  ]);
  expect(await panel().locator(".message:visible").count()).toBe(1);
});

test("a click asks the workspace for the block that failed", async () => {
  await panel().getByText("Show the block").first().click();
  await expect.poll(() => stage.page.evaluate("asked")).toEqual(["rig3d_playAnimation"]);
});

test("a dismissed message stays away, until the project is edited", async () => {
  await panel().getByTitle("Close").click();
  await flag();
  expect(await panel().count()).toBe(0);
  await stage.page.evaluate(() => {
    const { blocks } = stage.target();
    const { id } = Object.values(blocks._blocks).find(
      ({ fields }) => fields.TEXT?.value === "run<b>",
    );
    blocks.blocklyListen({
      type: "change",
      element: "field",
      blockId: id,
      name: "TEXT",
      newValue: "Run",
    });
  });
  await flag();
  expect(await messages()).toEqual([expect.stringContaining('no actor "villain"')]);
});

test("another project starts without messages", async () => {
  await stage.loadProject();
  expect(await panel().count()).toBe(0);
});
