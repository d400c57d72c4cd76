import { vec3 } from "gl-matrix";
import { decompose } from "../../core/decompose.ts";
import { DEGREES } from "../../world/actor/transform.ts";
import type { Body } from "../body.ts";
import {
  freeAfter,
  Jolt,
  type JoltTypes,
  readVec3,
  toPoint,
  toQuat,
  toVec3,
} from "../jolt/jolt.ts";
import { MOVING, type Space } from "../jolt/space.ts";
import { failure } from "../problems.ts";
import { fitCapsule } from "../shapes/capsule.ts";
import { MAX_SIZE, MIN_SIZE } from "../shapes/convex-shape.ts";
import { STEP_SECONDS } from "./simulation.ts";

/** The default step, as a share of the character's height. */
const STEP_SHARE = 0.25;

const start = new Float64Array(3);
const upright = new Float64Array(3);

/** A character's measures, in the world's units. */
export interface CharacterSize {
  /** From the actor's origin to its soles. */
  readonly bottom: number;
  readonly height: number;
  readonly radius: number;
  readonly stepHeight: number;
}

/** What was set, and for the rest what fits the model. */
export function characterSize({ actor, settings }: Body): CharacterSize {
  const [x, y, z] = decompose(actor.world).scale.map(Math.abs);
  const fitted = fitCapsule(actor) ?? { bottom: 0, height: 0, radius: 0 };
  const orFitted = (set: number, otherwise: number): number =>
    Number.isNaN(set) ? otherwise : set;
  const height = orFitted(settings.height, fitted.height * y);
  const radius = Math.min(orFitted(settings.radius, fitted.radius * Math.max(x, z)), height / 2);
  if (!(radius >= MIN_SIZE && height <= MAX_SIZE))
    throw failure("body-has-no-size", { name: actor.name });
  const stepHeight = orFitted(settings.stepHeight, height * STEP_SHARE);
  return { bottom: fitted.bottom * y, height, radius, stepHeight };
}

/** Jolt's character controller for a body, with the settings for its steps and slopes. */
export class CharacterCapsule {
  readonly native: JoltTypes.CharacterVirtual;
  readonly size: CharacterSize;
  /** The gap that Jolt keeps between the capsule and whatever it meets. */
  readonly padding: number;
  /** What other characters, crates and sensors meet. */
  private readonly inner: JoltTypes.Body;
  private readonly stepping: JoltTypes.ExtendedUpdateSettings;

  constructor(
    body: Body,
    private readonly space: Space,
    position: vec3,
  ) {
    const { mass, slopeLimit } = body.settings;
    const { bottom, height, radius } = (this.size = characterSize(body));
    const padding = (this.padding = radius * 0.05);
    space.checkRoom(1);
    const halfCylinder = Math.max(height / 2 - radius, radius * 1e-3);
    const shape = new Jolt.CapsuleShape(halfCylinder, radius - padding);
    this.native = freeAfter(new Jolt.CharacterVirtualSettings(), (settings) => {
      settings.mShape = settings.mInnerBodyShape = shape;
      settings.mInnerBodyLayer = MOVING;
      // Jolt lifts the shape by the padding, which the smaller radius has allowed for already.
      settings.mShapeOffset = toVec3([0, bottom + height / 2 - padding, 0]);
      settings.mCharacterPadding = padding;
      settings.mPredictiveContactDistance = radius * 0.3;
      settings.mMaxSlopeAngle = slopeLimit / DEGREES;
      settings.mMass = mass;
      // Jolt's own push tips crates over, and flings them when it tries them as a step.
      settings.mMaxStrength = 0;
      settings.mEnhancedInternalEdgeRemoval = true;
      // Only the lower half ball can stand on something.
      freeAfter(new Jolt.Plane(toVec3([0, 1, 0]), -(bottom + radius)), (plane) => {
        settings.mSupportingVolume = plane;
      });
      const unturned = toQuat([0, 0, 0, 1]);
      return new Jolt.CharacterVirtual(settings, toPoint(position), unturned, space.system);
    });
    this.inner = space.bodyWithId(this.native.GetInnerBodyID());
    space.own(this.inner, body);
    const stepping = (this.stepping = new Jolt.ExtendedUpdateSettings());
    stepping.mWalkStairsMinStepForward = radius * 0.05;
    stepping.mWalkStairsStepForwardTest = radius * 0.5;
    this.refreshContacts();
  }

  teleport(position: vec3): void {
    this.space.wakeAround(this.inner);
    this.native.SetPosition(toPoint(position));
    this.refreshContacts();
  }

  /** Moves for one step. It keeps to ground that falls away by up to `drop`. */
  move(velocity: vec3, gravity: vec3, drop: number): void {
    const { native, size } = this;
    readVec3(start, native.GetPosition());
    const soles = start[1] + size.bottom;
    const level = native.IsSupported() ? Math.max(soles, native.GetGroundPosition().GetY()) : soles;
    this.update(velocity, gravity, drop, size.stepHeight);
    // The capsule's round end gets it onto a step that is higher than it was lifted.
    const highest = level + size.stepHeight + Math.max(velocity[1], 0) * STEP_SECONDS;
    if (!native.IsSupported() || native.GetPosition().GetY() <= start[1] + this.padding) return;
    if (native.GetGroundPosition().GetY() <= highest + this.padding) return;
    this.teleport(start);
    this.update(velocity, gravity, drop, 0);
  }

  dispose(): void {
    this.space.disown(this.inner);
    Jolt.destroy(this.native);
    Jolt.destroy(this.stepping);
  }

  private update(velocity: vec3, gravity: vec3, drop: number, stepHeight: number): void {
    const { native, stepping, space } = this;
    const { broadPhase, layers, bodies, shapes } = space.characterFilters;
    stepping.mStickToFloorStepDown = toVec3(vec3.set(upright, 0, -drop, 0));
    stepping.mWalkStairsStepUp = toVec3(vec3.set(upright, 0, stepHeight, 0));
    native.SetLinearVelocity(toVec3(velocity));
    const allocator = space.jolt.GetTempAllocator();
    native.ExtendedUpdate(
      STEP_SECONDS,
      toVec3(gravity),
      stepping,
      broadPhase,
      layers,
      bodies,
      shapes,
      allocator,
    );
  }

  private refreshContacts(): void {
    const { broadPhase, layers, bodies, shapes } = this.space.characterFilters;
    const allocator = this.space.jolt.GetTempAllocator();
    this.native.RefreshContacts(broadPhase, layers, bodies, shapes, allocator);
  }
}
