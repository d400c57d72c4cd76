const CACHE_SIZE = 16;

/**
 * About what a GPU spends on these triangles, in vertices. It transforms those that a small first-in,
 * first-out cache lacks, and a triangle costs it half as much again.
 */
export function drawCost(indices: Uint32Array): number {
  let last = 0;
  for (let at = 0; at < indices.length; at++) last = Math.max(last, indices[at]);
  const entered = new Int32Array(last + 1).fill(-CACHE_SIZE);
  let misses = 0;
  for (let at = 0; at < indices.length; at++)
    if (misses - entered[indices[at]] >= CACHE_SIZE) entered[indices[at]] = ++misses;
  return misses + indices.length / 6;
}
