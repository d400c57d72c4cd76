import { beforeAll, beforeEach, expect, test } from "vitest";
import { openStage, type Stage } from "../../../../../tools/harness/stage.ts";
import { compileProject } from "../../../../../tools/sb3/compile.ts";

const SCRIPTS = `
create (box v) [a] size x (1) y (1) z (1) [#ff0000]
create (box v) [b] size x (1) y (1) z (1) [#0000ff]

move [a] to x (0) y (0) z (1)

draw [b]

clear 3D and use camera

say [hello]

when I receive [idle v]
wait (100) seconds
`;
const DRAWS_A = `
when green flag clicked
paint

define paint
clear 3D and use camera
draw [a]
`;

let stage: Stage;

async function open(scripts: string) {
  await stage.loadProject(await compileProject({ sprites: [{ name: "Cat", scripts }] }));
}

/** Clicks the loose script that starts with a block, as the editor does. */
async function click(opcode: string) {
  await stage.page.evaluate((opcode) => {
    const target = stage.target();
    const id = target.blocks
      .getScripts()
      .find((id) => target.blocks.getBlock(id).opcode === opcode);
    stage.runtime.toggleScript(id, { target, stackClick: true });
  }, opcode);
  await stage.step(2);
}

/** What the renderer is asked for in the next step. */
const nextPicture = () =>
  stage.page.evaluate(() => {
    const calls = [];
    const renderer = stage.engine.display.activeRenderer;
    if (!renderer) return calls;
    renderer.beginFrame = () => calls.push("clear");
    renderer.draw = (actor) => calls.push(actor.name);
    stage.stepOnce();
    delete renderer.beginFrame;
    delete renderer.draw;
    return calls;
  });

beforeAll(async () => {
  stage = await openStage({ width: 64, height: 48, extensions: [], steppedClock: true });
  await stage.page.evaluate(() => {
    stage.vm.on("CREATE_UNSANDBOXED_EXTENSION_API", (Scratch) => {
      Scratch.gui = { getBlockly: () => new Promise(() => {}) };
    });
  });
  await stage.loadExtension(stage.url("dist/rig3d.js"));
});

beforeEach(() => open(SCRIPTS));

test("a clicked command has all actors drawn, with time passing, until the stop button", async () => {
  await stage.stop();
  await click("looks_say");
  expect(await nextPicture()).toEqual([]);
  await stage.stop();
  await click("rig3d_createShape");
  expect(await nextPicture()).toEqual(["clear", "a", "b"]);
  expect(await stage.run("frameSeconds")).toBeGreaterThan(0);
  await stage.stop();
  await click("looks_say");
  expect(await nextPicture()).toEqual([]);
  expect(stage.errors).toEqual([]);
});

test("a clicked draw or clear block decides the picture", async () => {
  await click("rig3d_createShape");
  await click("rig3d_draw");
  expect(await nextPicture()).toEqual(["clear", "b"]);
  await click("rig3d_beginFrame");
  expect(await nextPicture()).toEqual([]);
  await click("rig3d_setPosition");
  expect(await nextPicture()).toEqual(["clear", "a", "b"]);
});

test("a project that clears and draws for itself is drawn its own way", async () => {
  await open(SCRIPTS + DRAWS_A);
  await click("rig3d_createShape");
  expect(await nextPicture()).toEqual(["clear", "a"]);
});

test("nothing is drawn once the project runs, whatever is clicked", async () => {
  await click("rig3d_createShape");
  await stage.page.evaluate(() => void stage.runtime.startHats("event_whenbroadcastreceived"));
  expect(await nextPicture()).toEqual([]);
  await click("rig3d_setPosition");
  expect(await nextPicture()).toEqual([]);
});

test("blocks have their help as a tooltip, and menus the colour of their section", async () => {
  const { block, menu } = await stage.page.evaluate(() => {
    const { blocks, menus } = stage.runtime._blockInfo.find(({ id }) => id === "rig3d");
    const { json, info } = blocks.find(({ info }) => info.opcode === "setEffect");
    const type = `rig3d_menu_${info.arguments.EFFECT.menu}`;
    return { block: json, menu: menus.find(({ json }) => json.type === type).json };
  });
  expect(block.tooltip).toMatch(/^[A-Z].+\.$/);
  expect([block.colour, menu.colour]).toEqual(["#2b7d3a", "#2b7d3a"]);
});
