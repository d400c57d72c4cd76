import { copyCount, type DraftNode } from "../../../model/draft.ts";
import type { Mesh } from "../../../model/model.ts";
import { Budget, checkLimit } from "../../limits.ts";
import type { Entry } from "./entry.ts";

interface MeshSize {
  primitives: number;
  vertices: number;
  indices: number;
  targets: number;
}

/** Checks what the JSON claims against the limits, before any data is fetched or unpacked. */
export function checkSizes(
  root: Entry,
  accessors: readonly Entry[],
  nodes: readonly DraftNode[],
  budget: Budget,
): void {
  checkLimit("images", root.array("images").length);
  checkLimit("materials", root.array("materials").length);
  const meshes = root.children("meshes").map((mesh) => measureMesh(mesh, accessors, budget));
  const drawn: MeshSize = { primitives: 0, vertices: 0, indices: 0, targets: 0 };
  for (const { mesh } of nodes) {
    if (mesh < 0) continue;
    drawn.primitives += meshes[mesh].primitives;
    drawn.vertices += meshes[mesh].vertices;
    drawn.indices += meshes[mesh].indices;
    drawn.targets += meshes[mesh].targets;
  }
  checkLimit("primitives", drawn.primitives);
  // A closed surface has six indices for each vertex. Indices that say more are what gets drawn.
  checkLimit("drawnVertices", Math.max(drawn.vertices, Math.ceil(drawn.indices / 6)));
  checkLimit("morphWeights", drawn.targets);
  for (const skin of root.children("skins")) {
    budget.spend("joints", Math.max(1, skin.array("joints").length));
  }
  for (const clip of root.children("animations")) {
    budget.spend("channels", Math.max(1, clip.array("channels").length));
  }
}

function measureMesh(mesh: Entry, accessors: readonly Entry[], budget: Budget): MeshSize {
  const countOf = (owner: Entry, key: string): number =>
    accessors[owner.index(key, accessors.length)]?.whole("count") ?? 0;
  const size = { primitives: mesh.array("primitives").length, vertices: 0, indices: 0, targets: 0 };
  budget.spend("primitives", Math.max(1, size.primitives));
  // Primitives often share one list of vertices, and differ only in their indices.
  const counted = new Set<unknown>();
  for (const primitive of mesh.children("primitives")) {
    const attributes = primitive.childOrEmpty("attributes");
    const vertices = countOf(attributes, "POSITION");
    const indices = countOf(primitive, "indices") || vertices;
    const targets = primitive.array("targets").length;
    checkLimit("morphTargets", targets);
    size.targets = Math.max(size.targets, targets);
    size.indices += indices;
    if (counted.has(attributes.json.POSITION)) continue;
    counted.add(attributes.json.POSITION);
    size.vertices += vertices;
    budget.spend("vertices", vertices);
    budget.spend("morphVertices", vertices * targets);
  }
  budget.spend("indices", size.indices);
  budget.spend("morphWeights", size.targets * size.primitives);
  return size;
}

/** The claims count shared vertices once. This checks what renderers will really store and draw. */
export function checkReadSizes(meshes: readonly Mesh[], nodes: readonly DraftNode[]): void {
  const budget = new Budget();
  const vertexCounts = meshes.map(({ primitives }) => {
    const before = budget.spentOn("vertices");
    for (const { positions, normals, indices, targets } of primitives) {
      budget.spend("vertices", positions.length / 3);
      // Flat shading gives each corner a vertex of its own.
      budget.spend(
        "morphVertices",
        targets.length * (normals ? positions.length / 3 : indices.length),
      );
    }
    return budget.spentOn("vertices") - before;
  });
  for (const node of nodes)
    budget.spend("drawnVertices", (vertexCounts[node.mesh] ?? 0) * copyCount(node));
}
