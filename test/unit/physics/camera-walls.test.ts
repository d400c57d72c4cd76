import { expect, test } from "vitest";
import { Yard } from "./yard.ts";

test("a camera stops at a solid body however small, and passes through other bodies", () => {
  const yard = new Yard();
  const { cameraController: controller } = yard.world;
  controller.follow(yard.walker(), false, 0);
  controller.set("heading", 0);
  controller.set("tilt", 0);
  controller.set("distance", 8);
  controller.avoidWalls(true);
  const { position } = yard.scene.camera;
  yard.box("crate", "dynamic", [4, 4, 1], [0, -2, -2]);
  yard.box("zone", "sensor", [4, 4, 1], [0, -2, -4]);
  expect(controller.current().viewpoint.position[2]).toBeCloseTo(-8);
  yard.box("brick", "solid", [0.5, 0.5, 0.5], [0, position[1] - 0.25, -6.25]);
  const { viewpoint } = controller.current();
  expect(viewpoint.position[2]).toBeCloseTo(viewpoint.clearance - 6);
});
