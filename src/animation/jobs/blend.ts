import { NODE_STRIDE, ROTATION, SCALE } from "../../model/pose.ts";

/** How much of another pose to take, and for which nodes. A subtree is one run of nodes. */
export interface Mix {
  weight: number;
  firstNode: number;
  endNode: number;
}

/**
 * Slerp's factor sin(tθ) / sin(θ) is t(1 + c₁d(1 + c₂d(1 + …))), where d = cos(θ) − 1 and
 * cₙ = (t² − n²) / (n(2n + 1)). This many terms are within 0.0001 radians, with no trigonometry.
 */
const TERMS = 10;
const fromTerms = new Float64Array(TERMS);
const toTerms = new Float64Array(TERMS);

/** Moves the nodes of `pose` towards `other`. Morph weights are left alone. */
export function blend(pose: Float32Array, other: Float32Array, mix: Mix): void {
  const t = mix.weight;
  for (let n = 1; n <= TERMS; n++) {
    fromTerms[n - 1] = ((1 - t) * (1 - t) - n * n) / (n * (2 * n + 1));
    toTerms[n - 1] = (t * t - n * n) / (n * (2 * n + 1));
  }
  for (let at = mix.firstNode * NODE_STRIDE; at < mix.endNode * NODE_STRIDE; at += NODE_STRIDE) {
    for (let axis = at; axis < at + 3; axis++) {
      pose[axis] += (other[axis] - pose[axis]) * t;
      pose[axis + SCALE] += (other[axis + SCALE] - pose[axis + SCALE]) * t;
    }
    const q = at + ROTATION;
    const dot =
      pose[q] * other[q] +
      pose[q + 1] * other[q + 1] +
      pose[q + 2] * other[q + 2] +
      pose[q + 3] * other[q + 3];
    const d = Math.abs(dot) - 1;
    let from = 1;
    let to = 1;
    for (let term = d < -1e-3 ? TERMS - 1 : -1; term >= 0; term--) {
      from = 1 + fromTerms[term] * d * from;
      to = 1 + toTerms[term] * d * to;
    }
    from *= 1 - t;
    to *= dot < 0 ? -t : t;
    const x = pose[q] * from + other[q] * to;
    const y = pose[q + 1] * from + other[q + 1] * to;
    const z = pose[q + 2] * from + other[q + 2] * to;
    const w = pose[q + 3] * from + other[q + 3] * to;
    const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    pose[q] = x * scale;
    pose[q + 1] = y * scale;
    pose[q + 2] = z * scale;
    pose[q + 3] = w * scale;
  }
}
