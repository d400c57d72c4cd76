import { LocomotionPlayer } from "../../animation/locomotion/locomotion-player.ts";
import { type Choices, MoveSet } from "../../animation/locomotion/move-set.ts";
import type { Role } from "../../animation/locomotion/roles.ts";
import type { Tick } from "../../animation/player/animator.ts";
import { failure } from "../../animation/problems.ts";
import type { Actor, Component, ModelActor } from "../actor/actor.ts";
import type { PhysicsSystem } from "../physics-system.ts";
import { type GroundTest, MovementMeter } from "./movement-meter.ts";

/** Animates an actor by how it moves. Its choices of clips are kept while it is off. */
export class Locomotion implements Component {
  /** Null while it is off. */
  meter: MovementMeter | null = null;
  private player = new LocomotionPlayer();
  private choices: Choices = {};
  private found: MoveSet | null = null;

  constructor(private readonly actor: ModelActor) {}

  /** Found again once a choice has changed, or the model has gained a clip. */
  get moves(): MoveSet {
    const { rig } = this.actor.skeleton;
    if (this.found?.madeFrom !== rig.library.clips) this.found = new MoveSet(rig, this.choices);
    return this.found;
  }

  /** Empty text is no clip. */
  choose(role: Role, clip: string): void {
    if (this.choices[role] === clip) return;
    this.choices = { ...this.choices, [role]: clip };
    this.found = null;
  }

  start(): void {
    if (this.meter) return;
    const { actor, moves } = this;
    if (moves.walks.length === 0 && !moves.jump) throw failure("no-gait", { name: actor.name });
    this.meter = new MovementMeter(actor);
    this.player = new LocomotionPlayer();
    this.player.start(actor.skeleton.animator, moves);
  }

  stop(): void {
    if (this.meter) this.player.stop(this.actor.skeleton.animator, this.moves);
    this.meter = null;
  }

  update(tick: Tick, physics: PhysicsSystem | null, hasGround: GroundTest): void {
    const { meter } = this;
    if (!meter) return;
    const { animator } = this.actor.skeleton;
    meter.seconds = tick.seconds;
    meter.measure(physics, hasGround);
    if (!animator.paused) this.player.update(animator, this.moves, meter);
  }

  copy(twin: Actor): Locomotion {
    const copy = new Locomotion(twin as ModelActor);
    copy.choices = this.choices;
    // A prefab may be older than its model.
    copy.found = twin.skeleton!.rig === this.actor.skeleton.rig ? this.found : null;
    copy.meter = this.meter && new MovementMeter(twin);
    return copy;
  }

  rebind(): void {
    this.found = null;
  }
}

/** Whether an actor is in the air. Undefined if neither physics nor its locomotion is sure. */
export const isAirborne = (actor: Actor, physics: PhysicsSystem | null): boolean | undefined =>
  physics?.isAirborne(actor) ?? (actor.component(Locomotion)?.meter?.isAirborne || undefined);
