import { vec3 } from "gl-matrix";
import { expect, test } from "vitest";
import { humanoidOf } from "../../../src/animation/humanoid/humanoid.ts";
import { readModel } from "../../../src/formats/read-model.ts";
import { ragdollPlanOf } from "../../../src/physics/ragdoll/ragdoll.ts";
import { worldPosition } from "../../../src/world/actor/transform.ts";
import { worldBounds } from "../../../src/world/queries/bounds.ts";
import { describeWithSharedModels, readSharedModel } from "../../support/shared-models.ts";
import { near } from "../../unit/physics/matchers.ts";
import { Yard } from "../../unit/physics/yard.ts";

async function standOnFloor(name: string) {
  const yard = new Yard();
  yard.floor();
  const model = await readModel({ bytes: readSharedModel(name) });
  yard.scene.addModel(name, model);
  return { yard, model, actor: yard.scene.actors.get(name) };
}

describeWithSharedModels("ragdolls of real rigs", () => {
  test.for(["KayKit-Knight", "Kenney-Character", "RobotExpressive", "VRM-Godette"])(
    "%s falls over, comes to rest, and gets up",
    async (name) => {
      const { yard, model, actor } = await standOnFloor(name);
      const bones = [...humanoidOf(model).values()];
      const pose = () => bones.map((node) => worldPosition([], actor, node));
      const [standing, height] = [pose(), worldBounds(actor)[4]];
      yard.make(actor, "ragdoll");
      yard.run(1e-4);
      const moves = pose().map((point, bone) => vec3.distance(point, standing[bone]));
      expect(Math.max(...moves)).toBeLessThan(1e-3);
      yard.body(actor).push([3, 0, 0]);
      yard.run(6);
      expect([yard.body(actor).simulation.isAwake, actor.position[1]]).toEqual([
        false,
        near(0, 0.05),
      ]);
      expect(worldBounds(actor)[4]).toBeLessThan(0.85 * height);
      yard.make(actor, "character");
      yard.run(1);
      expect([worldBounds(actor)[4], yard.errors]).toEqual([near(height, 0.05), []]);
    },
  );

  test("a fox is refused", async () => {
    const { yard, actor } = await standOnFloor("Fox");
    expect(() => ragdollPlanOf(actor, yard.physics)).toThrow(
      expect.objectContaining({ code: "not-a-humanoid" }),
    );
  });
});
