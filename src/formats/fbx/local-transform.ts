import { mat4, quat, vec3 } from "gl-matrix";
import type { FbxObject } from "./container/document.ts";
import { fromEuler, knownOrder, XYZ } from "./euler.ts";
import { convertRootPosition, type Space } from "./space.ts";
import { ROTATION, SCALING } from "./take.ts";

export const TRANSLATION = "Lcl Translation";
export const TURNS = [ROTATION, "PreRotation", "PostRotation"] as const;
export const PIVOTS = ["RotationPivot", "ScalingPivot", "ScalingOffset"] as const;
export const SHIFTS = [TRANSLATION, "RotationOffset", ...PIVOTS] as const;
export const TRANSFORM_PROPERTIES = [...SHIFTS, ...TURNS, SCALING] as const;

export type TransformProperty = (typeof TRANSFORM_PROPERTIES)[number];

const turn = [0, 0, 0, 1];
const arm = [0, 0, 0];

/**
 * Folds a node's nine transform properties into one translation and rotation. FBX scales about
 * one pivot, turns about another, and puts fixed rotations before and after the animated one.
 */
export class LocalTransform {
  /** A take writes into these. */
  readonly values = {} as Record<TransformProperty, number[]>;
  readonly order: number;
  private readonly hasFixedTurns: boolean;
  private readonly before = [0, 0, 0, 1];
  private readonly after = [0, 0, 0, 1];

  constructor(
    object: FbxObject,
    private readonly space: Space,
    private readonly isRoot: boolean,
  ) {
    for (const name of TRANSFORM_PROPERTIES) {
      this.values[name] = object.vector(name, name === SCALING ? 1 : 0);
    }
    this.hasFixedTurns =
      object.number("RotationActive", 1) !== 0 && !object.number("RotationSpaceForLimitOnly", 0);
    this.order = this.hasFixedTurns ? knownOrder(object.number("RotationOrder", XYZ)) : XYZ;
    this.updateFixedTurns();
  }

  /** Call this after changing the pre- or post-rotation. */
  updateFixedTurns(): void {
    if (!this.hasFixedTurns) return;
    fromEuler(this.before, this.values.PreRotation, XYZ);
    quat.conjugate(this.after, fromEuler(this.after, this.values.PostRotation, XYZ));
  }

  private rotationInFile(out: quat): quat {
    quat.multiply(out, this.before, fromEuler(out, this.values[ROTATION], this.order));
    return quat.multiply(out, out, this.after);
  }

  rotation(out: quat): void {
    this.rotationInFile(out);
    if (this.isRoot) quat.multiply(out, this.space.rootRotation, out);
  }

  /** Without pivots, the translation does not depend on the rotation or the scale. */
  translation(out: vec3, hasPivots: boolean): void {
    const { values } = this;
    vec3.add(out, values[TRANSLATION], values.RotationOffset);
    if (hasPivots) {
      const { RotationPivot, ScalingPivot, ScalingOffset } = values;
      for (let axis = 0; axis < 3; axis++) {
        const scaled = ScalingPivot[axis] * (1 - values[SCALING][axis]);
        arm[axis] = ScalingOffset[axis] + scaled - RotationPivot[axis];
      }
      vec3.transformQuat(arm, arm, this.rotationInFile(turn));
      vec3.add(out, out, vec3.add(arm, arm, RotationPivot));
    }
    vec3.scale(out, out, this.space.length);
    if (this.isRoot) convertRootPosition(out, this.space);
  }
}

/** Takes a node's vertices into its own space, in metres. Its children do not inherit this. */
export function geometricMatrix(object: FbxObject, { length }: Space): number[] {
  const matrix: number[] = [];
  mat4.fromRotationTranslationScale(
    matrix,
    fromEuler([], object.vector("GeometricRotation", 0), XYZ),
    vec3.scale([], object.vector("GeometricTranslation", 0), length),
    vec3.scale([], object.vector("GeometricScaling", 1), length),
  );
  return matrix;
}
