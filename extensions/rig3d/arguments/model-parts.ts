// Inputs that name a part of a model. `of` is the id of the block's actor or model input.
import type { Playable } from "../../../src/animation/clip/bound-clip.ts";
import type { Layer } from "../../../src/animation/player/layer.ts";
import { failure as animationFailure } from "../../../src/animation/problems.ts";
import { memoize } from "../../../src/core/memoize.ts";
import { NameIndex } from "../../../src/core/names.ts";
import type { Clip, Model, Morph } from "../../../src/model/model.ts";
import type { State } from "../../../src/model/state-machine.ts";
import type { Actor, ModelActor } from "../../../src/world/actor/actor.ts";
import { findMeshInstances } from "../../../src/world/mesh-visibility.ts";
import { ModelResource } from "../../../src/world/model-resource.ts";
import { text } from "../../shared/block.ts";
import { withModel } from "./actors.ts";
import { asTyped, type NameInput, type NameScope } from "./name-input.ts";
import { failure } from "./problems.ts";

type Owner = Actor | ModelResource;

export const modelOf = (owner: Owner): ModelResource =>
  owner instanceof ModelResource ? owner : withModel(owner).resource;

/** A model may have been named through one of its actors, so a message repeats what was typed. */
const nameOf = (owner: Owner, ownerText: string): string =>
  owner instanceof ModelResource ? ownerText : owner.name;

export const namesOf = (items: readonly { name: string }[]): string[] =>
  items.map(({ name }) => name);

export const listedClipNames = ({ rig }: ModelResource): string[] =>
  namesOf(rig.library.clips.filter((clip) => !clip.hidden));

/** Suggests the names in the owner's model, or in every model if the owner is not known. */
export const inModels =
  (names: (resource: ModelResource) => readonly string[]) =>
  ({ scene: { actors, models } }: NameScope, owner?: string): string[] => {
    const own = owner !== undefined && (actors.get(owner)?.resource ?? models.get(owner));
    return [...new Set((own ? [own] : [...models.values()]).flatMap(names))];
  };

export function findClip(owner: Owner, ownerText: string, clip: string): Clip {
  const { rig } = modelOf(owner);
  const found = rig.findClip(clip);
  if (found) return found;
  const name = nameOf(owner, ownerText);
  if (rig.library.clips.length === 0) throw failure("no-clips", { name });
  throw failure("no-such-clip", { name, clip, names: rig.library.clipNames.names });
}

// The default of 1 is the first clip, node or other part, and so works with any model.

export const clipInput = (of: string): NameInput<Clip, Owner> => ({
  ...text("1"),
  takes: "clip",
  of,
  resolve: (_scope, clip, _target, owner, ownerText) => findClip(owner, ownerText, clip),
  suggestions: inModels(listedClipNames),
});

/** The names in a JSON array, or undefined for other text. */
export function namesInList(list: string): string[] | undefined {
  try {
    const names: unknown = JSON.parse(list.trim() || "[]");
    if (Array.isArray(names) && names.every((name) => /string|number/.test(typeof name)))
      return names.map(String);
  } catch {
    // The result below covers this too.
  }
  return undefined;
}

/** A JSON array of clips. Empty text gives none, and a model without clips is a mistake. */
export const clipListInput = (of: string): NameInput<Clip[], Owner> => ({
  ...text(""),
  lists: "clip",
  of,
  resolve(_scope, list, _target, owner, ownerText) {
    if (modelOf(owner).rig.library.clips.length === 0)
      throw failure("no-clips", { name: nameOf(owner, ownerText) });
    const names = namesInList(list);
    if (!names) throw animationFailure("not-a-clip-list", { text: list });
    return names.map((clip) => findClip(owner, ownerText, clip));
  },
  suggestions: () => [],
});

/** Gives the node's index in the skeleton. */
export const nodeInput = (of: string, example = "1"): NameInput<number, Owner> => ({
  ...text(example),
  takes: "node",
  of,
  resolve(_scope, node, _target, owner, ownerText) {
    const { rig } = modelOf(owner);
    const found = rig.findNode(node);
    if (found >= 0) return found;
    const name = nameOf(owner, ownerText);
    throw failure("no-such-node", { name, node, names: rig.nodeNames.names });
  },
  suggestions: inModels(({ rig }) => rig.nodeNames.names),
});

