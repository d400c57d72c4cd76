import { type ReadonlyVec3, vec3 } from "gl-matrix";
import {
  anglesOf,
  DEGREES,
  headingOf,
  setAngles,
  worldHeading,
  wrapDegrees,
} from "../../world/actor/transform.ts";
import type { Body } from "../body.ts";
import { itemOf, Jolt, type JoltTypes, readVec3, toVec3 } from "../jolt/jolt.ts";
import { CharacterCapsule } from "./character-capsule.ts";
import { Placement } from "./placement.ts";
import { type PhysicsContext, type Simulation, STEP_SECONDS } from "./simulation.ts";

/** A jump still works this long after walking off an edge, and if asked for this long before landing. */
const COYOTE_SECONDS = 0.12;
const JUMP_BUFFER_SECONDS = 0.15;
/** The share of a push that is left after one step on the ground. */
const GROUND_DRAG = Math.exp(-8 * STEP_SECONDS);
const MAX_SPEED = 200;
/** The force with which a character pushes, for each unit of its mass. */
const STRENGTH = 200;
/** A contact is a wall unless its normal is nearer than this to straight up or down. */
const WALL = 0.7;

const ground = new Float64Array(3);
const wanted = new Float64Array(3);
const gravity = new Float64Array(3);
const normal = new Float64Array(3);
const before = new Float64Array(3);

/** An upright capsule that walks, jumps and pushes. Jolt's controller moves it. */
export class Character implements Simulation {
  readonly isAwake = true;
  readonly capsule: CharacterCapsule;
  readonly placement: Placement;
  isGrounded: boolean;
  /** What it has beyond its own walking and the ground's motion: its fall, and pushes. */
  private readonly momentum = new Float64Array(3);
  /** How far it went in the last step, for each second. */
  private readonly achieved = new Float64Array(3);
  /** The way that its clips have gone and it has not, and the time that they took. */
  private readonly rootMotion = new Float64Array(3);
  private rootMotionSeconds = 0;
  /** The velocity of the ground under it, which it takes along when it leaves. */
  private readonly carried = new Float64Array(3);
  private coyoteSeconds = 0;
  private jumpSeconds = 0;
  private jumpHeight = 0;

  constructor(
    private readonly body: Body,
    private readonly context: PhysicsContext,
    earlier: Simulation | null,
  ) {
    this.placement = new Placement(body.actor, false);
    this.capsule = new CharacterCapsule(body, context.space, this.placement.position);
    if (earlier instanceof Character) this.momentum.set(earlier.momentum);
    else earlier?.velocity(this.momentum);
    this.isGrounded = this.isOnGround() && this.momentum[1] <= 0;
  }

  /** `way` is in world space. */
  addRootMotion(way: ReadonlyVec3): void {
    vec3.add(this.rootMotion, this.rootMotion, way);
  }

  readActor(): boolean {
    const { body, capsule, placement, momentum } = this;
    const edit = placement.readActor(capsule.size.height);
    if (edit === "replaced") return false;
    if (edit !== "none") capsule.teleport(placement.position);
    if (edit === "teleported") {
      for (const velocity of [momentum, this.carried, this.achieved]) velocity.fill(0);
      this.isGrounded = this.isOnGround();
      this.coyoteSeconds = 0;
    }
    if (body.hasVelocityChange) {
      body.changeVelocity(momentum);
      if (momentum[1] > 0) this.leaveGround();
    }
    if (body.jumpHeight > 0) {
      this.jumpHeight = body.jumpHeight;
      this.jumpSeconds = JUMP_BUFFER_SECONDS;
    }
    this.rootMotionSeconds += this.context.frameSeconds;
    return true;
  }

  walk(): void {
    const { body, capsule, momentum, placement, achieved, carried } = this;
    const { native } = capsule;
    const pull = this.context.gravity * body.settings.gravityScale;
    if (this.isGrounded) {
      native.UpdateGroundVelocity();
      readVec3(carried, native.GetGroundVelocity());
      vec3.set(momentum, momentum[0] * GROUND_DRAG, 0, momentum[2] * GROUND_DRAG);
      this.coyoteSeconds = COYOTE_SECONDS;
      if (pull < 0) this.leaveGround();
    }
    this.jumpIfAsked(pull);
    // The speed half way through the step gives an exact parabola.
    const fall = this.isGrounded ? 0 : (pull * STEP_SECONDS) / 2;
    momentum[1] -= fall;
    const speed = vec3.length(momentum);
    if (speed > MAX_SPEED) vec3.scale(momentum, momentum, MAX_SPEED / speed);
    this.takeOwnVelocity(wanted);
    const pace = Math.hypot(wanted[0] + momentum[0], wanted[2] + momentum[2]);
    vec3.add(wanted, vec3.add(wanted, wanted, momentum), carried);
    const steepest = Math.tan(Math.min(body.settings.slopeLimit, 80) / DEGREES);
    const reach = Math.max(capsule.size.stepHeight, pace * STEP_SECONDS * steepest);
    const drop = this.isGrounded ? reach + capsule.padding : 0;
    capsule.move(wanted, vec3.set(gravity, 0, -pull, 0), drop);

    vec3.copy(before, placement.position);
    placement.beginStep();
    readVec3(placement.position, native.GetPosition());
    vec3.scale(achieved, vec3.subtract(achieved, placement.position, before), 1 / STEP_SECONDS);
    momentum[1] -= fall;
    this.readContacts();
    readVec3(ground, native.GetGroundVelocity());
    const isLeaving = !this.isGrounded && (momentum[1] + carried[1] > ground[1] + 1e-3 || pull < 0);
    this.isGrounded = this.isOnGround() && !isLeaving;
  }

