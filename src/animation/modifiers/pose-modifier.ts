import type { Model } from "../../model/model.ts";
import type { WorkingPose } from "../jobs/working-pose.ts";
import type { Tick } from "../player/animator.ts";

/** Gives this model's node for one of another model's, or -1. */
export type NodeMap = (node: number) => number;

/** What a skeleton knows of its actor. */
export interface PoseOwner {
  /** Reading it may pose the actor's parent, so `apply` must not. */
  readonly world: Float32Array;
}

/** Changes one skeleton's pose after its clips are blended. `POSE_MODIFIERS` gives their order. */
export interface PoseModifier {
  /** False if the pose may leave the rig's `bounds`, so that culling has to compute it. */
  readonly staysInBounds: boolean;
  /** Whether triangles may wind the other way than without it. */
  readonly mirrors: boolean;
  /**
   * For a modifier with state. Runs whenever the animation clock moves, after physics, whether or
   * not the actor is then posed. It may read any actor.
   */
  step?(tick: Tick): void;
  /** Runs before posing starts. It may read other actors, which `apply` may not, as that poses them. */
  prepare?(): void;
  apply(working: WorkingPose): void;
  /** Gives a node back to the animation, or every node for -1. */
  releaseNode?(node: number): void;
  /** Called on a new modifier, with one of its own kind whose model may differ. */
  copyFrom(other: this, ownNode: NodeMap): void;
}

/** A modifier calls `changed` whenever it would give another pose than before. */
export type PoseModifierKind<Modifier extends PoseModifier = PoseModifier> = new (
  model: Model,
  changed: () => void,
  owner: PoseOwner,
) => Modifier;
