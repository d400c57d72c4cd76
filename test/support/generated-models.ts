// The models that this repository makes itself, so that the comparisons with three.js and
// glTF Transform run on any machine.
import { buildModelFile, MODEL_NAMES } from "../../sample-projects/models/index.ts";
import { unpackGlb } from "./gltf-builder.ts";
import { traitModel, TRAITS } from "./trait-models.ts";

function generated(name: string, bytes: Uint8Array) {
  const { json } = unpackGlb(bytes);
  const count = (list?: unknown[]) => list?.length ?? 0;
  const primitives = json.meshes.flatMap((mesh) => mesh.primitives);
  const counts = {
    nodes: count(json.nodes),
    skins: count(json.skins),
    clips: count(json.animations),
    images: count(json.images),
    morphTargets: Math.max(...primitives.map(({ targets }) => count(targets))),
  };
  return { name, bytes, counts };
}

/** The samples' models and the trait models, as GLBs. `counts` is as in the real models' index. */
export const generatedModels = await Promise.all([
  ...MODEL_NAMES.map(async (name) => generated(name, await buildModelFile(name))),
  ...TRAITS.map(async (trait) => generated(trait, await traitModel(trait))),
]);

/** three.js ignores the first one's second joint set, and needs a transcoder for the second. */
const BEYOND_THREE = ["manyInfluences", "ktx2Only"];

export const generatedModelsForThree = generatedModels.filter(
  ({ name }) => !BEYOND_THREE.includes(name),
);
