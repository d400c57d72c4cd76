import { vec3 } from "gl-matrix";
import { DEGREES } from "../../core/math.ts";
import { newVector } from "../../world/actor/transform.ts";
import { freeAfter, Jolt, type JoltTypes, toPoint, toVec3 } from "../jolt/jolt.ts";
import type { ConeLimits, HingeLimits } from "./anatomy.ts";
import { frameThrough, type Part } from "./part.ts";
import { across, type Frame } from "./plan.ts";

/** A joint's friction, for each unit of its part's mass and size. It lets a ragdoll come to rest. */
const FRICTION = 0.6;
/** A chain of parts needs more of the solver's rounds than a crate does. */
const POSITION_STEPS = 4;

function hinge(
  pivot: vec3,
  socket: Frame,
  { along }: Frame,
  { min, max }: HingeLimits,
): JoltTypes.HingeConstraintSettings {
  const settings = new Jolt.HingeConstraintSettings();
  const axis = vec3.cross(newVector(), socket.along, socket.front);
  // Taking the axis from the parent lets a forearm keep the twist that its clip gave it.
  const ownAxis = across(axis, along);
  settings.mPoint1 = settings.mPoint2 = toPoint(pivot);
  settings.mHingeAxis1 = toVec3(axis);
  settings.mNormalAxis1 = toVec3(socket.along);
  settings.mHingeAxis2 = toVec3(vec3.length(ownAxis) > 0.5 ? ownAxis : socket.along);
  settings.mNormalAxis2 = toVec3(along);
  settings.mLimitsMin = 0;
  settings.mLimitsMax = (max - min) / DEGREES;
  return settings;
}

function cone(
  pivot: vec3,
  socket: Frame,
  frame: Frame,
  { swing, twist }: ConeLimits,
): JoltTypes.SwingTwistConstraintSettings {
  const settings = new Jolt.SwingTwistConstraintSettings();
  settings.mPosition1 = settings.mPosition2 = toPoint(pivot);
  settings.mTwistAxis1 = toVec3(socket.along);
  settings.mPlaneAxis1 = toVec3(socket.front);
  settings.mTwistAxis2 = toVec3(frame.along);
  settings.mPlaneAxis2 = toVec3(frame.front);
  settings.mPlaneHalfConeAngle = swing[0] / DEGREES;
  settings.mNormalHalfConeAngle = swing[1] / DEGREES;
  settings.mTwistMinAngle = -twist / DEGREES;
  settings.mTwistMaxAngle = twist / DEGREES;
  return settings;
}

/** Joins a new part to its parent. `mass` is the whole ragdoll's. */
export function createJoint(part: Part, parent: Part, mass: number): JoltTypes.Constraint {
  const { plan, pivot } = part;
  const { limits } = plan.segment;
  const [socket, frame] = [
    frameThrough(plan.socket, parent.start),
    frameThrough(plan.frame, part.start),
  ];
  return freeAfter(
    "middle" in limits ? cone(pivot, socket, frame, limits) : hinge(pivot, socket, frame, limits),
    (settings) => {
      settings.mMaxFrictionTorque = FRICTION * mass * part.share * part.size;
      settings.mNumPositionStepsOverride = POSITION_STEPS;
      return settings.Create(parent.native, part.native);
    },
  );
}
