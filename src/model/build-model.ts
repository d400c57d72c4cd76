import { type Named, uniqueNames } from "../core/names.ts";
import {
  isOfMaterial,
  materialValue,
  targetKey,
  withLiveProperties,
} from "./animated-properties.ts";
import { type Draft, type DraftNode, renumberNodes } from "./draft.ts";
import { withExpressionProperties } from "./expression-properties.ts";
import type {
  Clip,
  Keys,
  Mesh,
  MeshInstance,
  Model,
  Morph,
  Nodes,
  PoseProperty,
  Property,
} from "./model.ts";
import { NODE_STRIDE, ROTATION, roundUpToSlots, SCALE, SLOT, TRANSLATION } from "./pose.ts";
import { warning } from "./problems.ts";

/** Turns a draft into a model: sorts the nodes, makes names unique and lays out the pose. */
export function buildModel(draft: Draft): Model {
  const named = <Item extends Named>(items: Item[], kind: string): Item[] => {
    const names = uniqueNames(
      items.map((item) => item.name),
      kind,
    );
    return items.map((item, position) => ({ ...item, name: names[position] }));
  };

  const nodeNames = draft.nodes.map((node) => node.name);
  const nodes = sortNodes(draft.nodes, uniqueNames(nodeNames, "node"));
  const liveClips = draft.clips.map((clip) => withLiveProperties(clip, draft));
  const renumbered = renumberNodes({ ...draft, clips: liveClips }, nodes.inFileOrder);
  const clips = named(renumbered.clips, "animation");
  const meshes = named(draft.meshes, "mesh");
  const materials = named(draft.materials, "material");
  const { meshInstances, properties, rest } = layOutPose(draft, nodes, clips);
  const warnings = [...draft.warnings];
  // A repeated name misleads only where a block would ask for it and get something else. Nobody
  // asks for what had no name, and exporters repeat the names of plain nodes and meshes freely.
  const bones = [...new Set(draft.skins.flatMap(({ joints }) => [...joints]))];
  const names = [
    ...renamed(
      bones.map((bone) => draft.nodes[bone]),
      bones.map((bone) => ({ name: nodes.names[nodes.inFileOrder[bone]] })),
    ),
    ...renamed(draft.clips, clips),
    ...renamed(draft.materials, materials),
  ];
  if (names.length > 0) warnings.push(warning("names-made-unique", { names }));
  return withExpressionProperties({
    nodes,
    rest,
    skins: renumbered.skins,
    meshes,
    meshInstances,
    morphs: collectMorphs(meshInstances, meshes),
    properties,
    materials,
    images: draft.images,
    clips,
    ...(renumbered.avatar && { avatar: renumbered.avatar }),
    ...(draft.stateMachine && { stateMachine: draft.stateMachine }),
    warnings,
  });
}

/** The new names of the items that had another. */
const renamed = (before: { name: string }[], after: { name: string }[]): string[] =>
  after.flatMap(({ name }, at) => (before[at].name && before[at].name !== name ? name : []));

/** From the first key of any channel to the last. */
export function spanOfChannels(channels: readonly Keys[]): { start: number; end: number } {
  if (channels.length === 0) return { start: 0, end: 0 };
  let start = Infinity;
  let end = -Infinity;
  for (const { times } of channels) {
    start = Math.min(start, times[0]);
    end = Math.max(end, times[times.length - 1]);
  }
  return { start, end };
}

function sortNodes(drafts: DraftNode[], names: string[]): Nodes {
  const count = drafts.length;
  const children = drafts.map((): number[] => []);
  const pending: number[] = [];
  for (let position = count - 1; position >= 0; position--) {
    const { parent } = drafts[position];
    (parent < 0 ? pending : children[parent]).push(position);
  }
  const order: number[] = [];
  const inFileOrder = new Int32Array(count);
  while (pending.length > 0) {
    const position = pending.pop()!;
    inFileOrder[position] = order.push(position) - 1;
    for (const child of children[position]) pending.push(child);
  }
  const parents = Int32Array.from(order, (position) => {
    const { parent } = drafts[position];
    return parent < 0 ? -1 : inFileOrder[parent];
  });
  const subtreeEnds = parents.map((_, node) => node + 1);
  for (let node = count - 1; node >= 0; node--) {
    const parent = parents[node];
    if (parent >= 0) subtreeEnds[parent] = Math.max(subtreeEnds[parent], subtreeEnds[node]);
  }
  return {
    count,
    names: order.map((position) => names[position]),
    fileNames: order.map((position) => drafts[position].fileName ?? drafts[position].name),
    parents,
    subtreeEnds,
    inScene: Uint8Array.from(order, (position) => Number(drafts[position].inScene)),
    filePositions: Int32Array.from(order),
    inFileOrder,
  };
}

