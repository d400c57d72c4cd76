import { MATRIX } from "../../core/math.ts";
import type { Model } from "../../model/model.ts";
import { entryFor, removeNode } from "../jobs/node-entries.ts";
import type { WorkingPose } from "../jobs/working-pose.ts";
import type { Tick } from "../player/animator.ts";
import { simulateSpringsFast } from "../springs/simd-springs.ts";
import {
  GRAVITY,
  type Interval,
  type SpringLayout,
  springLayoutOf,
  STATE_STRIDE,
  STIFFNESS,
  SWING,
} from "../springs/spring-layout.ts";
import { repeatSwings, startSprings } from "../springs/spring-solver.ts";
import type { NodeMap, PoseModifier, PoseOwner } from "./pose-modifier.ts";

/** How much of the time that springs were unseen they make up for. */
const CATCH_UP_SECONDS = 0.25;
/** Springs have settled by then, so a longer step of the clock is cut short. */
const MAX_SECONDS = 2;
/** A tip is also still at the end of each swing, but not for this long. */
const SECONDS_UNTIL_ASLEEP = 0.2;

/** A VRM's springs, and the nodes that blocks made swing. The animated pose is what pulls them. */
export class SpringBones implements PoseModifier {
  readonly staysInBounds = true;
  readonly mirrors = false;
  private readonly roots: { readonly node: number; stiffness: number }[] = [];
  private layout!: SpringLayout;
  private state!: Float32Array;
  private hasTips = false;
  private isSuspended = false;
  /** What the next pose simulates. */
  private readonly pending: Interval = { seconds: 0, isAfterGap: false };
  /** The actor's world matrix, as `prepare` read it. */
  private world!: Float32Array;
  private stillSeconds = 0;

  constructor(
    private readonly model: Model,
    private readonly changed: () => void,
    private readonly owner: PoseOwner,
  ) {
    this.layOut();
  }

  get hasJoints(): boolean {
    return this.layout.joints.length > 0;
  }

  /** Makes a node and all below it swing. `stiffness` is from 0, limp, to 1, rigid. */
  set(node: number, stiffness: number): void {
    const root = entryFor(this.roots, node);
    if (root?.stiffness === stiffness) return;
    if (root) {
      root.stiffness = stiffness;
      this.setForces();
    } else {
      this.roots.push({ node, stiffness });
      this.roots.sort((a, b) => a.node - b.node);
      this.layOut();
      this.changed();
    }
  }

  /** A VRM's own springs stay. */
  releaseNode(node: number): void {
    if (!removeNode(this.roots, node)) return;
    this.layOut();
    this.changed();
  }

  suspend(isSuspended: boolean): void {
    this.isSuspended = isSuspended;
    this.changed();
  }

  step(tick: Tick): void {
    if (!this.hasJoints || !(tick.seconds > 0)) return;
    const { pending } = this;
    const isAsleep = this.stillSeconds >= SECONDS_UNTIL_ASLEEP;
    const missed = isAsleep ? 0 : Math.min(pending.seconds, CATCH_UP_SECONDS);
    pending.isAfterGap = missed > 0;
    pending.seconds = Math.min(missed + tick.seconds, MAX_SECONDS);
    // Sleeping springs are simulated only if something else changes the pose.
    if (isAsleep && !this.hasActorMoved()) return;
    if (isAsleep) this.stillSeconds = 0;
    this.changed();
  }

  prepare(): void {
    if (this.hasJoints) this.world = this.owner.world;
  }

  apply(working: WorkingPose): void {
    if (!this.hasJoints || this.isSuspended) return;
    const { layout, state, pending } = this;
    layout.settings.set(this.world);
    if (this.hasTips && pending.seconds > 0) {
      const moved = simulateSpringsFast(working, layout, state, layout.schedule(pending));
      this.stillSeconds = moved ? 0 : this.stillSeconds + pending.seconds;
    } else {
      void working.matrices;
      (this.hasTips ? repeatSwings : startSprings)(working, layout, state);
      this.hasTips = true;
      this.stillSeconds = 0;
    }
    pending.seconds = 0;
  }

  /** A copy starts with its source's swing, wherever it is then put. */
  copyFrom(other: this, ownNode: NodeMap): void {
    for (const { node, stiffness } of other.roots)
      if (ownNode(node) >= 0) this.set(ownNode(node), stiffness);
    if (other.model === this.model) this.takeSwings(other.layout, other.state);
  }

  private hasActorMoved(): boolean {
    const { world } = this.owner;
    for (let at = 0; at < MATRIX; at++) if (world[at] !== this.state[at]) return true;
    return false;
  }

  /** The joints that stay keep their swing. */
  private layOut(): void {
    const { layout: earlier, state } = this;
    const roots = this.roots.map(({ node }) => node);
    const { firstState, stateLength } = (this.layout = springLayoutOf(this.model, roots));
    this.state = new Float32Array(stateLength);
    for (let at = firstState; at < stateLength; at += STATE_STRIDE) this.state[at + SWING + 3] = 1;
    this.hasTips = false;
    if (earlier) this.takeSwings(earlier, state);
    this.setForces();
  }

  private takeSwings(other: SpringLayout, state: Float32Array): void {
    const swingsOf = ({ joints, firstState }: SpringLayout): Map<number, number> =>
      new Map(joints.map(({ node }, joint) => [node, firstState + joint * STATE_STRIDE + SWING]));
    const own = swingsOf(this.layout);
    for (const [node, at] of swingsOf(other))
      if (own.has(node)) this.state.set(state.subarray(at, at + 4), own.get(node));
  }

  /** A block's stiffness of one half leaves the fitted forces as they are. */
  private setForces(): void {
    const { joints, firstState } = this.layout;
    for (let joint = 0, at = firstState; joint < joints.length; joint++, at += STATE_STRIDE) {
      const { root, stiffness, gravityPower } = joints[joint];
      const share = entryFor(this.roots, root)?.stiffness ?? 0.5;
      const slack = Math.max(1 - share, 1e-4);
      this.state[at + STIFFNESS] = (stiffness * share) / slack;
      this.state[at + GRAVITY] = gravityPower * (2 * slack) ** 2;
    }
    if (this.stillSeconds >= SECONDS_UNTIL_ASLEEP) this.pending.seconds = 0;
    this.stillSeconds = 0;
  }
}
