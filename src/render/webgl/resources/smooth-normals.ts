import type { MergedMesh } from "../../../model/merged-mesh.ts";

/** Normals averaged over the vertices that share a position, so that an outline has no cracks. */
export function smoothNormals({
  positions,
  normals,
  boneIndices,
  vertexCount,
}: MergedMesh): Float32Array {
  const sums = new Map<string, number[]>();
  const sumOfVertex = Array.from({ length: vertexCount }, (_, vertex) => {
    const at = vertex * 3;
    const key = `${positions[at]} ${positions[at + 1]} ${positions[at + 2]} ${boneIndices[vertex * 4]}`;
    const sum = sums.get(key) ?? [0, 0, 0];
    sums.set(key, sum);
    for (let axis = 0; axis < 3; axis++) sum[axis] += normals[at + axis];
    return sum;
  });
  return normals.map((_, at) => sumOfVertex[Math.floor(at / 3)][at % 3]);
}
