import { mat4, quat, vec3 } from "gl-matrix";
import { MATRIX } from "../../core/math.ts";
import { draftNode, type DraftNode } from "../../model/draft.ts";
import type { Skin } from "../../model/model.ts";
import type { FlatSkeleton } from "./flat-file.ts";
import { failure } from "./problems.ts";

/** Plain arrays keep gl-matrix in double precision. */
const newMatrix = (): number[] => new Array<number>(MATRIX).fill(0);

const fitsFloat = (value: number): boolean => Number.isFinite(Math.fround(value));

const badMatrix = (bone: number): Error =>
  failure("flat-bad-matrix", { key: `skeletons.all_bind_matrices[${bone * MATRIX}]` });

/** One node for each bone, at rest. */
export function boneNodes(skeleton: FlatSkeleton): DraftNode[] {
  return skeleton.bone_names.map((name, bone) => {
    const matrix = skeleton.all_bind_matrices.slice(bone * MATRIX, (bone + 1) * MATRIX);
    const scale: [number, number, number] = [1, 1, 1];
    const sign = Math.sign(mat4.determinant(matrix));
    for (let axis = 0; axis < 3; axis++) {
      const column = matrix.slice(axis * 4, axis * 4 + 3);
      const length = vec3.length(column) * (axis === 0 ? sign : 1);
      if (length === 0) throw badMatrix(bone);
      // Six decimals leave a rotation's columns a hair longer or shorter than 1.
      if (Math.abs(length - 1) > 1e-5) scale[axis] = length;
      column.forEach((value, row) => (matrix[axis * 4 + row] = value / length));
    }
    const rotation: [number, number, number, number] = [0, 0, 0, 1];
    quat.normalize(rotation, mat4.getRotation(rotation, matrix));
    return draftNode({
      name,
      parent: skeleton.parent_indices[bone],
      translation: [matrix[12], matrix[13], matrix[14]],
      rotation,
      scale,
    });
  });
}

/** The skin that all meshes share: joint i is bone i, bound at rest. */
export function restSkin(bones: readonly DraftNode[]): Skin {
  const worlds = new Array<mat4 | undefined>(bones.length);
  const inverseBinds = new Float32Array(bones.length * MATRIX);
  for (let start = 0; start < bones.length; start++) {
    const unplaced: number[] = [];
    for (let bone = start; bone >= 0 && !worlds[bone]; bone = bones[bone].parent)
      unplaced.push(bone);
    for (const bone of unplaced.reverse()) {
      const { parent, translation, rotation, scale } = bones[bone];
      const world = mat4.fromRotationTranslationScale(newMatrix(), rotation, translation, scale);
      if (parent >= 0) mat4.multiply(world, worlds[parent]!, world);
      const inverse = newMatrix();
      if (!mat4.invert(inverse, world) || ![...inverse, ...world].every(fitsFloat))
        throw badMatrix(bone);
      worlds[bone] = world;
      inverseBinds.set(inverse, bone * MATRIX);
    }
  }
  return { joints: Int32Array.from(bones.keys()), inverseBinds };
}
