// What TurboWarp's editor asks of the VM and a player does not: palettes, menus, turbo mode.
import { beforeAll, describe, expect, test } from "vitest";
import { outlineOf } from "../../../../../tools/harness/pixels.ts";
import { openStage } from "../../../../../tools/harness/stage.ts";
import { compileScripts } from "../../../../../tools/sb3/compile.ts";
import { dataUrl, traitModel } from "../../../../support/trait-models.ts";

const SIZE = { width: 120, height: 90 };
const EXTENSIONS = ["rig3d", "rig3d-physics", "omniglb", "flexgltf", "matrix"];
let stage;
let file;

beforeAll(async () => {
  stage = await openStage({ ...SIZE, extensions: EXTENSIONS });
  file = dataUrl(await traitModel("lateFirstKey"));
});

/** Everything that scratch-blocks would refuse, or show wrongly. */
function faultsInPalettes() {
  const faults = [];
  for (const { id, xml } of vm.runtime.getBlocksXML(stage.target())) {
    const category = new DOMParser().parseFromString(xml, "text/xml").documentElement;
    if (category.querySelector("parsererror")) faults.push(`${id}: broken XML`);
    for (const name of ["colour", "secondaryColour"]) {
      if (!/^#[\da-f]{6}$/.test(category.getAttribute(name))) faults.push(`${id}: ${name}`);
    }
  }
  for (const { blocks, menus } of vm.runtime._blockInfo) {
    const definitions = [...blocks, ...menus].flatMap(({ json }) => json ?? []);
    for (const definition of definitions) {
      const { type, message0, args0 = [] } = definition;
      const places = message0.match(/%%|%\d+/g)?.filter((place) => place !== "%%") ?? [];
      if (places.length !== args0.length) faults.push(`${type}: places in "${message0}"`);
      if (new Set(args0.map(({ name }) => name)).size < args0.length) faults.push(`${type}: names`);
      if (definitions.find((other) => other.type === type) !== definition) faults.push(type);
      for (const { options } of args0.filter((argument) => argument.options)) {
        const items = typeof options === "function" ? options() : options;
        if (items.flat().some((text) => typeof text !== "string")) faults.push(`${type}: items`);
        if (new Set(items.map(([label]) => label)).size < items.length)
          faults.push(`${type}: labels`);
      }
    }
  }
  return faults;
}

test.each(["zh-cn", "en"])("the palettes are sound after a change to %s", async (locale) => {
  await stage.page.evaluate((locale) => vm.setLocale(locale), locale);
  expect(await stage.page.evaluate(faultsInPalettes)).toEqual([]);
  await stage.run("loadModel", { SOURCE: file, NAME: '<m> & "%1"' });
  expect(await stage.page.evaluate(faultsInPalettes)).toEqual([]);
  expect(stage.errors).toEqual([]);
});

describe("the picture of a script that swaps a model's side each time round", () => {
  const SET_UP = `
when green flag clicked
load model from (file) as [m]
move camera to x (0) y (0) z (10)
set [x v] to (2)`;
  const SWAP = `
set [x v] to ((0) - (x))
move [m] to x (x) y (0) z (0)
draw [m]`;

  async function copiesShown(scripts, turbo = false) {
    await stage.loadProject(await compileScripts(scripts, { variables: { file, x: 0 }, ...SIZE }));
    await stage.page.evaluate((turbo) => vm.setTurboMode(turbo), turbo);
    await stage.greenFlag();
    await stage.step(4);
    const { area } = outlineOf(await stage.pixels());
    await stage.stop();
    await stage.runAll([["beginFrame"], ["draw", { NAME: "m" }]]);
    return Math.round(area / outlineOf(await stage.pixels()).area);
  }

  test("shows one copy in turbo mode, which goes round many times in a step", async () => {
    expect(await copiesShown(`${SET_UP}\nforever${SWAP}\nend`, true)).toBe(1);
    const byMessage = `${SET_UP}\nforever\nbroadcast (go v)\nend\n\nwhen I receive [go v]${SWAP}`;
    expect(await copiesShown(byMessage, true)).toBe(1);
  });

  test("shows in turbo mode what two scripts draw in one round", async () => {
    const side = (x) =>
      `\n\nwhen I receive [go v]\nforever\nmove [m] to x (${x}) y (0) z (0)\ndraw [m]\nend`;
    expect(await copiesShown(`${SET_UP}\nbroadcast (go v)${side(2)}${side(-2)}`, true)).toBe(2);
  });

  test("is still cleared when a clear block lies loose beside the script", async () => {
    expect(await copiesShown(`${SET_UP}\nforever${SWAP}\nend\n\nclear 3D and use camera`)).toBe(1);
  });

  test("is left to a clear block in any script", async () => {
    const other = "when I receive [wipe v]\nclear 3D and use camera";
    expect(await copiesShown(`${SET_UP}\nforever${SWAP}\nend\n\n${other}`)).toBe(2);
  });
});
