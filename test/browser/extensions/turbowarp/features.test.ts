// Takes a private member away from the real VM, as an update of TurboWarp might.
import { expect, test } from "vitest";
import * as table from "../../../../extensions/turbowarp/features.ts";
import { simple3DMessages } from "../../../../src/render/simple3d/problems.ts";
import { outlineOf } from "../../../../tools/harness/pixels.ts";
import { openStage, type Stage } from "../../../../tools/harness/stage.ts";
import { compileScripts } from "../../../../tools/sb3/compile.ts";
import { png } from "../../../unit/assets/kit.ts";
import { heroFile, step } from "../rig3d/animation/helpers.ts";
import { DialogDriver } from "../rig3d/editor/dialog-driver.ts";

const SIZE = { width: 80, height: 60 };
const NAME = "hero";

const project = await compileScripts(
  `when [] finishes animation []
  add [finished] to [log v]

  when I receive [clone v]
  create actor [_myself_] from model [hero]
  create clone of (myself v)

  when I receive [swap v]
  repeat (6)
    set [x v] to ((0) - (x))
    move [hero] to x (x) y (0) z (0)
    draw [hero]
  end

  when I receive [count v]
  repeat (9)
    change [seconds v] by (seconds since last frame)
  end`,
  { lists: { log: [] }, variables: { x: 0.6, seconds: 0 }, ...SIZE },
);

const broadcast = ({ page }: Stage, BROADCAST_OPTION: string) =>
  page.evaluate((fields) => void stage.runtime.startHats("event_whenbroadcastreceived", fields), {
    BROADCAST_OPTION,
  });

const areaDrawn = async (stage: Stage) => outlineOf(await stage.pixels()).area;

async function timePasses(stage: Stage) {
  const time = () => stage.run("animationInfo", { NAME, PROPERTY: "time" });
  const before = await time();
  await step(stage, 2);
  return (await time()) !== before;
}

