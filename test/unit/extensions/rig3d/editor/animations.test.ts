// @vitest-environment jsdom
import { afterEach, beforeEach, expect, it } from "vitest";
import { editGlb } from "../../../../support/gltf-builder.ts";
import {
  animation,
  compileStored,
  gem,
  heroWith,
  patchText,
  sword,
  zipOf,
} from "../../../assets/kit.ts";
import { FakeEditor } from "./fake-editor.ts";

let editor: FakeEditor;
beforeEach(() => (editor = new FakeEditor()).open());
afterEach(() => editor.closeProject());

const mixamo = heroWith("mixamo.com");
const move = animation("mixamo.com");
const clipsOf = async (name: string) =>
  (await compileStored(editor.store, name)).clips.map((clip) => clip.name);

it("names a character's clip and the animations that follow after their files", async () => {
  await editor.drop({ "Bot.glb": mixamo, "gem.glb": gem });
  await editor.drop({
    "Run.glb": move,
    "跳舞.glb": move,
    "bot.vrm": move,
    "Set.glb": animation("Take 001", "Sit"),
  });
  expect(await clipsOf("Bot.glb")).toEqual(["Bot", "Run", "跳舞", "bot 2", "Set", "Sit"]);
  expect(editor.status).toContain('"Bot.glb" can now play: Run, 跳舞, bot 2, Set, Sit.');
  expect(editor.dialog!.querySelector<HTMLSelectElement>(".look select")!.value).toBe("Run");
});

it("takes them together in a zip, and plays one in the first script", async () => {
  await editor.drop({ "all.zip": zipOf({ "Walking.glb": move, "Bot.glb": mixamo }) });
  expect(editor.script).toContain("rig3d_loadModel Bot.glb hero");
  expect(editor.script).toContain("rig3d_playAnimation Walking hero");
});

it("keeps an animation until its character arrives", async () => {
  await editor.drop({ "Walking.glb": move });
  expect(editor.status).toContain("There is no character");
  await editor.drop({ "Bot.glb": mixamo });
  expect(editor.script).toContain("rig3d_playAnimation Walking hero");
});

it("asks which character is meant, unless the drop is on one", async () => {
  await editor.drop({ "a.glb": heroWith("Idle"), "b.glb": heroWith("Rest") });
  await editor.drop({ "Run.glb": move });
  expect(editor.question).toBe("Which character gets the animations of Run.glb?");
  await editor.answer("Give to this one", "b.glb");
  await editor.drop({ "Hop.glb": move }, "a.glb");
  expect([await clipsOf("a.glb"), await clipsOf("b.glb")]).toEqual([
    ["Idle", "Hop"],
    ["Rest", "Run"],
  ]);

  await editor.press("Run.glb");
  await editor.press("Give to a character");
  await editor.answer("Give to all");
  await editor.drop({ "Hop.glb": move }, "b.glb");
  expect([await clipsOf("a.glb"), await clipsOf("b.glb")]).toEqual([
    ["Idle", "Hop", "Run"],
    ["Rest", "Run", "Hop"],
  ]);

  await editor.press("Hop.glb");
  await editor.press("Delete");
  await editor.answer("Delete");
  expect(editor.editsOf("a.glb")).toEqual([{ op: "borrow", file: "Run.glb", name: "Run" }]);
});

it("does not lend again what the character's own patch borrows", async () => {
  const patch = patchText({ op: "borrow", file: "Run.glb", name: "Dash" });
  await editor.drop({ "a.glb": heroWith("Idle"), "a.glb.patch.json": patch, "Run.glb": move });
  expect(await clipsOf("a.glb")).toEqual(["Idle", "Dash"]);
});

it("says why an animation does not fit, and leaves no edit", async () => {
  const door = editGlb(move, (json) => {
    Object.assign(json, { nodes: [{ name: "Door" }], scenes: [{ nodes: [0] }] });
    const [clip] = json.animations;
    const turn = clip.channels.find(({ target }) => target.path === "rotation");
    clip.channels = [{ ...turn, target: { node: 0, path: "rotation" } }];
  });
  await editor.drop({ "a.glb": heroWith("Idle"), "Open.glb": door });
  expect(editor.status).toContain('Open.glb: The animation "Open" moves no bone of "a.glb"');
  expect(editor.editsOf("a.glb")).toEqual([]);
});

it.each([
  ["Replace", ["a.glb", "b.glb", "a 2.glb"], sword],
  ["Keep both", ["a.glb", "b.glb", "a 3.glb", "b 2.glb", "a 2.glb"], gem],
  ["Cancel", ["a.glb", "b.glb", "a 2.glb"], gem],
])("asks once about many taken names: %s", async (answer, names, content) => {
  await editor.drop({ "a.glb": gem, "b.glb": gem });
  await editor.drop({ "a.glb": sword, "b.glb": sword, "a 2.glb": sword });
  expect(editor.question).toContain("already has 2 of these files: a.glb, b.glb.");
  await editor.answer(answer);
  expect([editor.question, editor.names]).toEqual([undefined, names]);
  expect([editor.holds("a.glb", content), editor.holds("b.glb", content)]).toEqual([true, true]);
});
