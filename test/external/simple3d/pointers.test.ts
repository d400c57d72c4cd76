import { expect, test } from "vitest";
import { instancedSquares, pointerBoard } from "../../support/pointer-models.ts";
import { describeWithSimple3D } from "../../support/skips.ts";
import { BACKGROUND, BLUE, camera, colorAt, GREEN, RED, sharedStage } from "./set-up.ts";

describeWithSimple3D("instancing and animation pointers in Simple3D", () => {
  const shared = sharedStage();
  const at = (CLIP, TIME) =>
    [
      ["playAnimation", { NAME: "m", CLIP }],
      ["setAnimationTime", { NAME: "m", TIME }],
    ] as const;

  test("every copy is drawn, the mirrored one too", async () => {
    await shared.load(instancedSquares(300).glb());
    const picture = await shared.show(...camera(), ["drawAll"]);
    expect([-1, 0, 1, 0.5].map((x) => colorAt(picture, x, 1))).toEqual([RED, RED, RED, BACKGROUND]);
  });

  test("colours, glow, texture offsets and visibility play for each actor", async () => {
    await shared.load((await pointerBoard()).glb());
    const rest = await shared.show(...camera(), ["drawAll"]);
    expect([colorAt(rest, -1, 1), colorAt(rest, 1, 1), colorAt(rest, 1, -1)]).toEqual([
      RED,
      RED,
      BACKGROUND,
    ]);
    const CLIPS = '["Color", "Scroll", "Glow", "Jam"]';
    const pair = await shared.show(
      ["joinAnimations", { CLIPS, NAME: "m", NEW_NAME: "all" }],
      ...at("all", 1),
      ["createActor", { NAME: "b", MODEL: "m" }],
      ["setPosition", { NAME: "b", X: 1, Y: 0, Z: 0 }],
      ["drawAll"],
    );
    expect([-1, 0, 1, 1.75].map((x) => colorAt(pair, x, 1))).toEqual([BLUE, RED, GREEN, RED]);
    expect([-1, 0, 1, 1.75].map((x) => colorAt(pair, x, -1))).toEqual([
      GREEN,
      [0, 0, 0],
      GREEN,
      BACKGROUND,
    ]);
  });
});
