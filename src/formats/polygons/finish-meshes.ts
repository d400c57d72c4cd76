import type { Draft } from "../../model/draft.ts";
import { checkLimit } from "../limits.ts";
import { PLAIN_MATERIAL } from "./classic-material.ts";
import type { Reading } from "./reading.ts";
import type { TextureFiles } from "./texture-files.ts";

/**
 * Checks what one picture of the model draws, adds the images, and gives a plain material to
 * the primitives that have none. They would otherwise get glTF's default, which is metal.
 */
export function finishMeshes(draft: Draft, files: TextureFiles, { budget }: Reading): void {
  let [primitives, morphWeights] = [0, 0];
  for (const node of draft.nodes) {
    const mesh = draft.meshes[node.mesh];
    if (!mesh) continue;
    checkLimit("primitives", (primitives += mesh.primitives.length));
    checkLimit("morphWeights", (morphWeights += mesh.morphNames.length));
    for (const { positions } of mesh.primitives) {
      budget.spend("drawnVertices", positions.length / 3);
    }
  }
  draft.images = files.images;
  if (!draft.meshes.some((mesh) => mesh.primitives.some(({ material }) => material < 0))) return;
  const material = draft.materials.push(PLAIN_MATERIAL) - 1;
  draft.meshes = draft.meshes.map((mesh) => ({
    ...mesh,
    primitives: mesh.primitives.map((each) => (each.material < 0 ? { ...each, material } : each)),
  }));
}
