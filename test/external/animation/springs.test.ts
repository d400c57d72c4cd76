import { expect, test } from "vitest";
import { fittedJoints } from "../../../src/animation/springs/fitted-joints.ts";
import { describeWithSharedModels, readSharedModel } from "../../support/shared-models.ts";
import { compareSprings, swinging } from "../../unit/animation/modifiers/swinging.ts";
import { read } from "../../unit/formats/reading.ts";

describeWithSharedModels("springs of real models", () => {
  test("Godette's hair swings as in three-vrm", async () => {
    const { swing, degrees } = await compareSprings(readSharedModel("VRM-Godette"), false);
    expect(swing).toBeGreaterThan(20);
    expect(degrees).toBeLessThan(0.01);
  });

  test("the knight's rigid cape trails behind him, and stays out of him", async () => {
    const model = await read(readSharedModel("KayKit-Knight"));
    const { actor, skeleton, swing, run } = swinging(model);
    const cape = skeleton.rig.findNode("Knight_Cape");
    /** Its angle away from where it hangs. */
    const lift = () => Math.asin(skeleton.matrices[cape * 16 + 6]);
    swing("Knight_Cape");
    run(2, () => (actor.position[2] += 6 / 60));

    // Across the cape, the drag of 15% of his speed balances its stiffness and its weight.
    const [, y, z] = fittedJoints(model, cape)[0].tip;
    const slope = Math.atan2(-z, -y) + lift();
    const pull = Math.hypot(y, z) * (1.8 * Math.sin(lift()) + 0.15 * Math.sin(slope));
    expect(pull).toBeCloseTo(0.15 * 6 * Math.cos(slope), 1);

    for (let frame = 0; frame < 60; frame++) {
      run(1 / 60, () => (actor.position[2] -= 8 / 60));
      expect(lift()).toBeGreaterThan(-0.1);
    }
  });
});
