import { mat3, quat, type ReadonlyMat3, vec3 } from "gl-matrix";
import { decompose } from "../../core/decompose.ts";

const axes = new Float64Array(9);
const whole = new Float64Array(9);

/** A matrix as a place and a turn, which Jolt can change, and a rest that is built into a shape. */
export class RigidTransform {
  readonly position = new Float64Array(3);
  readonly rotation = Float64Array.of(0, 0, 0, 1);
  /** The scale and the shear, before the turn. */
  readonly linear = new Float64Array(9);

  /** As `decompose` does, but it allocates only for a matrix that has lost an axis. */
  read(matrix: Float32Array): this {
    const { position, rotation } = this;
    vec3.set(position, matrix[12], matrix[13], matrix[14]);
    const volume = mat3.determinant(mat3.fromMat4(whole, matrix));
    if (volume === 0 || !Number.isFinite(volume)) rotation.set(decompose(matrix).rotation);
    else {
      for (let at = 0; at < 9; at += 3) {
        const length = Math.sqrt(whole[at] ** 2 + whole[at + 1] ** 2 + whole[at + 2] ** 2);
        const scale = at === 0 && volume < 0 ? -length : length;
        for (let row = at; row < at + 3; row++) axes[row] = whole[row] / scale;
      }
      quat.normalize(rotation, quat.fromMat3(rotation, axes));
    }
    mat3.multiply(this.linear, mat3.transpose(axes, mat3.fromQuat(axes, rotation)), whole);
    return this;
  }

  /** Whether a shape that was built for `linear` still fits. */
  fits(linear: ReadonlyMat3): boolean {
    let [gap, size] = [0, 0];
    for (let at = 0; at < 9; at++) {
      gap += (this.linear[at] - linear[at]) ** 2;
      size += linear[at] ** 2;
    }
    return gap <= size * 1e-8;
  }
}
