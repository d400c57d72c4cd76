import { BoneOffsets } from "./bone-offsets.ts";
import { Expressions } from "./expressions.ts";
import { FootOffsets } from "./foot-offsets.ts";
import { IkConstraints } from "./ik-constraints.ts";
import { MatrixOverrides } from "./matrix-overrides.ts";
import { MorphOverrides } from "./morph-overrides.ts";
import { NodeConstraints } from "./node-constraints.ts";
import type { PoseModifierKind } from "./pose-modifier.ts";
import { RagdollPose } from "./ragdoll-pose.ts";
import { SpringBones } from "./spring-bones.ts";

/**
 * Every kind of modifier, in the order in which they apply. A skeleton has only those that it uses.
 */
export const POSE_MODIFIERS: readonly PoseModifierKind[] = [
  BoneOffsets,
  MatrixOverrides,
  FootOffsets,
  IkConstraints,
  RagdollPose,
  Expressions,
  MorphOverrides,
  NodeConstraints,
  SpringBones,
];
