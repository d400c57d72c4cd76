// Rig3D Physics as a project carries it, and as it meets Rig3D, the sandbox and the editor.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { palette } from "../../../../extensions/rig3d-physics/palette.ts";
import { blocksOf } from "../../../../extensions/shared/block.ts";
import { buildModelFile } from "../../../../sample-projects/models/index.ts";
import { VERSION } from "../../../../src/core/version.ts";
import { DIST, ROOT } from "../../../../tools/build/paths.ts";
import { openPage } from "../../../../tools/harness/browser.ts";
import { TEST_RESULTS } from "../../../../tools/harness/folders.ts";
import { changedPixels, type Picture } from "../../../../tools/harness/pixels.ts";
import { openStage, type Stage } from "../../../../tools/harness/stage.ts";
import { compileScripts } from "../../../../tools/sb3/compile.ts";
import { Workspace } from "../../../unit/cli/workspace.ts";

const { loadProject, Packager } = createRequire(import.meta.url)("@turbowarp/packager");

const SIZE = { width: 240, height: 180 };
const hero = await buildModelFile("hero");
const bareStage = (more = {}) =>
  openStage({ ...SIZE, extensions: [], steppedClock: true, ...more });
const load = (stage: Stage, file: string) => stage.loadExtension(stage.url("dist/") + file);
const alerts = async ({ page }: Stage) => (await page.getByRole("alert").allTextContents()).join();

async function newProject() {
  const space = new Workspace({ "hero.glb": hero }, DIST);
  await space.succeeds("new", "@hero.glb", "-o", "@game.sb3", "--physics");
  return space.read("game.sb3");
}

function pixelsOf({ data }: Picture, color: number) {
  const isIt = (at: number) =>
    [16, 8, 0].every(
      (shift, channel) => Math.abs(data[at + channel] - ((color >> shift) & 255)) < 30,
    );
  return data.filter((_, at) => at % 4 === 0 && isIt(at)).length;
}

describe("a project from `rig3d new --physics`", () => {
  let stage: Stage;
  const place = (PROPERTY: string) => stage.run("actorProperty", { PROPERTY, NAME: "hero" });
  async function hold(key: string, frames: number) {
    await stage.page.keyboard.down(key);
    await stage.step(frames);
    await stage.page.keyboard.up(key);
  }

  test("walks and jumps offline", async () => {
    stage = await bareStage();
    await stage.loadProject(await newProject());
    await stage.page.context().setOffline(true);
    await stage.greenFlag();
    await stage.step(8);
    expect(await stage.run("rig3dPhysics_bodyIs", { NAME: "hero", STATE: "grounded" })).toBe(true);
    await hold("ArrowRight", 5);
    expect(await place("x")).toBeGreaterThan(0.3);
    await hold(" ", 5);
    expect(await place("y")).toBeGreaterThan(0.5);
    await stage.page.context().setOffline(false);
    expect([await stage.run("lastError"), await alerts(stage), stage.errors]).toEqual(["", "", []]);
    expect(stage.outsideRequests).toEqual([]);
  });

  test("shows its shapes while the physics view is on", async () => {
    await stage.stop();
    await stage.run("setClock", { MODE: "manual" });
    await stage.run("stopCamera", { MODE: "both" });
    const pictureWith = async (STATE: string) => {
      await stage.runAll([["rig3dPhysics_setDebugView", { STATE }], ["drawAll"]]);
      await stage.step();
      return stage.save(`physics-view-${STATE}`);
    };
    const [before, on, after] = [
      await pictureWith("off"),
      await pictureWith("on"),
      await pictureWith("off"),
    ];
    for (const solidOrCharacter of [0x00e5ff, 0xffee00]) {
      expect(pixelsOf(on, solidOrCharacter) - pixelsOf(before, solidOrCharacter)).toBeGreaterThan(
        30,
      );
    }
    expect(changedPixels(before, after)).toBe(0);
  });

  test("goes on with its bodies and one category after a second copy is added", async () => {
    await load(stage, "rig3d-physics.js?again");
    const kind = await stage.run("rig3dPhysics_bodyProperty", { NAME: "hero", PROPERTY: "kind" });
    const ids = await stage.page.evaluate(() => vm.runtime.getBlocksXML().map(({ id }) => id));
    expect([kind, ids.sort(), stage.errors]).toEqual(["character", ["rig3d", "rig3dPhysics"], []]);
  });

  test("runs every block with its defaults, in the palette's order", async () => {
    await stage.run("createActor", { NAME: "hero2", MODEL: "hero" });
    await stage.run("rig3dPhysics_setBody", { NAME: "hero", KIND: "none" });
    for (const { opcode, type, args = {} } of blocksOf(palette)) {
      if (type === "hat") continue;
      const defaults = Object.entries(args).map(([id, argument]) => [
        id,
        argument.default ?? argument.menu.items[0].value,
      ]);
      await stage.run(`rig3dPhysics_${opcode}`, Object.fromEntries(defaults));
      await stage.run("advanceTime", { SECONDS: 0.1 });
      expect(await stage.run("lastError"), opcode).toBe("");
    }
    await stage.close();
  });

  test("stands on its floor as one packaged HTML file, offline", async () => {
    const packager = new Packager();
    packager.project = await loadProject(await newProject());
    const path = join(TEST_RESULTS, "physics-packaged.html");
    mkdirSync(TEST_RESULTS, { recursive: true });
    writeFileSync(path, (await packager.package()).data);
    const { page, errors } = await openPage({ width: 80, height: 60, gallery: false });
    await page.context().setOffline(true);
    await page.goto(pathToFileURL(path).href);
    await page.locator("#launch").click();
    const isOnFloor = () =>
      vm.runtime.ext_rig3dPhysics.bodyTouches({ NAME: "hero", OTHER: "floor" }, {});
    await page.waitForFunction(isOnFloor, null, { polling: 50 });
    await page.evaluate(() => vm.quit());
    expect([await page.getByRole("alert").count(), errors]).toEqual([0, []]);
    await page.context().close();
  });
});

