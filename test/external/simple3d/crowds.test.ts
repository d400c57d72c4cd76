import { expect, test } from "vitest";
import {
  contactSheet,
  outlineDifference,
  outlineOf,
  type Picture,
  savePicture,
  type Tile,
} from "../../../tools/harness/pixels.ts";
import { readSharedModel, describeWithSharedModels } from "../../support/shared-models.ts";
import { describeWithSimple3D } from "../../support/skips.ts";
import { BACKGROUND, type Call, colorAt, DRAW, pose, sharedStage } from "./set-up.ts";

const ACTOR = { SCOPE: "actor", NAME: "m", MATERIAL: "" };

/** The mean and the largest difference of a channel, over the pixels that show the actor. */
function differences(one: Picture, other: Picture) {
  const all: number[] = [];
  for (let at = 0; at < one.data.length; at += 4) {
    if (BACKGROUND.every((value, channel) => one.data[at + channel] === value)) continue;
    for (let part = at; part < at + 3; part++)
      all.push(Math.abs(one.data[part] - other.data[part]));
  }
  return { mean: all.reduce((sum, each) => sum + each) / all.length, largest: Math.max(...all) };
}

describeWithSimple3D("recolouring and levels of detail in Simple3D", () => {
  const shared = sharedStage();

  test("each actor of a crowd shows its own colour, in every frame", async () => {
    await shared.load("linearColors");
    const places = [-1.5, -0.9, -0.3, 0.3, 0.9, 1.5];
    await shared.stage.runAll(
      places.flatMap((Y, at): Call[] => [
        ["createActor", { NAME: `a${at}`, MODEL: "m" }],
        ["setPosition", { NAME: `a${at}`, X: 0, Y, Z: 0 }],
        ["setSize", { NAME: `a${at}`, SIZE: 25 }],
      ]),
    );
    for (const blue of [0x10, 0xf0]) {
      const colors = places.map((_, at) => [0x20 + at * 0x28, 0x80, blue]);
      const picture = await shared.show(
        ...colors.flatMap((color, at): Call[] => [
          [
            "setMaterialColor",
            {
              ...ACTOR,
              NAME: `a${at}`,
              MATERIAL: "1",
              PROPERTY: "color",
              COLOR: `#${Buffer.from(color).toString("hex")}`,
            },
          ],
          ["draw", { NAME: `a${at}` }],
        ]),
      );
      expect(places.map((y) => colorAt(picture, -0.2, y))).toEqual(colors);
      expect(places.map((y) => colorAt(picture, 0.2, y))).toEqual(Array(6).fill([188, 188, 188]));
    }
  });

  describeWithSharedModels("on real characters", () => {
    const color = (PROPERTY: string, COLOR: string): Call => [
      "setMaterialColor",
      { ...ACTOR, PROPERTY, COLOR },
    ];
    const aim: Call[] = [
      ["setCameraPosition", { X: 0, Y: 1.2, Z: 28 }],
      ["pointCameraAt", { X: 0, Y: 1.2, Z: 0 }],
    ];

    test.each([
      ["KayKit-Knight", 100],
      ["RobotExpressive", 55],
    ])("%s looks as if its file had the colours that blocks gave it", async (name, SIZE) => {
      await shared.load(readSharedModel(name));
      const changes: Record<string, Call> = {
        pink: color("color", "#ff6b6b"),
        navy: color("color", "#204080"),
        white: color("color", "#fefefe"),
        glow: color("glow", "#406020"),
        faded: ["setMaterialValue", { ...ACTOR, PROPERTY: "opacity", VALUE: 50 }],
      };
      const tiles: Tile[] = [];
      for (const [label, change] of Object.entries(changes)) {
        const recolored = await shared.show(
          ...aim,
          ["resetMaterials", ACTOR],
          change,
          ["setSize", { NAME: "m", SIZE }],
          DRAW,
        );
        await shared.stage.engine(({ scene }, NAME) => {
          const { resource, materialSet } = scene.actors.get("m")!;
          scene.addModel(NAME, {
            ...resource!.model,
            materials: materialSet.materials.slice(0, -1),
          });
        }, label);
        const baked = await shared.show(
          ["setSize", { NAME: label, SIZE }],
          ["draw", { NAME: label }],
        );
        tiles.push({ label, picture: recolored }, { label: "baked", picture: baked });
        const { mean, largest } = differences(baked, recolored);
        expect(mean, label).toBeLessThan(7);
        expect(largest, label).toBeLessThan(16);
      }
      await savePicture(`simple3d-recolored-${name}`, await contactSheet(tiles, tiles.length));
    });

    test("a far crowd has fewer triangles and the same look, except at full quality", async () => {
      const { stage } = shared;
      await shared.load(readSharedModel("KayKit-Knight"));
      const drawn = await stage.page.evaluateHandle(() => {
        const { prototype } = WebGL2RenderingContext;
        const { drawElements } = prototype;
        const counts = { indices: 0 };
        prototype.drawElements = function (mode, count, type, offset) {
          counts.indices += count;
          drawElements.call(this, mode, count, type, offset);
        };
        return counts;
      });
      const show = async (...calls: Call[]) => {
        await drawn.evaluate((counts) => void (counts.indices = 0));
        const picture = await shared.show(...calls, ["drawAll"]);
        return { picture, indices: await drawn.evaluate(({ indices }) => indices) };
      };
      const names = ["m", "a", "b", "c", "d", "e"];
      const first = await show(
        ...names.flatMap((NAME, at): Call[] => [
          ["createActor", { NAME, MODEL: "m" }],
          ["setPosition", { NAME, X: 1.3 * ((at % 3) - 1), Y: at < 3 ? 0.2 : -1.8, Z: 0 }],
          ["setSize", { NAME, SIZE: 55 }],
          ...pose("Running_A", at / 10, NAME),
        ]),
        ["setClock", { MODE: "manual" }],
        color("color", "#80c0ff"),
      );
      const auto = await show();
      const full = await show(["setQuality", { QUALITY: "full" }]);
      await savePicture(
        "simple3d-levels",
        await contactSheet(
          Object.entries({ auto, full }).map(([label, { picture }]) => ({ label, picture })),
        ),
      );
      const [coarse, fine] = [auto, full].map(({ picture }) => outlineOf(picture, BACKGROUND));
      expect(full.indices).toBe(first.indices);
      expect(auto.indices).toBeLessThan(full.indices * 0.7);
      expect(outlineDifference(coarse, fine)).toBeLessThan(0.02);
      expect(differences(full.picture, auto.picture).mean).toBeLessThan(4);
    });
  });
});
