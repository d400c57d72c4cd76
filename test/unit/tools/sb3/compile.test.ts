import { strFromU8, unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { compileScripts } from "../../../../tools/sb3/compile.ts";
import { CORE_BLOCKS } from "../../../../tools/sb3/core-blocks.ts";
import { extensionFolders, loadVocabulary } from "../../../../tools/sb3/extensions.ts";
import { ARGUMENT, PRIMITIVES } from "../../../../tools/sb3/vocabulary.ts";

async function compile(scripts, more = {}) {
  return JSON.parse(strFromU8(unzipSync(await compileScripts(scripts, more))["project.json"]));
}

const blocksOf = (project) => project.targets[1].blocks;
const find = (project, opcode) =>
  Object.values(blocksOf(project)).find((block) => block.opcode === opcode);

describe("a compiled project", () => {
  it("keeps a shadow under each reporter", async () => {
    const project = await compile("draw (who)\nset animation clock to (who)", {
      variables: { who: "hero" },
    });
    const [id] = Object.keys(project.targets[0].variables);
    const { NAME } = find(project, "rig3d_draw").inputs;
    expect(NAME).toEqual([3, [12, "who", id], [10, expect.any(String)]]);
    const [, , shadow] = find(project, "rig3d_setClock").inputs.MODE;
    expect(blocksOf(project)[shadow]).toMatchObject({ opcode: "rig3d_menu_clock", shadow: true });
  });

  it("saves a menu's value for its label", async () => {
    const project = await compile("set animation clock to (Automatic v)");
    expect(find(project, "rig3d_menu_clock").fields).toEqual({ clock: ["auto", null] });
  });

  it.each([
    ["([animations v] of [hero])", "rig3d_modelInfo"],
    ["([sqrt v] of (9))", "operator_mathop"],
    ["([x position v] of (Sprite1 v))", "sensing_of"],
    ["(length of [things v])", "data_lengthoflist"],
    ["(length of [things])", "operator_length"],
    ["<[things v] contains [a]?>", "data_listcontainsitem"],
    ["<[things] contains [a]?>", "operator_contains"],
  ])("reads %s as %s", async (text, opcode) => {
    expect(Object.values(blocksOf(await compile(text)))[0].opcode).toBe(opcode);
  });

  it("saves exactly the arguments of a block named by opcode", async () => {
    const project = await compile("rig3d_playAnimation CLIP: (2) OLD: [a b v]");
    const { inputs, fields } = find(project, "rig3d_playAnimation");
    expect({ inputs, fields }).toEqual({
      inputs: { CLIP: [1, [10, "2"]] },
      fields: { OLD: ["a b", null] },
    });
  });

  it("names only the extensions that it uses", async () => {
    const project = await compile("draw [a]", { extensions: ["rig3d", "simple3d"] });
    expect(project.extensionURLs).toEqual({ rig3d: "http://localhost:8000/rig3d.js" });
  });

  it("lays out scripts and comments without overlap", async () => {
    const project = await compile(
      `when green flag clicked // First.\n// Second,\n// continued.\nshow\n${"hide\n".repeat(9)}\nnext costume`,
    );
    const [first, second] = Object.values(project.targets[1].comments);
    expect([first.text, second.text]).toEqual(["First.", "Second, continued."]);
    const hat = find(project, "event_whenflagclicked");
    expect(first.y).toBe(hat.y);
    expect(second.x + second.width).toBeLessThan(hat.x);
    expect(second.y).toBeGreaterThan(first.y + first.height);
    const top = find(project, "event_whenflagclicked").y;
    expect(find(project, "looks_nextcostume").y).toBeGreaterThan(top + 11 * 48);
  });

  it("puts a comment level with its block", async () => {
    const project = await compile("hide\nif <mouse down?> then\nhide\nend\nshow // Here.");
    const [{ y }] = Object.values(project.targets[1].comments);
    // The editor draws the two blocks above it 48 and 136 high.
    expect(y - Object.values(blocksOf(project))[0].y).toBe(184);
  });

  it("is the same with a byte order mark and Windows line ends, and takes any name", async () => {
    const text = "forever\n\tset [__proto__ v] to (__proto__)\nend\n";
    const project = await compile(text);
    expect(Object.values(project.targets[0].variables)).toEqual([["__proto__", 0]]);
    expect(await compile(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(project);
  });
});

describe("a mistake in a script", () => {
  it.each([
    ["show\ndrow [hero]", 2, 'no block "drow []"'],
    ["say (scroe)", 1, 'no block or variable "scroe"'],
    ["show\n\nsay ([animatons v] of (timer))", 3, 'cannot be "animatons"'],
    ["switch costume to (cat v)", 1, "the name of a costume"],
    ["create clone of (Nobody v)", 1, 'cannot be "Nobody"'],
    ["if (timer) then\nend", 1, "takes a <condition>"],
    ["set (timer) to (1)", 1, "takes no reporter"],
    ["show\nforever\n  hide", 2, 'no "end"'],
    ["show\nend", 2, "belongs to no block"],
    ["repeat (2)\nelse\nend", 1, '"else" too many'],
    ["forever\nend\nshow", 3, "Nothing can follow"],
    ["stop [all v]\nshow", 2, "Nothing can follow"],
    ["show\nwhen green flag clicked", 2, "starts a script"],
    ["define go\n\ndefine go", 3, "defined twice"],
    ["define go (far)\n\nsay (far)", 3, '"far"'],
    ["say <timer>", 1, "is a reporter block"],
    ["rig3d_draw [hero]", 1, "ID: [value]"],
    ["rig3d_drow NAME: [hero]", 1, "no block"],
  ])("%j names line %i", async (scripts, line, reason) => {
    const message = await compileScripts(scripts).then(
      () => "It compiled.",
      (error) => error.message,
    );
    expect(message).toContain(`Sprite1:${line}: `);
    expect(message).toContain(reason);
  });
});

/** A block as someone would write it, with the first choice of each dropdown. */
function exampleOf({ text, slots, shape }) {
  const operand = (_, id) => {
    const slot = slots[id];
    if (slot.kind === "boolean") return "<>";
    if (slot.kind === "reporter") return "()";
    if (slot.kind === "literal") return slot.code === PRIMITIVES.color ? "[#102030]" : "[1]";
    return `[${[...(slot.items?.values() ?? [])][0] ?? "blank"} v]`;
  };
  const line = text.replace(/(?<!\] )[<>]|[()]/g, "\\$&").replace(ARGUMENT, operand);
  if (shape === "reporter") return `say (${line})`;
  if (shape === "boolean") return `say <${line}>`;
  return /^(forever|repeat|if .* then)/.test(line) ? `${line}\nend` : line;
}

describe.each(["core", "simple3d", ...extensionFolders()])("every shown block of %s", (name) => {
  it("can be written in its wording", async () => {
    const specs = name === "core" ? CORE_BLOCKS : (await loadVocabulary(name)).blocks;
    const shown = specs.filter(({ hidden, opcode }) => !hidden && !/^sound_play/.test(opcode));
    const extensions = name === "core" ? [] : [name];
    const project = await compile(shown.map(exampleOf).join("\n\n"), { extensions });
    expect(shown.filter(({ opcode }) => !find(project, opcode))).toEqual([]);
  });
});
