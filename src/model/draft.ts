import type { Vector3, Vector4 } from "../core/math.ts";
import type { Problem } from "../core/problem.ts";
import { isOfMaterial, mapPropertyChannels } from "./animated-properties.ts";
import { type Avatar, renumberAvatar } from "./avatar.ts";
import type { Material, ModelImage } from "./material.ts";
import type { Clip, Mesh, Model, Skin } from "./model.ts";
import { NODE_STRIDE, ROTATION, SCALE, TRANSLATION } from "./pose.ts";
import type { StateMachine } from "./state-machine.ts";

/**
 * What a reader or a patch hands to `buildModel`. Node indices are positions in `nodes`, whose
 * order is the file's. Names may be empty or repeated. Indices are in range; there is no cycle.
 */
export interface Draft {
  nodes: DraftNode[];
  skins: Skin[];
  meshes: Mesh[];
  materials: Material[];
  images: ModelImage[];
  clips: Clip[];
  avatar?: Avatar;
  stateMachine?: StateMachine;
  warnings: Problem[];
}

export interface DraftNode {
  name: string;
  /** Defaults to `name`. */
  fileName?: string;
  /** -1 for a root, no mesh and no skin. */
  parent: number;
  mesh: number;
  skin: number;
  translation: Vector3;
  rotation: Vector4;
  scale: Vector3;
  /** The mesh's default morph weights. Missing ones are 0. */
  weights: readonly number[];
  inScene: boolean;
  /** Its own mesh is hidden, whatever clips say. */
  hidden: boolean;
  /** It is hidden with all below it, unless a clip shows it. */
  invisible?: boolean;
  /** As in `MeshInstance`. */
  copies?: Float32Array;
}

export function draftNode(fields: Partial<DraftNode> = {}): DraftNode {
  return {
    name: "",
    parent: -1,
    mesh: -1,
    skin: -1,
    translation: [0, 0, 0],
    rotation: [0, 0, 0, 1],
    scale: [1, 1, 1],
    weights: [],
    inScene: true,
    hidden: false,
    ...fields,
  };
}

/** How many times a node draws its mesh. */
export const copyCount = ({ copies }: DraftNode): number =>
  copies ? copies.length / NODE_STRIDE : 1;

export function emptyDraft(): Draft {
  return { nodes: [], skins: [], meshes: [], materials: [], images: [], clips: [], warnings: [] };
}

/** Skins, clips and the avatar with each node index replaced by `renumbered[index]`. */
export function renumberNodes(
  { skins, clips, avatar }: Pick<Model, "skins" | "clips" | "avatar">,
  renumbered: ArrayLike<number>,
): Pick<Draft, "skins" | "clips" | "avatar"> {
  return {
    skins: skins.map((skin) => ({ ...skin, joints: skin.joints.map((node) => renumbered[node]) })),
    clips: clips.map((clip) => ({
      ...clip,
      channels: clip.channels.map((channel) => ({ ...channel, node: renumbered[channel.node] })),
      ...mapPropertyChannels(clip, (each) =>
        isOfMaterial(each) ? each : { ...each, target: renumbered[each.target] ?? -1 },
      ),
    })),
    ...(avatar && { avatar: renumberAvatar(avatar, renumbered) }),
  };
}

/** An editable copy of a model. Vertex, key and image data are shared, not copied. */
export function draftOf(model: Model): Draft {
  const { nodes, rest } = model;
  const vector = (at: number): Vector3 => [rest[at], rest[at + 1], rest[at + 2]];
  const drafts = Array.from(nodes.inFileOrder, (node) => {
    const at = node * NODE_STRIDE;
    return draftNode({
      name: nodes.names[node],
      fileName: nodes.fileNames[node],
      parent: nodes.parents[node] < 0 ? -1 : nodes.filePositions[nodes.parents[node]],
      translation: vector(at + TRANSLATION),
      rotation: [...vector(at + ROTATION), rest[at + ROTATION + 3]],
      scale: vector(at + SCALE),
      inScene: nodes.inScene[node] === 1,
    });
  });
  for (const { node, mesh, skin, hidden, firstWeight, visibility, copies } of model.meshInstances) {
    const lastWeight = firstWeight + model.meshes[mesh].morphNames.length;
    const weights = [...rest.subarray(firstWeight, lastWeight)];
    const draft = drafts[nodes.filePositions[node]];
    Object.assign(draft, { mesh, skin, weights }, copies && { copies });
    draft.hidden = hidden && visibility === undefined;
  }
  for (const { target, path, at } of model.properties) {
    if (path === "visible" && rest[at] === 0) drafts[nodes.filePositions[target]].invisible = true;
  }
  return {
    nodes: drafts,
    ...renumberNodes(model, nodes.filePositions),
    meshes: [...model.meshes],
    materials: [...model.materials],
    images: [...model.images],
    ...(model.stateMachine && { stateMachine: model.stateMachine }),
    warnings: [...model.warnings],
  };
}
