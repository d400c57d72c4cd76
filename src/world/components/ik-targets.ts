import { mat4, vec3 } from "gl-matrix";
import { transformByNode } from "../../animation/jobs/local-to-model.ts";
import { Expressions } from "../../animation/modifiers/expressions.ts";
import {
  IkConstraints,
  type IkGoal,
  type IkTarget,
} from "../../animation/modifiers/ik-constraints.ts";
import type { SkeletonInstance } from "../../animation/skeleton-instance.ts";
import { MATRIX } from "../../core/math.ts";
import type { Actor, Component } from "../actor/actor.ts";

const inverse = new Float32Array(MATRIX);

/** A point in the world, or an actor. A deleted actor leaves its last place. */
class WorldTarget implements IkTarget {
  readonly inWorld = new Float64Array(3);
  readonly point = new Float64Array(3);
  node = -1;
  /** The actors whose moves change where the target is, as its owner sees it. */
  private readonly watched = new Set<Actor>();
  private readonly touchOwner = (): void => this.owner.skeleton!.touch();

  constructor(
    public owner: Actor,
    public actor: Actor | null,
    inWorld: ArrayLike<number>,
  ) {
    this.inWorld.set(inWorld);
  }

  moveTo(point: ArrayLike<number>): void {
    const { inWorld } = this;
    const isThere = inWorld[0] === point[0] && inWorld[1] === point[1] && inWorld[2] === point[2];
    if (isThere && this.node < 0) return;
    inWorld.set(point);
    this.node = -1;
    this.touchOwner();
  }

  locate(): void {
    if (this.actor?.deleted) this.forgetActor();
    const { owner, actor, point, inWorld } = this;
    if (actor) {
      if (owner.contains(actor)) return this.locateOnOwner(actor);
      this.watch(actor);
      const { world } = actor;
      for (let axis = 0; axis < 3; axis++) inWorld[axis] = world[12 + axis];
    } else if (this.node >= 0) return;

    this.node = -1;
    this.watch(owner);
    if (mat4.invert(inverse, owner.world)) transformByNode(point, inWorld, inverse, 0);
    else point.set(inWorld);
  }

  copy(): WorldTarget {
    return new WorldTarget(this.owner, this.actor, this.inWorld);
  }

  dispose(): void {
    for (const actor of this.watched) actor.onMoved.remove(this.touchOwner);
    this.watched.clear();
  }

  /** A deleted actor must not be kept in memory, with its model. */
  private forgetActor(): void {
    this.actor = null;
    this.dispose();
  }

  private watch(actor: Actor): void {
    if (this.watched.has(actor)) return;
    for (const other of this.watched) if (other.deleted) this.watched.delete(other);
    this.watched.add(actor);
    actor.onMoved.add(this.touchOwner);
  }

  /**
   * For a left hand on the sword that the right one holds. Its place in the world is not known yet.
   */
  private locateOnOwner(actor: Actor): void {
    const { point, owner } = this;
    point.fill(0);
    this.node = -1;
    for (let link = actor; link !== owner; link = link.parent!) {
      this.watch(link);
      vec3.multiply(point, point, link.scale);
      vec3.transformQuat(point, point, link.rotation);
      for (let axis = 0; axis < 3; axis++)
        point[axis] = (point[axis] + link.position[axis]) * link.unit;
      const { parent, parentNode } = link;
      if (parent === owner) this.node = parentNode;
      else if (parentNode >= 0)
        transformByNode(point, point, parent!.skeleton!.matrices, parentNode);
    }
  }
}

/** Ties an actor's IK constraints to the world. The skeleton holds the targets, and copies them. */
class IkTargets implements Component {
  constructor(private readonly actor: Actor) {}

  /** In a copied tree, a hand that held the original's sword takes its own. */
  copy(twin: Actor, copies: ReadonlyMap<Actor, Actor>): IkTargets {
    for (const target of twin.skeleton!.modifier(IkConstraints).targets as WorldTarget[]) {
      target.owner = twin;
      target.actor &&= copies.get(target.actor) ?? target.actor;
    }
    return new IkTargets(twin);
  }

  rebind(earlier: SkeletonInstance): void {
    earlier.modifier(IkConstraints).releaseNode(-1);
  }

  dispose(): void {
    this.actor.skeleton!.modifier(IkConstraints).releaseNode(-1);
  }
}

/**
 * Gives a bone of an actor with a model a goal: `other` or, if that is null, `point` in the world.
 */
export function setIkTarget(
  actor: Actor,
  node: number,
  goal: IkGoal,
  other: Actor | null,
  point: ArrayLike<number>,
): void {
  const constraints = actor.skeleton!.modifier(IkConstraints);
  const target = constraints.targetOf(node, goal) as WorldTarget | null;
  if (target?.actor === other) {
    if (!other) target.moveTo(point);
    return;
  }
  constraints.setTarget(node, goal, new WorldTarget(actor, other, point));
  // The eyes follow a look, and they are the face's.
  if (goal === "look") actor.skeleton!.modifier(Expressions);
  if (!actor.component(IkTargets)) actor.setComponent(IkTargets, new IkTargets(actor));
}