  writeActor(): void {
    const { actor, walking, settings } = this.body;
    this.placement.writeActor(this.context.blend);
    if (settings.turnSpeed === 0 || (walking[0] === 0 && walking[2] === 0)) return;
    const angles = anglesOf(actor);
    const heading = actor.parent ? worldHeading(actor) : angles[1];
    const gap = wrapDegrees(headingOf(walking[0], walking[2]) - heading);
    const most = settings.turnSpeed * this.context.frameSeconds;
    const turn = Math.min(Math.max(gap, -most), most);
    if (Math.abs(turn) > 1e-4)
      setAngles(actor, angles[0], wrapDegrees(angles[1] + turn), angles[2]);
  }

  velocity(out: vec3): vec3 {
    vec3.copy(out, this.achieved);
    if (!this.isGrounded) out[1] = this.momentum[1] + this.carried[1];
    return out;
  }

  dispose(): void {
    this.capsule.dispose();
  }

  private isOnGround(): boolean {
    return this.capsule.native.GetGroundState() === Jolt.EGroundState_OnGround;
  }

  private leaveGround(): void {
    this.isGrounded = false;
    this.coyoteSeconds = 0;
  }

  private jumpIfAsked(pull: number): void {
    if (this.jumpSeconds > 0 && this.coyoteSeconds > 0) {
      this.momentum[1] = Math.sqrt(2 * Math.max(pull, 0) * this.jumpHeight);
      // A lift that goes down would otherwise take the height out of the jump.
      this.carried[1] = Math.max(this.carried[1], 0);
      this.jumpSeconds = 0;
      this.leaveGround();
    }
    this.jumpSeconds -= STEP_SECONDS;
    this.coyoteSeconds -= STEP_SECONDS;
  }

  /** Its walking, and this step's share of the root motion. */
  private takeOwnVelocity(out: vec3): void {
    const { rootMotion } = this;
    const seconds = Math.max(this.rootMotionSeconds, STEP_SECONDS);
    vec3.scaleAndAdd(out, this.body.walking, rootMotion, 1 / seconds);
    vec3.scale(rootMotion, rootMotion, 1 - STEP_SECONDS / seconds);
    this.rootMotionSeconds = seconds - STEP_SECONDS;
  }

  /** Notes what it touches, pushes what is in its way, and loses momentum to walls and ceilings. */
  private readContacts(): void {
    const { body, momentum, capsule, carried } = this;
    const { space, touches } = this.context;
    const contacts = capsule.native.GetActiveContacts();
    for (let index = contacts.size() - 1; index >= 0; index--) {
      const contact = itemOf(contacts, index);
      const isTouching = contact.mDistance <= capsule.padding;
      const other = space.ownerOf(contact.mBodyB);
      if (other && isTouching) touches.mark(body, other);
      readVec3(normal, contact.mContactNormal);
      if (normal[1] < -WALL && contact.mHadCollision)
        momentum[1] = Math.min(momentum[1], -carried[1]);
      if (Math.abs(normal[1]) > WALL) continue;
      normal[1] = 0;
      vec3.normalize(normal, normal);
      const approach = -vec3.dot(wanted, normal);
      if (approach <= 0 || contact.mDistance > approach * STEP_SECONDS) continue;
      if (contact.mMotionTypeB === Jolt.EMotionType_Dynamic) this.push(contact.mBodyB, approach);
      const into = vec3.dot(momentum, normal);
      if (into < 0 && isTouching) vec3.scaleAndAdd(momentum, momentum, normal, -into);
    }
  }

  /** Brings a body up to the character's own speed along `normal`, as far as strength allows. */
  private push(id: JoltTypes.BodyID, speed: number): void {
    const { space } = this.context;
    const pushed = space.bodyWithId(id);
    const lacking = speed + vec3.dot(readVec3(before, pushed.GetLinearVelocity()), normal);
    if (lacking <= 0) return;
    const most = this.body.settings.mass * STRENGTH * STEP_SECONDS;
    const impulse = Math.min(lacking / pushed.GetMotionProperties().GetInverseMass(), most);
    space.bodies.AddImpulse(id, toVec3(vec3.scale(before, normal, -impulse)));
  }
}