test("with no block run, it says that Rig3D is missing, and then that it is of another release", async () => {
  const stage = await bareStage({ extensions: ["rig3d-physics"] });
  await stage.greenFlag();
  expect(await alerts(stage)).toContain(`needs Rig3D. Add rig3d.js ${VERSION}`);
  const first = gunzipSync(readFileSync(join(ROOT, "test/fixtures/release-1/rig3d.js.gz")));
  await stage.loadExtension(stage.serve(first, "first.js"));
  expect(await alerts(stage)).toContain(`Physics ${VERSION} cannot work with Rig3D 1.0.0`);
  await stage.run("createEmptyActor", { NAME: "hero" });
  expect(await stage.run("rig3dPhysics_bodyIs", { NAME: "hero", STATE: "grounded" })).toBe(false);
  expect(stage.errors).toEqual([]);
  await stage.close();
});

test("in the sandbox, its palette says what to do", async () => {
  const stage = await bareStage({ sandboxed: true });
  const source = readFileSync(join(DIST, "rig3d-physics.js")).toString("base64");
  await stage.loadExtension(`data:text/javascript;base64,${source}`);
  const palettes = () =>
    stage.page.evaluate(() =>
      vm.runtime
        .getBlocksXML()
        .map(({ xml }) => xml)
        .join(),
    );
  await expect.poll(palettes).toMatch(/Rig3D Physics cannot run[^]*in the sandbox/);
  await stage.close();
});

describe("in the editor", () => {
  let stage: Stage;

  test("added alone, it asks for Rig3D until that is there, and its blocks have tooltips", async () => {
    stage = await bareStage();
    await stage.page.evaluate(() => {
      window.asked = [];
      const workspace = {
        scale: 1,
        options: { hasCategories: true },
        scrollbar: { set() {} },
        undoStack_: [],
        redoStack_: [],
        getMetrics() {},
        getFlyout: () => null,
        getParentSvg: () => document.body,
        getBlockById: (id) => void asked.push(stage.target().blocks.getBlock(id).opcode),
      };
      window.blockly = {
        Workspace: { WorkspaceDB_: { workspace } },
        FieldTextInput: class {
          static htmlInput_ = document.body.appendChild(document.createElement("input"));
          showEditor_() {}
        },
        Field: { prototype: { sourceBlock_: null } },
        VerticalFlyout: class {
          layout_() {}
        },
        Toolbox: { prototype: { getCategoryLengthById() {} } },
        Events: { setGroup() {} },
        WidgetDiv: { dispose_: null },
        hideChaff() {},
      };
      const gui = { getBlockly: async () => blockly };
      vm.on("CREATE_UNSANDBOXED_EXTENSION_API", (api) => (api.gui = gui));
    });
    await load(stage, "rig3d-physics.js");
    await expect.poll(() => alerts(stage)).toContain("needs Rig3D");
    await load(stage, "rig3d.js");
    expect(await alerts(stage)).not.toContain("needs Rig3D");
    const jump = await stage.page.evaluate(() =>
      vm.runtime.getBlocksJSON().find((json) => json?.type === "rig3dPhysics_jump"),
    );
    expect(jump.tooltip).toMatch(/^A character jumps/);
  });

  test("its errors show over the stage, and lead to their block", async () => {
    const script = `when green flag clicked
      load model from [${stage.serve(hero)}] as [knight]
      create actor [guard] from model [knight]
      make [guard] jump (1) high`;
    await stage.loadProject(
      await compileScripts(script, { extensions: ["rig3d", "rig3d-physics"] }),
    );
    await stage.greenFlag();
    await stage.step(3);
    // It is folded behind a notice of what the stand-in for Blockly lacks.
    const notice = stage.page.locator("#rig3d-notices .message", { hasText: "not a character" });
    await notice.getByText("Show the block").dispatchEvent("click");
    await expect.poll(() => stage.page.evaluate("asked")).toEqual(["rig3dPhysics_jump"]);
  });

  test("its inputs offer the project's names", async () => {
    await stage.run("loadModelOnly", { SOURCE: stage.serve(hero), NAME: "coin" });
    const MYSELF = expect.stringMatching(/^_myself_/);
    const offered = async (name: string) => {
      await stage.page.evaluate((name) => {
        blockly.WidgetDiv.dispose_?.();
        blockly.WidgetDiv.dispose_ = null;
        const shadow = {
          type: "text",
          getParent: () => block,
          inputList: [],
          isShadow: () => true,
        };
        const block = {
          type: "rig3dPhysics_whenTouchBegins",
          inputList: [{ name }],
          getInputTargetBlock: () => shadow,
        };
        Object.assign(new blockly.FieldTextInput(), { sourceBlock_: shadow }).showEditor_();
      }, name);
      return (await stage.page.getByRole("option").allTextContents()).sort();
    };
    expect(await offered("NAME")).toEqual([MYSELF, "guard", "knight"]);
    expect(await offered("OTHER")).toEqual([MYSELF, "coin", "guard", "knight"]);
  });

  test("Rig3D's help finds its blocks", async () => {
    await stage.page.evaluate(() => vm.runtime.ext_rig3d.openHelp());
    await stage.page.getByRole("searchbox").fill("gravity");
    expect(await stage.page.locator(".help .block").first().textContent()).toMatch(/^set gravity/);
    expect(stage.errors).toEqual([]);
  });
});
