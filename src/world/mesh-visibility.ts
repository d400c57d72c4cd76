import { memoize } from "../core/memoize.ts";
import { NameIndex } from "../core/names.ts";
import type { ModelResource } from "./model-resource.ts";

/**
 * The mesh instances that a name means: those of a mesh, else those at or below a node, else those
 * of the mesh at that position in the file.
 */
function searchMeshInstances({ model }: ModelResource, name: string): number[] {
  const { meshInstances, meshes, nodes } = model;
  const where = (test: (meshInstance: (typeof meshInstances)[number]) => boolean): number[] =>
    meshInstances.flatMap((meshInstance, position) => (test(meshInstance) ? position : []));
  const mesh = new NameIndex(meshes.map((each) => each.name)).find(name);
  const top = nodes.names.indexOf(name);
  if (top < 0 || meshes[mesh]?.name === name)
    return where((meshInstance) => meshInstance.mesh === mesh);
  return where(({ node }) => node >= top && node < nodes.subtreeEnds[top]);
}

const foundIn = memoize<ModelResource, Map<string, number[]>>(() => new Map());

/** Remembers what it finds, as a forever loop may ask in every frame. */
export function findMeshInstances(resource: ModelResource, name: string): readonly number[] {
  const found = foundIn(resource);
  const meshInstances = found.get(name) ?? searchMeshInstances(resource, name);
  if (meshInstances.length > 0) found.set(name, meshInstances);
  return meshInstances;
}

/** A mask with some mesh instances shown or hidden: the same one, if they are so already. */
export function withVisibility(
  resource: ModelResource,
  mask: Uint8Array,
  meshInstances: readonly number[],
  shown: boolean,
): Uint8Array {
  let at = 0;
  while (at < meshInstances.length && mask[meshInstances[at]] === Number(shown)) at++;
  if (at === meshInstances.length) return mask;
  const changed = mask.slice();
  for (const meshInstance of meshInstances) changed[meshInstance] = Number(shown);
  return resource.visibilityMask(changed);
}

/** Carries what blocks showed or hid over to another model, by node name or else by mesh name. */
export function matchVisibility(
  from: ModelResource,
  shown: Uint8Array,
  to: ModelResource,
): Uint8Array {
  const byNode = new Map<string, number>();
  const byMesh = new Map<string, number>();
  from.model.meshInstances.forEach(({ node, mesh }, meshInstance) => {
    const choice =
      shown[meshInstance] === from.defaultShownMeshes[meshInstance] ? -1 : shown[meshInstance];
    byNode.set(from.model.nodes.names[node], choice);
    byMesh.set(from.model.meshes[mesh].name, choice);
  });
  const { meshInstances, nodes, meshes } = to.model;
  return to.visibilityMask(
    Uint8Array.from(meshInstances, ({ node, mesh }, meshInstance) => {
      const choice = byNode.get(nodes.names[node]) ?? byMesh.get(meshes[mesh].name) ?? -1;
      return choice < 0 ? to.defaultShownMeshes[meshInstance] : choice;
    }),
  );
}
