import { vec3 } from "gl-matrix";
import type { Mix } from "../jobs/blend.ts";
import { entryFor, removeWhere } from "../jobs/entries.ts";
import {
  type PosedSkeleton,
  solveAim,
  solveTwoBoneIk,
  type TwoBoneChain,
  twoBoneChainOf,
} from "../jobs/ik.ts";
import type { NodeOverrides } from "../jobs/node-overrides.ts";
import { restOf } from "../model-space.ts";
import { failure } from "../problems.ts";
import type { Rig } from "../rig.ts";
import { type Follower, type IkTarget, Target, transformByNode } from "./target.ts";

/** `bend` is the pole: where a reaching limb's elbow or knee points. */
export type IkGoal = "reach" | "look" | "bend";

const KINDS = ["reach", "look", "bend"] as const;
const DEFAULT_LIMIT = (80 * Math.PI) / 180;

/** All that one bone aims at. */
class Aim {
  reach: Target | null = null;
  look: Target | null = null;
  bend: Target | null = null;
  /** From 0 to 1. */
  weight = 1;
  limit = DEFAULT_LIMIT;
  readonly chain: TwoBoneChain | null;
  readonly forward = new Float64Array(3);

  constructor(
    { model }: Rig,
    readonly node: number,
  ) {
    this.chain = twoBoneChainOf(model, node);
    // Whatever axes the bone has, its front is what faces the model's front in the default pose.
    vec3.transformMat3(this.forward, [0, 0, 1], restOf(model).into(node));
  }
}

const mix: Mix = { weight: 0.5, firstNode: 0, endNode: 0 };
const goal = new Float64Array(3);
const pole = new Float64Array(3);

/** The bones of one skeleton that reach for something or look at it. */
export class IkConstraints implements PosedSkeleton {
  /** In node order. */
  readonly entries: Aim[] = [];

  constructor(
    private readonly rig: Rig,
    private readonly overrides: NodeOverrides,
    private readonly skeleton: Follower,
  ) {}

  get pose(): Float32Array {
    return this.rig.context.pose;
  }

  get matrices(): Float32Array {
    return this.rig.context.matrices;
  }

  get parents(): Int32Array {
    return this.rig.model.nodes.parents;
  }

  refresh(node: number): void {
    this.overrides.localToModel(this.rig.context, node, this.rig.model.nodes.subtreeEnds[node]);
  }

  /** Aims at an actor or, if that is null, at a point in the world. */
  set(node: number, kind: IkGoal, actor: IkTarget | null, point: ArrayLike<number>): void {
    const known = entryFor(this.entries, node);
    if (kind !== "look" && !(known ? known.chain : twoBoneChainOf(this.rig.model, node))) {
      throw failure("not-a-limb", { node: this.rig.model.nodes.names[node] });
    }
    const aim = this.aimOf(node);
    let target = aim[kind];
    if (target?.actor === actor) {
      const { inWorld } = target;
      if (actor || (inWorld[0] === point[0] && inWorld[1] === point[1] && inWorld[2] === point[2]))
        return;
    } else {
      if (target) target.dropped = true;
      target = aim[kind] = new Target(this.skeleton, actor);
    }
    target.inWorld.set(point);
    this.skeleton.touch();
  }

  /** `limit` is in radians. */
  tune(node: number, key: "weight" | "limit", value: number): void {
    const aim = this.aimOf(node);
    if (aim[key] === value) return;
    aim[key] = value;
    this.skeleton.touch();
  }

  /** -1 releases every bone. Gives whether there was anything to release. */
  release(node: number): boolean {
    return removeWhere(this.entries, (aim) => {
      if (node >= 0 && aim.node !== node) return false;
      for (const kind of KINDS) if (aim[kind]) aim[kind].dropped = true;
      return true;
    });
  }

  locateTargets(): void {
    for (let index = 0; index < this.entries.length; index++) {
      const { reach, look, bend } = this.entries[index];
      reach?.locate();
      look?.locate();
      bend?.locate();
    }
  }

  /** Targets that hang from the skeleton's own bones come last, when those bones have moved. */
  solve(): void {
    const { entries } = this;
    for (let pass = 0; pass < 2; pass++) {
      for (let index = 0; index < entries.length; index++) {
        const aim = entries[index];
        const isOnSelf = (aim.reach ?? aim.look)?.node !== -1;
        if (aim.weight > 0 && isOnSelf === (pass === 1)) this.solveOne(aim);
      }
    }
  }

  /** `ownNode` gives this model's node for one of the other's, or -1. */
  copyFrom(other: IkConstraints, ownNode: (node: number) => number): void {
    for (const aim of other.entries) {
      const node = ownNode(aim.node);
      if (node < 0) continue;
      const own = Object.assign(this.aimOf(node), { weight: aim.weight, limit: aim.limit });
      for (const kind of KINDS) {
        const target = aim[kind];
        if (target && (kind === "look" || own.chain))
          this.set(node, kind, target.actor, target.inWorld);
      }
    }
  }

  /** Aims at the copy of each target that has one. */
  redirect(copies: ReadonlyMap<IkTarget | null, IkTarget>): void {
    for (const aim of this.entries) {
      for (const kind of KINDS) {
        const copy = aim[kind] && copies.get(aim[kind].actor);
        if (copy) this.set(aim.node, kind, copy, aim[kind]!.inWorld);
      }
    }
  }

  private aimOf(node: number): Aim {
    let aim = entryFor(this.entries, node);
    if (!aim) {
      this.entries.push((aim = new Aim(this.rig, node)));
      this.entries.sort((a, b) => a.node - b.node);
    }
    return aim;
  }

  private solveOne(aim: Aim): void {
    const { context } = this.rig;
    const animated = context.sparePoses[0];
    const chain = aim.reach && aim.chain;
    if (aim.weight < 1) animated.set(context.pose);
    if (chain)
      solveTwoBoneIk(
        this,
        chain,
        this.inModel(goal, aim.reach!),
        aim.bend && this.inModel(pole, aim.bend),
      );
    if (aim.look) solveAim(this, aim, this.inModel(goal, aim.look));
    if (aim.weight === 1) return;
    mix.weight = 1 - aim.weight;
    mix.firstNode = chain ? chain.upper : aim.node;
    mix.endNode = aim.node + 1;
    context.blend(context.pose, animated, mix);
    this.refresh(mix.firstNode);
  }

  private inModel(out: Float64Array, { point, node }: Target): Float64Array {
    if (node < 0) return point;
    transformByNode(out, point, this.matrices, node);
    return out;
  }
}