/** Gives the instances of a mesh, or those at and below a node. */
export const meshInput = (of: string): NameInput<readonly number[], Owner> => ({
  ...text("1"),
  takes: "mesh",
  of,
  resolve(_scope, mesh, _target, owner, ownerText) {
    const resource = modelOf(owner);
    const meshInstances = findMeshInstances(resource, mesh);
    if (meshInstances.length > 0) return meshInstances;
    const name = nameOf(owner, ownerText);
    throw failure("no-mesh-to-show", { name, mesh, names: namesOf(resource.model.meshes) });
  },
  suggestions: inModels(({ model }) => namesOf(model.meshes)),
});

const materialIndexOf = memoize(
  ({ materials }: Model) => new NameIndex(materials.length > 0 ? namesOf(materials) : ["default"]),
);

/** Gives the material's position, or -1 for an empty name, which means all of them. */
export const materialInput = (of: string): NameInput<number, Owner> => ({
  ...text("1"),
  takes: "material",
  of,
  resolve(_scope, material, _target, owner) {
    const { name, model } = modelOf(owner);
    const index = materialIndexOf(model);
    const position = index.find(material);
    if (position >= 0 || material === "") return position;
    throw failure("no-such-material", { name, material, names: index.names });
  },
  suggestions: inModels(({ model }) => namesOf(model.materials)),
});

const morphIndexOf = memoize(({ morphs }: Model) => new NameIndex(namesOf(morphs)));

export const morphInput = (of: string): NameInput<Morph, Owner> => ({
  ...text("1"),
  takes: "morph",
  of,
  resolve(_scope, morph, _target, owner, ownerText) {
    const { model } = modelOf(owner);
    const index = morphIndexOf(model);
    const position = index.find(morph);
    if (position >= 0) return model.morphs[position];
    const name = nameOf(owner, ownerText);
    if (model.morphs.length === 0) throw failure("no-morphs", { name });
    throw failure("no-such-morph", { name, morph, names: index.names });
  },
  suggestions: inModels(({ model }) => namesOf(model.morphs)),
});

export const blendInput = (of: string, example: string): NameInput<Playable, Owner> => ({
  ...text(example),
  takes: "blend",
  of,
  resolve(_scope, blend, _target, owner, name) {
    const found = modelOf(owner).rig.library.blends.get(blend);
    if (!found) throw failure("no-such-blend", { name, blend });
    return found;
  },
  suggestions: inModels(({ rig }) => [...rig.library.blends.keys()]),
});

export const stateInput = (of: string, example: string): NameInput<State, Owner> => ({
  ...text(example),
  takes: "state",
  of,
  resolve(_scope, state, _target, owner, name) {
    const { states } = modelOf(owner).rig.library.states;
    const found = states.get(state);
    if (found) return found;
    if (states.size === 0) throw failure("no-states", { name });
    throw failure("no-such-state", { name, state, names: [...states.keys()] });
  },
  suggestions: inModels(({ rig }) => [...rig.library.states.states.keys()]),
});

/** Gives the text: a marker is only its name, and a hat may wait for one that is added later. */
export const markerInput = (of: string, example: string): NameInput<string> => ({
  ...text(example),
  takes: "marker",
  of,
  resolve: asTyped,
  suggestions: inModels(({ rig }) =>
    rig.library.clips.flatMap((clip) => namesOf(rig.library.markersOf(clip))),
  ),
});

/** Gives undefined for a layer that the actor has not used yet, which is no mistake. */
export const layerInput = (
  of: string,
  example: string,
): NameInput<Layer | undefined, ModelActor> => ({
  ...text(example),
  takes: "layer",
  of,
  resolve: (_scope, layer, _target, actor) => actor.skeleton.animator.findLayer(layer),
  suggestions({ scene: { actors } }, owner) {
    const own = owner !== undefined && actors.get(owner);
    const layers = (own ? [own] : actors.list).flatMap(
      ({ skeleton }) => skeleton?.animator.layers ?? [],
    );
    return [...new Set(layers.flatMap(({ name }) => name ?? []))];
  },
});
