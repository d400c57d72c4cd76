import { statSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openModel } from "../../../src/cli/disk/open-model.ts";
import type { Model } from "../../../src/model/model.ts";
import { restSphere } from "../../../src/world/camera/framing.ts";
import { ModelResource } from "../../../src/world/model-resource.ts";
import {
  changedPixels,
  contactSheet,
  outlineDifference,
  outlineOf,
  savePicture,
  type Tile,
} from "../../../tools/harness/pixels.ts";
import { openStage, type Stage } from "../../../tools/harness/stage.ts";
import {
  describeWithSharedModels,
  sharedModel,
  sharedModels,
} from "../../support/shared-models.ts";
import { expectSameModel, validatorErrors } from "../../unit/cli/comparing.ts";
import { Workspace } from "../../unit/cli/workspace.ts";

const BACKGROUND = [51, 102, 153];
/** This one is invalid on purpose, and packing never changes a hierarchy. */
const ERRORS_IN_SOURCE = { Animation_Skin_06: ["SKIN_NO_COMMON_ROOT"] };

describeWithSharedModels("real models", () => {
  let stage: Stage;
  const tiles: Tile[] = [];
  const worst = { pose: 0, outline: 0, pixels: 0 };
  beforeAll(async () => {
    stage = await openStage({ width: 96, height: 96, background: [0.2, 0.4, 0.6] });
  });
  afterAll(async () => {
    console.log("Worst differences after packing:", worst);
    await savePicture("packed-models", await contactSheet(tiles, 14));
  });

  async function picturesOf(SOURCE: string, model: Model, clips: number[]) {
    const NAME = "model";
    const { center, radius } = restSphere(new ModelResource("", model));
    const [X, Y, Z] = center;
    await stage.runAll([
      ["loadModel", { SOURCE, NAME }],
      ["setClock", { MODE: "manual" }],
      ["setCameraPosition", { X: X + radius * 0.8, Y: Y + radius * 0.6, Z: Z + radius * 2.4 }],
      ["pointCameraAt", { X, Y, Z }],
    ]);
    const pictures = [];
    for (const clip of clips.map((position) => model.clips[position])) {
      if (clip) {
        await stage.run("playAnimation", { CLIP: clip.name, NAME });
        await stage.run("setAnimationTime", {
          NAME,
          TIME: clip.start + (clip.end - clip.start) * 0.41,
        });
      }
      await stage.run("draw", { NAME });
      await stage.step();
      pictures.push(await stage.pixels());
    }
    expect(await stage.run("lastError")).toBe("");
    await stage.run("unloadModel", { NAME });
    return pictures;
  }

  async function expectKept(name: string, space: Workspace, clips: number[]): Promise<void> {
    const { model } = await openModel(sharedModel(name).path, {});
    worst.pose = Math.max(worst.pose, expectSameModel(model, await space.model("out.glb")));
    const before = await picturesOf(stage.modelUrl(sharedModel(name)), model, clips);
    const after = await picturesOf(stage.serve(space.read("out.glb")), model, clips);
    tiles.push({ label: name, picture: before[0] }, { label: "packed", picture: after[0] });
    before.forEach((picture, at) => {
      const outline = outlineOf(picture, BACKGROUND);
      const difference = outlineDifference(outline, outlineOf(after[at], BACKGROUND));
      const pixels = changedPixels(picture, after[at], 12) / outline.area;
      worst.outline = Math.max(worst.outline, difference);
      worst.pixels = Math.max(worst.pixels, pixels);
      expect(difference).toBeLessThan(0.01);
      expect(pixels).toBeLessThan(0.02);
    });
  }

  test("pack brings the knight to 60% of its size, valid and with the same motion", async () => {
    const space = new Workspace();
    const { path } = sharedModel("KayKit-Knight");
    await space.succeeds("pack", path, "-o", "@out.glb");
    expect(space.read("out.glb").length / statSync(path).size).toBeLessThanOrEqual(0.6);
    expect((await space.model("out.glb")).clips).toHaveLength(76);
    expect(await validatorErrors(space.read("out.glb"))).toEqual([]);
    await expectKept("KayKit-Knight", space, [0, 15, 30, 45, 60, 75]);
  });

  test.each(sharedModels)("unpack and pack keep $name", async ({ name, path }) => {
    const space = new Workspace();
    await space.succeeds("unpack", path, "-o", "@parts");
    await space.succeeds("pack", "@parts", "-o", "@out.glb");
    await expectKept(name, space, [0]);
    // The knight is slow to validate, and the test above has done it.
    if (name === "KayKit-Knight") return;
    expect(await validatorErrors(space.read("out.glb"))).toEqual(ERRORS_IN_SOURCE[name] ?? []);
  });
});
