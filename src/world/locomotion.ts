import { vec3 } from "gl-matrix";
import type { Tick } from "../animation/player/animator.ts";
import type { ModelActor } from "./actor/actor.ts";
import { ComponentIndex } from "./components/component-index.ts";
import { Locomotion } from "./components/locomotion.ts";
import type { GroundTest } from "./components/movement-meter.ts";
import type { PhysicsSystem } from "./physics-system.ts";
import { findSurface, SurfaceHit } from "./queries/picking.ts";
import { Ray } from "./queries/ray.ts";
import type { Scene } from "./scene.ts";

const ray = new Ray();
const hit = new SurfaceHit();

/** The actors of a scene that are animated by how they move. */
export class LocomotionSystem {
  private readonly index: ComponentIndex<Locomotion>;
  private readonly tick: Tick = { seconds: 0 };

  constructor(private readonly scene: Scene) {
    this.index = new ComponentIndex(scene.actors, Locomotion);
  }

  /** An actor's component, which is made on first use, and is off. */
  of(actor: ModelActor): Locomotion {
    let locomotion = actor.component(Locomotion);
    if (!locomotion) this.index.set(actor, (locomotion = new Locomotion(actor)));
    return locomotion;
  }

  /** Before the clips advance: chooses and paces them. */
  update(seconds: number, physics: PhysicsSystem | null): void {
    const { index, tick, hasGround } = this;
    if (index.actors.size === 0 || seconds <= 0) return;
    tick.seconds = seconds;
    for (const actor of index.actors) actor.component(Locomotion)!.update(tick, physics, hasGround);
  }

  afterPhysics(): void {
    const { actors } = this.index;
    if (actors.size === 0) return;
    for (const actor of actors) actor.component(Locomotion)!.meter?.skipPhysics();
  }

  private readonly hasGround: GroundTest = (actor, top, bottom) => {
    const { origin, direction } = ray;
    vec3.transformMat4(origin, top, actor.world);
    vec3.subtract(direction, vec3.transformMat4(direction, bottom, actor.world), origin);
    hit.distance = vec3.length(direction);
    vec3.normalize(direction, direction);
    return findSurface(hit, this.scene, ray, actor);
  };
}
