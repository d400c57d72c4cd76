import type { Vector3 } from "../../src/core/math.ts";
import type { ShapeKind } from "../../src/model/shapes.ts";
import { STEP_SECONDS } from "../../src/physics/bodies/simulation.ts";
import type { Body, BodyKind } from "../../src/physics/body.ts";
import { Jolt } from "../../src/physics/jolt/jolt.ts";
import { Physics } from "../../src/physics/physics.ts";
import { World } from "../../src/world/world.ts";
import * as plan from "./scenes.ts";

/** All that physics does in a frame, with touches and with every actor put in its place. */
export function throughRig3D(scene: plan.PhysicsScene): plan.Run {
  const world = new World({
    viewport: { width: 480, height: 360 },
    queueEvents() {},
    runEventScripts() {},
    finishDrawing() {},
    report: console.error,
  });
  const physics = (world.physics = new Physics(world, () => {}));
  let made = 0;
  function add(shape: ShapeKind, size: Vector3, kind: BodyKind, place: number[]): Body {
    const actor = world.shapes.createActor(String(made++), shape, size);
    actor.position.set(place);
    actor.moved();
    const body = physics.bodyOf(actor);
    body.setKind(kind);
    return body;
  }

  const { height, radius, speed } = plan.CHARACTER;
  add("box", plan.FLOOR, "solid", [0, -plan.FLOOR[1] / 2, 0]);
  for (let index = 0; index < scene.solids; index++)
    add("box", [1, 1, 1], "solid", plan.solidPlace(index, scene));
  const characters = Array.from({ length: scene.characters }, (_, index) =>
    add(
      "cylinder",
      [2 * radius, height, 2 * radius],
      "character",
      plan.characterPlace(index, scene),
    ),
  );
  const crates = Array.from({ length: scene.crates }, (_, index) =>
    add("box", [1, 1, 1], "dynamic", plan.cratePlace(index, scene)),
  );

  // From here on every frame lies between two steps, as on a real screen.
  physics.advance(STEP_SECONDS / 2);
  let frame = 0;
  return {
    frame() {
      for (let index = 0; index < characters.length; index++) {
        const heading = plan.headingOf(index, frame);
        characters[index].walking[0] = speed * Math.sin(heading);
        characters[index].walking[2] = speed * Math.cos(heading);
      }
      for (let index = 0; index < crates.length; index++) {
        const shove = plan.shoveOf(index, frame);
        if (shove !== 0) crates[index].setVelocity(0, shove);
      }
      physics.advance(STEP_SECONDS);
      frame++;
    },
    awake: () => physics.space.system.GetNumActiveBodies(Jolt.EBodyType_RigidBody),
    dispose: () => world.dispose(),
  };
}
