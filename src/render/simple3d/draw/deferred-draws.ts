import type { Vector3 } from "../../../core/math.ts";
import type { Model } from "../../../model/model.ts";
import type { Actor } from "../../../world/actor/actor.ts";
import type { View } from "../../../world/camera/view.ts";
import type { BlockArguments } from "../host/host.ts";
import { type ProjectState, StateSnapshot } from "../host/project-state.ts";
import { ActorSnapshot } from "./actor-snapshot.ts";
import type { EnvironmentState } from "./environment-state.ts";

/** One of Simple3D's drawing blocks, Rig3D's own clear, or a pass of the actors from `first` on. */
export type Command =
  | { readonly kind: "block"; readonly opcode: string; readonly args: BlockArguments }
  | { readonly kind: "clear" }
  | {
      readonly kind: "actors";
      readonly camera: View | null;
      readonly environmentState: EnvironmentState;
      readonly first: number;
      count: number;
    };

/** The draws of a picture that the GPU has no time for yet, each with the state that it met. */
export class DeferredDraws {
  readonly commands: Command[] = [];
  /** These arrays keep their length, so that a steady scene allocates nothing for each actor. */
  readonly states: StateSnapshot[] = [];
  readonly actors: ActorSnapshot[] = [];
  readonly sunDirections: Vector3[] = [];
  readonly levels: number[] = [];
  private actorCount = 0;
  private readonly pools = new Map<Model, { snapshots: ActorSnapshot[]; used: number }>();

  constructor(private readonly state: ProjectState) {}

  get size(): number {
    return this.commands.length + this.actorCount;
  }

  /** The project's state must not be borrowed. */
  add(command: Command): void {
    this.state.save((this.states[this.commands.length] ??= new StateSnapshot()));
    this.commands.push(command);
  }

  addPass(camera: View | null, environmentState: EnvironmentState): void {
    this.add({ kind: "actors", camera, environmentState, first: this.actorCount, count: 0 });
  }

  /** Adds to the pass that was added last. */
  addActor(actor: Actor, level: number, sunDirection: Vector3): void {
    const { commands, pools } = this;
    const { model } = actor.resource!;
    let pool = pools.get(model);
    if (!pool) pools.set(model, (pool = { snapshots: [], used: 0 }));
    const snapshot = (pool.snapshots[pool.used++] ??= new ActorSnapshot(actor));
    this.actors[this.actorCount] = snapshot.copy(actor);
    this.levels[this.actorCount] = level;
    this.sunDirections[this.actorCount++] = sunDirection;
    (commands[commands.length - 1] as Extract<Command, { kind: "actors" }>).count++;
  }

  clear(): void {
    if (this.size === 0) return;
    this.commands.length = this.actorCount = 0;
    for (const pool of this.pools.values()) pool.used = 0;
  }

  /** Call it while nothing is deferred. */
  release(model: Model): void {
    if (this.pools.delete(model)) this.actors.length = 0;
  }
}
