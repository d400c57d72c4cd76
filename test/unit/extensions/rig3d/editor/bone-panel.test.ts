// @vitest-environment jsdom
import { afterEach, beforeEach, expect, it } from "vitest";
import { humanoidOf } from "../../../../../src/animation/humanoid/humanoid.ts";
import { patchOf } from "../../../../../src/assets/store/patch-writing.ts";
import { animation, compileStored, heroWith } from "../../../assets/kit.ts";
import { FakeEditor } from "./fake-editor.ts";

let editor: FakeEditor;
beforeEach(async () => {
  (editor = new FakeEditor()).open();
  await editor.drop({ "Bot.glb": heroWith("mixamo.com") });
  await editor.drop({ "Run.glb": animation("mixamo.com") });
  await editor.press("Animations");
  const details = editor.dialog!.querySelector("details")!;
  details.open = true;
  details.dispatchEvent(new Event("toggle"));
  await editor.settled();
});
afterEach(() => editor.closeProject());

const menu = (label: string) =>
  editor.dialog!.querySelector<HTMLSelectElement>(`select[aria-label="${label}"]`)!;

async function choose(label: string, node: string) {
  menu(label).value = node;
  menu(label).dispatchEvent(new Event("change"));
  await editor.settled();
}

it("shows the match, and corrects it in the patch, before what is borrowed", async () => {
  const row = () => menu("left forearm").closest("li")!.children[1].textContent;
  await expect.poll(row).toBe("LeftLowerArm");
  expect(menu("left forearm").value).toBe("LeftLowerArm");
  await choose("left forearm", "LeftHand");
  await choose("neck", "");
  expect(patchOf(editor.store, "Bot.glb").edits!.slice(-2)).toMatchObject([
    { op: "humanoid", bones: { leftLowerArm: "LeftHand", neck: null } },
    { op: "borrow" },
  ]);
  expect(["left forearm", "left hand", "neck"].map((label) => menu(label).value)).toEqual([
    "LeftHand",
    "",
    "",
  ]);
});

it("swaps the sides, and says when the match is poor", async () => {
  await editor.press("Swap left and right");
  const swapped = await compileStored(editor.store, "Bot.glb");
  expect(swapped.nodes.names[humanoidOf(swapped).get("leftFoot")!]).toBe("RightFoot");
  await editor.press("Swap left and right");
  await choose("left thigh", "");
  const { warnings } = await compileStored(editor.store, "Bot.glb");
  expect(warnings).toMatchObject([
    { code: "patch-poor-match", values: { names: ["LeftUpperLeg"] } },
  ]);
  await expect.poll(() => editor.dialog!.textContent).toContain("fit this model poorly");
});
