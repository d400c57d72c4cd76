import { describe, expect, it } from "vitest";
import { pixelAt } from "../../../../tools/harness/pixels.ts";
import { openStage } from "../../../../tools/harness/stage.ts";
import { compileProject, compileScripts } from "../../../../tools/sb3/compile.ts";
import { CORE_BLOCKS } from "../../../../tools/sb3/core-blocks.ts";
import { simple3DVocabulary } from "../../../../tools/sb3/simple3d-blocks.ts";
import { describeWithSimple3D } from "../../../support/skips.ts";

const SMALL = { extensions: [], width: 80, height: 60, steppedClock: true };

const SCRIPTS = `
// A comment that stands alone.

define count to (last) <twice> // Fills the list. Run without screen refresh
delete all of [numbers v]
repeat (last)
  if <twice> then
    add (((length of [numbers v]) + (1)) * (2)) to [numbers v]
  else
    add ((length of [numbers v]) + (1)) to [numbers v]
  end
end

when green flag clicked
go to x: (10) y: (-5)
turn right (30) degrees
switch costume to (red v)
count to (3) <(1) < (2)>
set [text v] to (join (item (3) of [numbers v]) (letter (2) of [abc]))
set [maths v] to (([abs v] of (-4)) + (([x position v] of (Box v)) + (length of [four])))
broadcast (Go v) and wait
repeat (2)
  change [mine v] by (1)
  create clone of (myself v)
end
stop [other scripts in sprite v]
set [facing v] to (direction)

when I receive [Go v]
if <<[numbers v] contains (4)?> and <not <key (space v) pressed?>>> then
  set [heard v] to (costume [name v])
end

when I start as a clone
change [total v] by (mine)
delete this clone
`;

const square = (fill: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><rect width="20" height="20" fill="${fill}"/></svg>`;

describe.each([true, false])("a project from source, compiled: %s", (compiled) => {
  it("does what its scripts say", async () => {
    const stage = await openStage({ ...SMALL, compiled });
    const costumes = [
      { name: "blue", svg: square("#00f") },
      { name: "red", svg: square("#f00") },
    ];
    const sb3 = await compileProject({
      extensions: [],
      framerate: 60,
      variables: { total: 100 },
      monitors: [{ name: "total", x: 0, y: 0 }],
      sprites: [{ name: "Box", scripts: SCRIPTS, costumes, variables: { mine: 5 } }],
    });
    await stage.loadProject(sb3);
    await stage.greenFlag();
    await stage.step(1);
    expect(await stage.variable("numbers")).toEqual([2, 4, 6]);
    await stage.step(8);
    const names = ["text", "maths", "heard", "facing", "total"];
    const values = await Promise.all(names.map((name) => stage.variable(name)));
    expect(values.map(String)).toEqual(["6b", "18", "red", "120", "113"]);
    expect(await stage.page.evaluate("vm.runtime.frameLoop.framerate")).toBe(60);
    expect(await stage.page.locator(".sc-monitor-root:visible").innerText()).toMatch(/total\s*113/);
    await expect.poll(async () => pixelAt(await stage.pixels(), 50, 35)).toEqual([255, 0, 0, 255]);

    // "language" belongs to one of the extensions that come with the VM.
    await stage.loadExtension("translate");
    const opcodes = CORE_BLOCKS.map(({ opcode }) => opcode);
    const unknown = await stage.page.evaluate(
      `${JSON.stringify(opcodes)}.filter((o) => !vm.runtime.getOpcodeFunction(o) && !vm.runtime.getIsHat(o))`,
    );
    expect(unknown).toEqual([]);
    expect(stage.errors).toEqual([]);
  });
});

describeWithSimple3D("Simple3D's blocks in projects from source", () => {
  it("are saved as the real extension declares them", async () => {
    const stage = await openStage({ ...SMALL, simple3D: true });
    const real = await stage.page.evaluate(`(({ blocks, menuInfo }) =>
      JSON.parse(JSON.stringify({ blocks: blocks.map((block) => block.info), menuInfo })))
      (vm.runtime._blockInfo[0])`);
    const CODES = { number: 4, angle: 8, string: 10 };
    for (const { opcode, shape, slots } of simple3DVocabulary.blocks) {
      const block = real.blocks.find(
        (each) => `${simple3DVocabulary.id}_${each.opcode}` === opcode,
      );
      expect(block?.blockType, opcode).toBe(shape);
      expect(Object.keys(slots).sort(), opcode).toEqual(Object.keys(block.arguments ?? {}).sort());
      for (const [id, slot] of Object.entries(slots)) {
        const { type, menu } = block.arguments[id];
        const { acceptReporters, items = [] } = real.menuInfo[menu] ?? {};
        const expected = !menu
          ? type in CODES
            ? { kind: "literal", code: CODES[type] }
            : { kind: "reporter" }
          : acceptReporters
            ? { kind: "menu", field: menu }
            : { kind: "field" };
        expect(slot, `${opcode} ${id}`).toMatchObject(expected);
        expect(items.map((item) => item.value ?? item)).toEqual(
          expect.arrayContaining([...(slot.items?.values() ?? [])]),
        );
      }
    }
  });

  it("load it from the gallery and draw", async () => {
    const stage = await openStage(SMALL);
    const scripts = `
      when green flag clicked
      new mesh [triangle]
      give mesh [triangle] positions [x v] [y v] [z v]
      give mesh [triangle] colors [z v] [full v] [z v]
      clear Simple3D (color and depth v)
      edit the [model v] matrix
      begin as identity
      then shift by (0.5) (0) (0)
      xeltallivSimple3D_drawMesh NAME: [triangle]`;
    const lists = { x: [-0.4, 0.4, 0], y: [-1, -1, 1], z: [0, 0, 0], full: [255, 255, 255] };
    await stage.loadProject(await compileScripts(scripts, { extensions: ["simple3d"], lists }));
    await stage.greenFlag();
    await stage.step();
    const picture = await stage.pixels();
    expect(pixelAt(picture, 60, 30)).toEqual([0, 255, 0, 255]);
    expect(pixelAt(picture, 40, 30)).toEqual([255, 255, 255, 255]);
  });
});
