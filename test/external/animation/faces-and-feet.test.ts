import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { frontOf } from "../../../src/animation/humanoid/front.ts";
import { humanoidOf } from "../../../src/animation/humanoid/humanoid.ts";
import { setAngles, worldPosition } from "../../../src/world/actor/transform.ts";
import { setIkTarget } from "../../../src/world/components/ik-targets.ts";
import { SHARED_MODELS } from "../../../tools/harness/folders.ts";
import { describeWithSharedModels, sharedModel } from "../../support/shared-models.ts";
import { read } from "../../unit/formats/reading.ts";
import { compareExpressions } from "../../unit/formats/vrm/three-vrm-comparison.ts";
import { put, Yard } from "../../unit/physics/yard.ts";

const GODETTE = "models/VRM-Godette/Godette_vrm_v4.vrm";
const real = (path: string) => new Uint8Array(readFileSync(join(SHARED_MODELS, "..", path)));

async function add({ scene }: Yard, name: string, path: string) {
  scene.addModel(name, await read(real(path)));
  return scene.actors.get(name);
}

describeWithSharedModels("real characters", () => {
  test.for([
    GODETTE,
    "assets/vrm/VRMC_vrm_expressions_isBinary_Overridden.vrm",
    "assets/vrm/VRMC_vrm_expressions_isBinary_Overrides.vrm",
  ])("the expressions of %s mix as in three-vrm", async (path) => {
    const worst = await compareExpressions(real(path), 100);
    expect(Math.max(worst.weight, worst.color)).toBeLessThan(1e-5);
  });

  test("Godette faces -Z, and keeps her head up for a target straight ahead", async () => {
    const actor = await add(new Yard(), "who", GODETTE);
    const { model } = actor.resource;
    const { head } = model.avatar.bones;
    const turnOf = () => [...actor.skeleton.matrices.slice(16 * head, 16 * head + 12)];
    const atRest = turnOf().map((part) => expect.closeTo(part, 3));
    const [x, y] = worldPosition([0, 0, 0], actor, head);
    setIkTarget(actor, head, "look", null, [x, y, -3]);
    expect([frontOf(model), turnOf()]).toEqual([[0, 0, -1], atRest]);
  });

  test.for([GODETTE, "KayKit-Knight", "assets/characters/Quaternius-Knight.glb"])(
    "%s stands sideways on a kit's stairs, with a foot on each of two treads",
    async (name) => {
      const yard = new Yard();
      const path = name.includes("/") ? name : `models/${name}/${sharedModel(name).main}`;
      const actor = await add(yard, "who", path);
      setAngles(actor, 0, 90, 0);
      const bones = humanoidOf(actor.resource.model);
      const ankles = () =>
        (["leftFoot", "rightFoot"] as const)
          .map((bone) => worldPosition([0, 0, 0], actor, bones.get(bone)))
          .sort((a, b) => a[2] - b[2]);
      const level = ankles();
      const tread = level[1][2] - level[0][2];
      const rise = 0.25 * worldPosition([0, 0, 0], actor, bones.get("leftUpperLeg"))[1];
      // Its steps are 0.5 high and deep, and rise towards -Z. The one at z 2 goes from 2 up to 2.5.
      const stairs = await add(yard, "stairs", "assets/dungeon/stairs.glb");
      stairs.scale.set([10, rise / 0.5, tread / 0.5]);
      put(stairs, 0, -5 * rise, level[0][2] - 3.5 * tread);
      yard.world.feet.set(actor as never, true);
      yard.run(1);
      const lifts = ankles().map((ankle, side) => (ankle[1] - level[side][1]) / rise);
      expect(lifts).toEqual([expect.closeTo(0, 2), expect.closeTo(-1, 2)]);
      expect(yard.errors).toEqual([]);
    },
  );
});
