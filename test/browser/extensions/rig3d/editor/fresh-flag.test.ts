// The first green flag after an edit starts as a fresh opening would.
import { afterEach, beforeAll, expect, test } from "vitest";
import { outlineOf } from "../../../../../tools/harness/pixels.ts";
import { openStage } from "../../../../../tools/harness/stage.ts";
import { compileScripts } from "../../../../../tools/sb3/compile.ts";
import { heroFile } from "../animation/helpers.ts";

let stage;
let url;

beforeAll(async () => {
  stage = await openStage({ width: 80, height: 60, steppedClock: true });
  url = stage.serve(heroFile, "hero.glb");
});

afterEach(() => expect(stage.errors).toEqual([]));

async function flag() {
  await stage.greenFlag();
  await stage.step(3);
  return outlineOf(await stage.pixels()).area;
}

async function open(script) {
  const scripts = `when green flag clicked
    load model from [${url}] as [hero]
    ${script}
    draw all actors`;
  await stage.loadProject(await compileScripts(scripts));
  return flag();
}

/** Edits as the editor does, by sending the VM an event of the workspace. */
const retype = (from, to) =>
  stage.page.evaluate(
    ([from, newValue]) => {
      const { blocks } = stage.target();
      for (const { id, fields } of Object.values(blocks._blocks))
        for (const { name, value } of Object.values(fields))
          if (value === from)
            blocks.blocklyListen({ type: "change", element: "field", blockId: id, name, newValue });
    },
    [from, to],
  );

const remove = (opcode) =>
  stage.page.evaluate((opcode) => {
    const { blocks } = stage.target();
    const block = Object.values(blocks._blocks).find((block) => block.opcode === opcode);
    blocks.getBlock(block.parent).next = block.next;
    blocks.getBlock(block.next).parent = block.parent;
    block.next = null;
    blocks.blocklyListen({ type: "delete", blockId: block.id });
  }, opcode);

test("a misspelt file shows nothing, and the right one comes back from the cache", async () => {
  const area = await open("move [hero] by x (0) y (0) z (0)");
  expect(area).toBeGreaterThan(50);
  await stage.engine(({ scene }) => void (window.first = scene.models.get("hero").model));
  await retype(url, "Knigt.glb");
  expect(await flag()).toBe(0);
  expect(await stage.run("lastError")).toContain('no stored file "Knigt.glb"');
  await retype("Knigt.glb", url);
  expect(await flag()).toBe(area);
  const isSame = await stage.engine(({ scene }) => scene.models.get("hero").model === first);
  expect([await stage.run("lastError"), isSame]).toEqual(["", true]);
});

test("a deleted sky is gone", async () => {
  const plain = await open("move [hero] by x (0) y (0) z (0)");
  await open("show sky with top [#0000ff] and horizon [#00ff00]");
  expect((await stage.pixels()).data[0]).toBeLessThan(200);
  await remove("rig3d_setSky");
  expect(await flag()).toBe(plain);
  expect((await stage.pixels()).data[0]).toBe(255);
});

test("without an edit, what one run set is still there in the next", async () => {
  await open("move [hero] by x (0) y (0) z (0)");
  await stage.run("setSky", { TOP: "#0000ff", HORIZON: "#00ff00" });
  await stage.page.evaluate(() => {
    // Neither moving a sprite nor moving a script is an edit.
    const target = stage.target();
    target.setXY(9, 9);
    const [blockId] = target.blocks.getScripts();
    target.blocks.blocklyListen({ type: "move", blockId, newCoordinate: { x: 99, y: 99 } });
    vm.runtime.emitProjectChanged();
  });
  await flag();
  expect((await stage.pixels()).data[0]).toBeLessThan(200);
});