/** Each tells whether something works. They run in order, on one project. */
const ABILITIES: Record<string, (stage: Stage) => Promise<boolean>> = {
  async drawing(stage) {
    await stage.run("draw", { NAME });
    await step(stage);
    return (await areaDrawn(stage)) > 0;
  },
  // The pacer takes its place with the first picture.
  pacing: ({ page }) =>
    page.evaluate(() => Object.hasOwn(vm.runtime, "_renderInterpolatedPositions")),
  async touchControls(stage) {
    await stage.run("playerInput", { PROPERTY: "amount" });
    await stage.page.evaluate(() => {
      const event = Object.assign(new Event("touchstart"), { touches: [] });
      const changedTouches = [{ identifier: 0, clientX: 10, clientY: 50 }];
      vm.renderer.canvas.dispatchEvent(Object.assign(event, { changedTouches }));
    });
    await step(stage);
    return (await stage.page.locator(".rig3d-touch-controls").count()) === 1;
  },
  async turbo(stage) {
    const one = await areaDrawn(stage);
    await stage.page.evaluate(() => vm.setTurboMode(true));
    await broadcast(stage, "swap");
    await step(stage, 2);
    await stage.page.evaluate(() => vm.setTurboMode(false));
    await stage.greenFlag();
    return (await areaDrawn(stage)) < one * 1.5;
  },
  async frameTime(stage) {
    await step(stage);
    await broadcast(stage, "count");
    await step(stage);
    return Number(await stage.variable("seconds")) < 2 / 30;
  },
  async costumes(stage) {
    const PICTURE = await stage.page.evaluate(() => window.stage.target().getCostumes()[0].name);
    await stage.run("setMaterialTexture", { NAME, SCOPE: "actor", MATERIAL: "1", PICTURE });
    return !String(await stage.run("lastError")).includes(table.COSTUME_PIXELS.name.en);
  },
  async spritePictures(stage) {
    await stage.run("showOnSprite", { SHOT: "whole", NAME, WIDTH: 9, HEIGHT: 9 });
    const error = String(await stage.run("lastError"));
    await stage.run("showCostume");
    return !error.includes(table.LIVE_SKINS.name.en);
  },
  async lipSync(stage) {
    await stage.run("setBehavior", { NAME, BEHAVIOR: "lipSync", STATE: "on" });
    return !String(await stage.run("lastError")).includes(table.LIP_SYNC.name.en);
  },
  async sounds(stage) {
    await stage.page.evaluate(() => window.stage.target().sprite.sounds.push({ name: "silent" }));
    await stage.run("playSoundFrom", { SOUND: "silent", NAME, MODE: "once" });
    return !String(await stage.run("lastError")).includes(table.SPATIAL_SOUND.name.en);
  },
  async clones(stage) {
    await broadcast(stage, "clone");
    await step(stage);
    return (await stage.run("actorCount")) === 3;
  },
  async hats(stage) {
    await stage.run("fadeToAnimation", { NAME, CLIP: "Attack", MODE: "once", SECONDS: 0 });
    await stage.run("advanceTime", { SECONDS: 5 });
    await step(stage);
    return String(await stage.variable("log")).includes("finished");
  },
  async pause(stage) {
    await stage.run("playAnimation", { NAME, CLIP: "Run" });
    expect(await timePasses(stage)).toBe(true);
    await stage.page.evaluate(() => vm.runtime.ioDevices.clock.pause());
    const passed = await timePasses(stage);
    await stage.page.evaluate(() => vm.runtime.ioDevices.clock.resume());
    return !passed;
  },
  async stop(stage) {
    await stage.stop();
    return !(await timePasses(stage));
  },
  async monitors(stage) {
    await stage.page.evaluate(() => (window.stage.variable("log")._monitorUpToDate = true));
    await stage.run("modelInfoToList", { NAME, PROPERTY: "animations", LIST: "log" });
    expect(await stage.variable("log")).toContain("Run");
    return stage.page.evaluate(() => !window.stage.variable("log")._monitorUpToDate);
  },
  // A project that has a block of Simple3D's is drawn with it, and here finds that it is not loaded.
  async simple3D(stage) {
    await stage.page.evaluate(() => {
      const block = { id: "own", opcode: "xeltallivSimple3D_clear", inputs: {}, fields: {} };
      window.stage.target().blocks.createBlock(block);
    });
    await stage.run("draw", { NAME });
    return (await stage.run("lastError")) === simple3DMessages["simple3d-missing"].en;
  },
  async editing(stage) {
    await stage.loadProject();
    const user = new DialogDriver(stage);
    await user.open();
    await user.add({ "face.png": png });
    expect(await user.names()).toEqual(["face.png"]);
    return stage.page.evaluate(() => window.stage.target().blocks.getScripts().length === 1);
  },
  async copies(stage) {
    // The second copy looks for itself, so it must miss the same member.
    await stage.page.evaluate("window.removeFromVm?.()");
    await stage.loadExtension(stage.url("dist/rig3d.js") + "?again");
    const ids = await stage.page.evaluate(() => vm.runtime._blockInfo.map(({ id }) => id));
    return ids.filter((id) => id === "rig3d").length === 1;
  },
};

/**
 * Loads Rig3D while `path` is missing. The VM needs most members itself, so it then gets the member
 * back, unless Rig3D only looks for it later.
 */
async function startWithout(path: string | undefined, { later = false, locale = "en" } = {}) {
  const stage = await openStage({ ...SIZE, extensions: [], steppedClock: true, locale });
  if (path) {
    await stage.page.evaluate(`{
      const { runtime, renderer } = vm;
      const [target] = runtime.targets;
      let owner = ${path.replace(/\.\w+$/, "")};
      const name = "${path.split(".").at(-1)}";
      while (!Object.hasOwn(owner, name)) owner = Object.getPrototypeOf(owner);
      const member = Object.getOwnPropertyDescriptor(owner, name);
      delete owner[name];
      window.removeFromVm = () => void (${path.startsWith("vm.")} && delete owner[name]);
      window.restore = () => void Object.defineProperty(owner, name, member);
    }`);
  }
  // Rig3D sets this after its start-up, and before the VM adds its blocks.
  if (path && !later) {
    await stage.page.evaluate(`{
      Object.defineProperty(vm.runtime, "ext_rig3d", { configurable: true, set(value) {
        Object.defineProperty(this, "ext_rig3d", { value });
        restore();
      } });
    }`);
  }
  await stage.loadExtension(stage.url("dist/rig3d.js"));
  return stage;
}

