import type { Actor, ModelActor } from "../../../src/world/actor/actor.ts";
import { text } from "../../shared/block.ts";
import { MYSELF } from "../sprite-bindings.ts";
import type { NameInput, NameScope } from "./name-input.ts";
import { failure } from "./problems.ts";

/** A message looks among these for a like name. All of a crowd would make each error slow. */
const NAMES_TO_OFFER = 500;

function noSuchActor(scope: NameScope, name: string, target: VM.Target | undefined): Error {
  const { actors, models } = scope.scene;
  const notLoaded = scope.loader.whyMissing(scope.sprites.resolve(name, target));
  if (notLoaded) return notLoaded;
  if (name === MYSELF && target) return failure("no-own-actor", { sprite: target.getName() });
  if (actors.size > 0) {
    const names = actors.list.slice(0, NAMES_TO_OFFER).map((other) => other.name);
    return failure("no-such-actor", { name, names });
  }
  if (models.size > 0) return failure("no-actors", { name, names: [...models.keys()] });
  return failure("nothing-loaded", { name });
}

export function findActor(scope: NameScope, name: string, target: VM.Target | undefined): Actor {
  const actor = scope.scene.actors.get(scope.sprites.resolve(name, target));
  if (!actor) throw noSuchActor(scope, name, target);
  return actor;
}

export function withModel(actor: Actor): ModelActor {
  if (!actor.resource) throw failure("actor-has-no-model", { name: actor.name });
  return actor as ModelActor;
}

export const actorInput = (example: string): NameInput<Actor> => ({
  ...text(example),
  takes: "actor",
  resolve: findActor,
  suggestions: ({ scene }) => [MYSELF, ...scene.actors.keys()],
});

/** Refuses an empty actor. */
export const modelActorInput = (example: string): NameInput<ModelActor> => ({
  ...text(example),
  takes: "modelActor",
  resolve: (scope, name, target) => withModel(findActor(scope, name, target)),
  suggestions: ({ scene }) => [
    MYSELF,
    ...scene.actors.list.filter((actor) => actor.resource).map((actor) => actor.name),
  ],
});

/** The name of an actor that need not exist, with `_myself_` turned into the sprite's own name. */
export const actorNameInput = (example: string): NameInput<string> => ({
  ...actorInput(example),
  resolve: ({ sprites }, name, target) => sprites.resolve(name, target),
});

/** The name to give a new actor or model. */
export const newActorInput = (example: string): NameInput<string> => ({
  ...actorNameInput(example),
  takes: "newActor",
  suggestions: () => [MYSELF],
});

/** Gives the root of the prefab's actors. */
export const prefabInput = (example: string): NameInput<Actor> => ({
  ...text(example),
  takes: "prefab",
  resolve({ scene }, name) {
    const { roots } = scene.prefabs;
    const root = roots.get(name);
    if (root) return root;
    if (roots.size === 0) throw failure("no-prefabs", { name });
    throw failure("no-such-prefab", { name, names: [...roots.keys()] });
  },
  suggestions: ({ scene }) => [...scene.prefabs.roots.keys()],
});
