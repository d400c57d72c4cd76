import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { outlineOf, pixelAt, savePicture } from "../../../../tools/harness/pixels.ts";
import { openStage } from "../../../../tools/harness/stage.ts";
import { describeWithSimple3D } from "../../../support/skips.ts";

const SOURCE = readFileSync(
  new URL("../../../fixtures/release-1/flat.json", import.meta.url),
  "utf8",
);

/** The file is a tube: green at its foot, then textured red and blue, under an orange hat. */
function showsTheTube(renderer: string): void {
  it("shows its materials, picture and vertex colours the right way up", async () => {
    const stage = await openStage({ simple3D: renderer === "simple3d", width: 160, height: 160 });
    await stage.run("useRenderer", { RENDERER: renderer });
    await stage.run("loadModel", { SOURCE, NAME: "tube" });
    await stage.run("draw", { NAME: "tube" });
    const picture = await stage.pixels();
    await savePicture(`flat/${renderer}`, picture);
    const { top, bottom } = outlineOf(picture).box!;
    const strongChannels = Array.from({ length: bottom - top }, (_, row) => {
      const color = pixelAt(picture, 76, top + row).slice(0, 3);
      return [..."rgb"].filter((_, channel) => color[channel] > Math.max(...color) * 0.6).join("");
    });
    const bands = strongChannels.filter(
      (band, row) => band !== "rgb" && band === strongChannels[row + 1],
    );
    expect([...new Set(bands)]).toEqual(["rg", "b", "r", "g"]);
    expect([await stage.run("lastError"), stage.errors]).toEqual(["", []]);
  });
}

describe("a Blender export in the built-in renderer", () => showsTheTube("builtin"));
describeWithSimple3D("a Blender export in Simple3D", () => showsTheTube("simple3d"));
