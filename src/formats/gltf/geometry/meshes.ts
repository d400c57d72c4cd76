import { isRecord } from "../../../core/records.ts";
import type { DraftNode } from "../../../model/draft.ts";
import type { Mesh, Primitive, Skin } from "../../../model/model.ts";
import type { Entry } from "../container/entry.ts";
import { type PrimitiveContext, readPrimitive } from "./primitives.ts";
import { narrowSharedVertices } from "./shared-vertices.ts";

/** All that a 16-bit joint index can tell apart. */
const MAX_JOINTS = 65_536;

/** Reads the meshes, and gives the nodes that place them their morph weights and usable skins. */
export async function readMeshes(
  root: Entry,
  nodes: DraftNode[],
  skins: readonly Skin[],
  context: Pick<PrimitiveContext, "accessors" | "decodeDraco" | "uvSets" | "slices">,
): Promise<Mesh[]> {
  const entries = root.children("meshes");
  const jointCounts = entries.map(() => MAX_JOINTS);
  for (const { mesh, skin } of nodes) {
    const count = skins[skin]?.joints.length;
    if (mesh >= 0 && count) jointCounts[mesh] = Math.min(jointCounts[mesh], count);
  }
  const meshes: Mesh[] = [];
  for (const entry of entries) {
    const stored = entry.children("primitives");
    const targetCount = stored.reduce((most, p) => Math.max(most, p.array("targets").length), 0);
    const jointCount = jointCounts[entry.position];
    const meshContext = { ...context, jointCount, targetCount, shared: new Map() };
    const read: Primitive[] = [];
    for (const each of stored) {
      const primitive = await readPrimitive(each, meshContext);
      if (primitive) read.push(primitive);
    }
    const primitives = narrowSharedVertices(read);
    if (primitives.length < Math.max(1, stored.length)) entry.note("primitive-empty");
    const morphNames = readMorphNames([entry, ...stored], targetCount);
    meshes.push({ name: entry.name, fileName: entry.name, primitives, morphNames });
  }

  root.children("nodes").forEach((entry, position) => {
    const node = nodes[position];
    if (node.mesh < 0) node.skin = -1;
    else {
      node.weights = readWeights(
        entry.has("weights") ? entry : entries[node.mesh],
        meshes[node.mesh],
      );
      if (!usesSkin(entry, meshes[node.mesh], skins[node.skin])) node.skin = -1;
    }
  });
  return meshes;
}

function usesSkin(node: Entry, mesh: Mesh, skin: Skin | undefined): boolean {
  const weighted = mesh.primitives.filter(({ joints }) => joints).length;
  if (!skin?.joints.length) {
    if (weighted > 0) node.note("weights-without-skin");
    return false;
  }
  if (weighted < mesh.primitives.length) node.note("skin-without-weights");
  return weighted > 0;
}

function readWeights(owner: Entry, { morphNames }: Mesh): readonly number[] {
  if (morphNames.length === 0) return [];
  return owner.leadingNumbers("weights", morphNames.length);
}

/** glTF has no field for them. Exporters use the mesh's extras, and early VRM the primitive's. */
function readMorphNames(holders: Entry[], count: number): string[] {
  const names = holders
    .map(({ json }) => isRecord(json.extras) && json.extras.targetNames)
    .find(Array.isArray) as unknown[] | undefined;
  return Array.from({ length: count }, (_, target) => {
    const name = names?.[target];
    return typeof name === "string" ? name : "";
  });
}
