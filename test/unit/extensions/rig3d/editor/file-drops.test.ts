// @vitest-environment jsdom
import { expect, test } from "vitest";
import { listenForModelDrops } from "../../../../../extensions/rig3d/editor/file-drops.ts";

/** Gives who heard of a drop on the sprite list, which takes every file, or on a blank part. */
function drop(names: string[], place: "sprites" | "blank") {
  const heard = [];
  const page = document.createElement("div");
  const part = page.appendChild(document.createElement("div"));
  if (place === "sprites") {
    part.addEventListener("dragleave", () => heard.push("left"));
    part.addEventListener("drop", (event) => (event.preventDefault(), heard.push("TurboWarp")));
  }
  listenForModelDrops(page, () => heard.push("Rig3D"));
  const dataTransfer = {
    files: names.map((name) => ({ name })),
    items: names.map((name) => ({
      webkitGetAsEntry: () => ({ isDirectory: !name.includes(".") }),
    })),
  };
  const event = new Event("drop", { bubbles: true, cancelable: true });
  part.dispatchEvent(Object.assign(event, { dataTransfer }));
  return heard;
}

test.each(["Fox.GLB", "a.vrm", "a.png a.gltf", "kit.zip", "folder", "a.fbx", "a.glb.patch.json"])(
  "%s is taken anywhere",
  (names) => {
    expect(drop(names.split(" "), "blank")).toEqual(["Rig3D"]);
    expect(drop(names.split(" "), "sprites")).toEqual(["left", "Rig3D"]);
  },
);

test.each(["a.sb3", "a.sprite3", "a.png", "a.svg", "a.mp3", "a.txt", "a.js"])(
  "%s is left to TurboWarp",
  (name) => expect([drop([name], "blank"), drop([name], "sprites")]).toEqual([[], ["TurboWarp"]]),
);

test("a .json file is taken only where TurboWarp does not take it", () => {
  expect([drop(["a.json"], "blank"), drop(["a.json"], "sprites")]).toEqual([
    ["Rig3D"],
    ["TurboWarp"],
  ]);
});
