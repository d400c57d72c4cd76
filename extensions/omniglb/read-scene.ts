import type { SourceIo } from "../../src/assets/io/download.ts";
import { openSource } from "../../src/assets/io/source.ts";
import { checkLimit } from "../../src/formats/limits.ts";
import { readModel } from "../../src/formats/read-model.ts";
import type { MeshInstance, Model } from "../../src/model/model.ts";
import { loadedModel, type LoadedModel, type MeshSource } from "../conf-engine/loaded-model.ts";
import { materialFacts, readImageLabels } from "./material-facts.ts";
import { meshStreams } from "./mesh-streams.ts";
import { failure } from "./problems.ts";
import { isBefore, type Version } from "./version.ts";

/** "glTF" in base64. */
const GLB_START = "Z2xUR";

/** Before 1.2.3 each mesh was listed once, in file order. Its further copies come last. */
function inMeshOrder(meshInstances: readonly MeshInstance[]): MeshInstance[] {
  const seen = new Set<number>();
  const first = new Set(meshInstances.filter(({ mesh }) => !seen.has(mesh) && seen.add(mesh)));
  return [
    ...[...first].sort((a, b) => a.mesh - b.mesh),
    ...meshInstances.filter((meshInstance) => !first.has(meshInstance)),
  ];
}

function listMeshes(
  model: Model,
  nodeNames: readonly string[],
  factsOf: (material: number) => MeshSource["facts"],
  version: Version,
): MeshSource[] {
  const byMesh = isBefore(version, "1.2.3");
  const shown = model.meshInstances.filter(
    ({ node, hidden }) => model.nodes.inScene[node] && !hidden,
  );
  let handleCount = 0;
  return (byMesh ? inMeshOrder(shown) : shown).flatMap((meshInstance) => {
    const { fileName, primitives } = model.meshes[meshInstance.mesh];
    return primitives.flatMap((primitive, position) => {
      // A project draws every mesh as triangles, which would make nonsense of points and lines.
      if (primitive.mode !== "triangles") return [];
      const name = byMesh
        ? fileName || `Mesh_${meshInstance.mesh}_${position}`
        : `${nodeNames[meshInstance.node]}_${fileName || `Mesh_${meshInstance.mesh}_Prim_${position}`}`;
      const { handles, streams } = meshStreams(model, meshInstance, primitive, version);
      checkLimit("joints", (handleCount += handles.length));
      return { name, facts: factsOf(primitive.material), handles, streams };
    });
  });
}

/** Loads a model as that version of the blocks shows it. */
export async function readScene(
  source: string,
  id: string,
  version: Version,
  io: SourceIo,
): Promise<LoadedModel> {
  if (source.trim() === "") throw failure("no-model-text");
  const tail = source.slice(source.lastIndexOf(",") + 1).trimStart();
  const file = await openSource(tail.startsWith(GLB_START) ? tail : source, io);
  const model = await readModel({ ...file, withoutKtx2: true, materialsAsWritten: true });
  const { fileNames, filePositions, inFileOrder } = model.nodes;
  const bones = model.skins[0]?.joints ?? new Int32Array();
  const nodeNames = fileNames.map((name, node) => name || `node_${filePositions[node]}`);
  if (version === "1.0.0") {
    bones.forEach((node, joint) => (nodeNames[node] = fileNames[node] || `bone_${joint}`));
  }
  const labels = readImageLabels(file.bytes);
  const facts = [-1, ...model.materials.keys()].map((at) => materialFacts(model, labels, at));
  const loaded = loadedModel({
    id,
    model,
    meshes: listMeshes(model, nodeNames, (material) => facts[material + 1], version),
    clips: new Map(
      model.clips.map((clip, position) => [clip.fileName || `Anim_${position}`, clip]),
    ),
    nodeNames,
    bones,
    tracked: version === "1.0.0" ? bones : inFileOrder,
    deltasPersist: false,
  });
  // The default pose need not be the bind pose, and rigid meshes have to be placed.
  loaded.poser.update();
  return loaded;
}