const { STAGE_LAYER, COSTUME_PIXELS, CLONES, EVENT_HATS, TURBO_ROUNDS, SIMPLE3D_BATCHING } = table;
const { PAUSE, STOP, SCRIPT_READING, SCRIPT_EDITING, LIST_MONITORS, HOST_FEATURES } = table;

const ROWS = [
  { off: [], lost: [] },
  // With no picture, there is none to clear in turbo mode.
  { path: "renderer._groupOrdering", off: [STAGE_LAYER], lost: ["drawing", "pacing", "turbo"] },
  { path: "renderer._snapshotCallbacks", off: [table.FRAME_PACING], lost: ["pacing"] },
  { path: "renderer.removeOverlay", off: [table.TOUCH_CONTROLS], lost: ["touchControls"] },
  { path: "vm.installTargets", off: [table.NEWEST_COPY], lost: ["copies"] },
  { path: "renderer.exports.SVGSkin", off: [COSTUME_PIXELS], lost: ["costumes"] },
  {
    path: "renderer.exports.Skin.prototype._setTexture",
    later: true,
    named: "skin._setTexture",
    off: [table.LIVE_SKINS],
    lost: ["spritePictures"],
  },
  { path: "target.makeClone", off: [CLONES], lost: ["clones"] },
  { path: "runtime.sequencer.activeThread", off: [EVENT_HATS], lost: ["hats"] },
  {
    path: "runtime.turboMode",
    off: [TURBO_ROUNDS, table.FRAME_TIME],
    lost: ["turbo", "frameTime"],
  },
  {
    path: "runtime.sequencer.stepThread",
    off: [EVENT_HATS, TURBO_ROUNDS, table.FRAME_TIME],
    lost: ["turbo", "frameTime", "hats"],
  },
  { path: "runtime._primitives", off: [SIMPLE3D_BATCHING], lost: ["simple3D"] },
  { path: "runtime.ioDevices.clock._paused", off: [PAUSE], lost: ["pause"] },
  { path: "runtime.threads", off: [TURBO_ROUNDS, STOP], lost: ["turbo", "stop"] },
  {
    path: "target.blocks._blocks",
    off: [SCRIPT_READING, SCRIPT_EDITING],
    lost: ["simple3D", "editing"],
  },
  { path: "target.blocks.createBlock", off: [SCRIPT_EDITING], lost: ["editing"] },
  {
    path: "runtime.audioEngine.DECAY_DURATION",
    later: true,
    named: "soundBank.audioEngine.DECAY_DURATION",
    off: [table.LIP_SYNC],
    lost: ["lipSync"],
  },
  {
    path: "target.sprite.soundBank.getSoundEffects",
    later: true,
    named: "soundBank.getSoundEffects",
    off: [table.SPATIAL_SOUND],
    lost: ["sounds"],
  },
  {
    path: "runtime._primitives.data_listcontents",
    later: true,
    named: "list._monitorUpToDate",
    off: [LIST_MONITORS],
    lost: ["monitors"],
  },
];

test("every feature has a row", () => {
  expect(new Set(ROWS.flatMap(({ off }) => off))).toEqual(new Set(HOST_FEATURES));
});

test.each(ROWS)("without $path, only $lost is lost", async ({ path, later, named, off, lost }) => {
  const stage = await startWithout(path, { later });
  const reported = () =>
    HOST_FEATURES.filter(({ name }) => stage.warnings.some((line) => line.includes(name.en)));
  await stage.loadProject(project);
  expect(reported()).toEqual(later ? [] : off);
  await stage.run("loadModel", { SOURCE: stage.serve(heroFile), NAME });
  const failed = [];
  for (const [name, works] of Object.entries(ABILITIES))
    if (!(await works(stage))) failed.push(name);
  expect([failed, reported(), stage.errors]).toEqual([lost, off, []]);
  if (path) expect(stage.warnings.join()).toContain(named ?? path);
  await stage.close();
});

test("the message is the last error, in the user's language, also after a project opens", async () => {
  const stage = await startWithout("target.makeClone", { locale: "zh-cn" });
  expect(await stage.run("lastError")).toContain(`“${CLONES.name.zh}”已关闭`);
  await stage.loadProject();
  expect(await stage.run("lastError")).toContain(CLONES.name.zh);
  await stage.run("loadModel", { SOURCE: stage.serve(heroFile), NAME });
  expect(await stage.run("lastError")).toContain(CLONES.name.zh);
});
