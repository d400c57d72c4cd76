import { shapeModel } from "../../src/model/shapes.ts";
import { STEP_SECONDS } from "../../src/physics/bodies/simulation.ts";
import type { Body } from "../../src/physics/body.ts";
import {
  freeAfter,
  Jolt,
  type JoltTypes,
  readVec3,
  toPoint,
  toQuat,
  toVec3,
} from "../../src/physics/jolt/jolt.ts";
import { MOVING, SOLID, Space } from "../../src/physics/jolt/space.ts";
import { meshShape } from "../../src/physics/shapes/mesh-shape.ts";
import * as plan from "./scenes.ts";

const UNTURNED = [0, 0, 0, 1];
const GRAVITY = [0, -9.81, 0];

const { positions, indices } = shapeModel("box").meshes[0].primitives[0];
const BOX_CORNERS = Float32Array.from(
  Array.from(indices).flatMap((index) => [...positions.subarray(3 * index, 3 * index + 3)]),
);

function createCharacter(space: Space, place: number[]): JoltTypes.CharacterVirtual {
  const { height, radius } = plan.CHARACTER;
  return freeAfter(new Jolt.CharacterVirtualSettings(), (settings) => {
    const shape = new Jolt.CapsuleShape(height / 2 - radius, radius * 0.95);
    settings.mShape = settings.mInnerBodyShape = shape;
    settings.mInnerBodyLayer = MOVING;
    settings.mCharacterPadding = radius * 0.05;
    // Jolt lifts the shape by the padding, and the character would start in the air.
    settings.mShapeOffset = toVec3([0, -radius * 0.05, 0]);
    settings.mPredictiveContactDistance = radius * 0.3;
    settings.mEnhancedInternalEdgeRemoval = true;
    return new Jolt.CharacterVirtual(settings, toPoint(place), toQuat(UNTURNED), space.system);
  });
}

/**
 * The same shapes and settings, with nothing but Jolt's own calls in a frame: it hears of no
 * contacts, and reads no positions back. `Space` only sets it up.
 */
export function joltAlone(scene: plan.PhysicsScene): plan.Run {
  const space = new Space(() => {});
  space.system.SetContactListener(Jolt.wrapPointer(0, Jolt.ContactListener));
  const owner = {} as Body;
  const addSolid = ([x, y, z]: readonly number[], position: number[]): JoltTypes.Body => {
    const shape = meshShape(space.shapes, BOX_CORNERS, [x, 0, 0, 0, y, 0, 0, 0, z], "")!;
    return space.add({ owner, shape, position, rotation: UNTURNED, layer: SOLID, configure() {} });
  };
  const addCrate = (position: number[]): JoltTypes.Body =>
    space.add({
      owner,
      shape: new Jolt.BoxShape(toVec3([0.5, 0.5, 0.5]), 0.05),
      position,
      rotation: UNTURNED,
      layer: MOVING,
      configure(settings) {
        settings.mMotionType = Jolt.EMotionType_Dynamic;
        settings.mMotionQuality = Jolt.EMotionQuality_LinearCast;
        settings.mFriction = 0.5;
        settings.mLinearDamping = 0;
        settings.mAngularDamping = 0.3;
      },
    });
  const many = <Made>(length: number, make: (index: number) => Made): Made[] =>
    Array.from({ length }, (_, index) => make(index));

  const solids = [
    addSolid(plan.FLOOR, [0, -plan.FLOOR[1] / 2, 0]),
    ...many(scene.solids, (index) => addSolid([1, 1, 1], plan.solidPlace(index, scene))),
  ];
  for (const solid of solids) solid.SetFriction(0.5);
  const crates = many(scene.crates, (index) => addCrate(plan.cratePlace(index, scene)));
  const characters = many(scene.characters, (index) =>
    createCharacter(space, plan.characterPlace(index, scene)),
  );
  const stepping = new Jolt.ExtendedUpdateSettings();
  const gravity = new Jolt.Vec3(GRAVITY[0], GRAVITY[1], GRAVITY[2]);
  const allocator = space.jolt.GetTempAllocator();
  const { broadPhase, layers, bodies, shapes } = space.characterFilters;
  const velocity = new Float64Array(3);

  let frame = 0;
  return {
    frame() {
      for (let index = 0; index < characters.length; index++) {
        const heading = plan.headingOf(index, frame);
        velocity[0] = plan.CHARACTER.speed * Math.sin(heading);
        velocity[2] = plan.CHARACTER.speed * Math.cos(heading);
        const character = characters[index];
        character.SetLinearVelocity(toVec3(velocity));
        character.ExtendedUpdate(
          STEP_SECONDS,
          gravity,
          stepping,
          broadPhase,
          layers,
          bodies,
          shapes,
          allocator,
        );
      }
      for (let index = 0; index < crates.length; index++) {
        const shove = plan.shoveOf(index, frame);
        if (shove === 0) continue;
        readVec3(velocity, crates[index].GetLinearVelocity())[0] = shove;
        space.bodies.SetLinearVelocity(crates[index].GetID(), toVec3(velocity));
      }
      space.jolt.Step(STEP_SECONDS, 1);
      frame++;
    },
    awake: () => space.system.GetNumActiveBodies(Jolt.EBodyType_RigidBody),
    dispose() {
      if (!characters.every((each) => each.IsSupported())) throw new Error("Not all are walking.");
      for (const owned of [...characters, stepping, gravity]) Jolt.destroy(owned);
      for (const body of [...solids, ...crates]) space.remove(body);
      space.dispose();
    },
  };
}