/** What the clips key that needs a place of its own in a pose, with parents before children. */
function keyedProperties(clips: readonly Clip[]): Property[] {
  const byKey = new Map<string, Property>();
  for (const { target, path } of clips.flatMap((clip) => clip.propertyChannels ?? [])) {
    const property = { target, path };
    if (path === "visible" || isOfMaterial(property)) byKey.set(targetKey(property), property);
  }
  return [...byKey.values()].sort((a, b) => a.target - b.target);
}

/** Passes each node's visibility down to the mesh instances, and the `visible` properties, below. */
function inheritVisibility(
  draft: Draft,
  nodes: Nodes,
  meshInstances: MeshInstance[],
  properties: PoseProperty[],
): void {
  const nearest = new Int32Array(nodes.count).fill(-1);
  const hiddenAtRest = new Uint8Array(nodes.count);
  const hiddenAlways = new Uint8Array(nodes.count);
  properties.forEach(({ target, path }, position) => {
    if (path === "visible") nearest[target] = position;
  });
  nodes.parents.forEach((parent, node) => {
    const invisible = Number(draft.nodes[nodes.filePositions[node]].invisible ?? false);
    const own = nearest[node];
    const above = nearest[parent] ?? -1;
    hiddenAtRest[node] = hiddenAtRest[parent] || invisible;
    hiddenAlways[node] = hiddenAlways[parent] || (own < 0 ? invisible : 0);
    if (own < 0) nearest[node] = above;
    else if (above >= 0) properties[own] = { ...properties[own], parent: above };
  });
  meshInstances.forEach((meshInstance, position) => {
    const { node, hidden } = meshInstance;
    const isKeyed = nearest[node] >= 0 && !hidden && !hiddenAlways[node];
    if (isKeyed) meshInstance = { ...meshInstance, visibility: nearest[node] };
    meshInstances[position] = hiddenAtRest[node] ? { ...meshInstance, hidden: true } : meshInstance;
  });
}

function layOutPose(
  draft: Draft,
  nodes: Nodes,
  clips: readonly Clip[],
): Pick<Model, "meshInstances" | "properties" | "rest"> {
  const meshInstances: MeshInstance[] = [];
  let length = nodes.count * NODE_STRIDE;
  draft.nodes.forEach(({ mesh, skin, hidden, copies }, position) => {
    if (mesh < 0) return;
    meshInstances.push({
      node: nodes.inFileOrder[position],
      mesh,
      skin,
      hidden,
      firstWeight: length,
      ...(copies && { copies }),
    });
    length += roundUpToSlots(draft.meshes[mesh].morphNames.length);
  });
  const properties = keyedProperties(clips).map((property, position): PoseProperty => {
    const at = length + position * SLOT;
    return { ...property, at };
  });
  const rest = new Float32Array(length + properties.length * SLOT);
  for (const { target, path, at } of properties) {
    if (path === "visible") rest[at] = Number(!draft.nodes[nodes.filePositions[target]].invisible);
    else rest.set(materialValue(draft.materials[target], path), at);
  }
  draft.nodes.forEach(({ translation, rotation, scale }, position) => {
    const at = nodes.inFileOrder[position] * NODE_STRIDE;
    rest.set(translation, at + TRANSLATION);
    rest.set(rotation, at + ROTATION);
    rest.set(scale, at + SCALE);
  });
  for (const { node, mesh, firstWeight } of meshInstances) {
    const { weights } = draft.nodes[nodes.filePositions[node]];
    rest.set(weights.slice(0, draft.meshes[mesh].morphNames.length), firstWeight);
  }
  inheritVisibility(draft, nodes, meshInstances, properties);
  return { meshInstances, properties, rest };
}

function collectMorphs(meshInstances: readonly MeshInstance[], meshes: Mesh[]): Morph[] {
  const weightsByName = new Map<string, number[]>();
  const targetNames = meshes.map((mesh) => uniqueNames(mesh.morphNames, mesh.name));
  for (const meshInstance of [...meshInstances].sort((a, b) => a.mesh - b.mesh)) {
    targetNames[meshInstance.mesh].forEach((name, target) => {
      const weights = weightsByName.get(name) ?? [];
      weights.push(meshInstance.firstWeight + target);
      weightsByName.set(name, weights);
    });
  }
  return Array.from(weightsByName, ([name, weights]) => ({ name, weights }));
}
