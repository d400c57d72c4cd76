import { mat3, quat, vec3 } from "gl-matrix";
import type { FbxObject, Properties } from "./container/document.ts";

/** What takes a file to metres with Y up, without a node that the file does not have. */
export interface Space {
  /** Multiplies every length: vertices and translations. */
  readonly length: number;
  /** These two go before each root node's transform. The scale is negative for a left-handed file. */
  readonly rootScale: number;
  readonly rootRotation: quat;
}

const AXES = ["CoordAxis", "UpAxis", "FrontAxis"];

export function readSpace(settings: Properties, roots: readonly FbxObject[]): Space {
  const centimetres = settings.number("UnitScaleFactor", 1);
  const unit = (centimetres > 0 ? centimetres : 1) / 100;
  // Blender counts in metres, and scales its roots by 100 to make centimetres. Undoing just that
  // leaves a scale of 1, so what is attached to a bone keeps its size.
  const rootsHoldUnit = roots.some((root) =>
    root.vector("Lcl Scaling", 1).every((scale) => Math.abs(scale * unit - 1) < 1e-4),
  );

  const axes = Array<number>(9).fill(0);
  AXES.forEach((name, row) => {
    const column = settings.number(name, row);
    if (column in AXES) axes[column * 3 + row] = settings.number(`${name}Sign`, 1) < 0 ? -1 : 1;
  });
  if (mat3.determinant(axes) === 0) mat3.identity(axes);
  const handedness = mat3.determinant(axes);
  return {
    length: rootsHoldUnit ? 1 : unit,
    rootScale: handedness * (rootsHoldUnit ? unit : 1),
    rootRotation: quat.fromMat3([], mat3.multiplyScalar(axes, axes, handedness)),
  };
}

/** Converts a position in the file's world, in place. */
export function convertRootPosition(position: vec3, space: Space): void {
  vec3.transformQuat(position, position, space.rootRotation);
  vec3.scale(position, position, space.rootScale);
}
