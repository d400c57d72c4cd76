import type { SkeletonInstance } from "../../../src/animation/skeleton-instance.ts";
import type { Clip } from "../../../src/model/model.ts";
import type { Actor } from "../../../src/world/actor/actor.ts";
import type { ModelResource } from "../../../src/world/model-resource.ts";
import type { Engine } from "../engine.ts";
import { failure } from "../problems.ts";
import { MYSELF } from "../sprite-bindings.ts";

// Each of these turns what a user typed into the thing it names, or says what would have worked.

export type ModelActor = Actor & { resource: ModelResource; skeleton: SkeletonInstance };

/** One more than a message lists, so that it can show that there are more. */
const NAMES_TO_OFFER = 21;

export function findActor(engine: Engine, name: string, target: VM.Target): Actor {
  const { scene } = engine;
  const actor = scene.actors.get(engine.sprites.resolve(name, target));
  if (actor) return actor;
  const notLoaded = engine.loader.whyMissing(engine.sprites.resolve(name, target));
  if (notLoaded) throw notLoaded;
  if (name === MYSELF && target) throw failure("no-own-actor", { sprite: target.getName() });
  if (scene.actors.size === 0) {
    const names = [...scene.models.keys()];
    throw names.length
      ? failure("no-actors", { name, names })
      : failure("nothing-loaded", { name });
  }
  const names = scene.actorList.slice(0, NAMES_TO_OFFER).map((other) => other.name);
  throw failure("no-such-actor", { name, names });
}

export function withModel(actor: Actor): ModelActor {
  if (!actor.resource) throw failure("actor-has-no-model", { name: actor.name });
  return actor as ModelActor;
}

export const findModelActor = (engine: Engine, name: string, target: VM.Target): ModelActor =>
  withModel(findActor(engine, name, target));

/** A model by its own name, or by that of one of its actors. */
export function lookForModel(
  engine: Engine,
  name: string,
  target: VM.Target,
): ModelResource | undefined {
  const resolved = engine.sprites.resolve(name, target);
  return (
    engine.scene.models.get(resolved) ?? engine.scene.actors.get(resolved)?.resource ?? undefined
  );
}

export function noSuchModel({ scene, loader }: Engine, name: string): Error {
  const notLoaded = loader.whyMissing(name);
  if (notLoaded) return notLoaded;
  if (scene.models.size === 0) return failure("nothing-loaded", { name });
  return failure("no-such-model", { name, names: [...scene.models.keys()] });
}

export function findModel(engine: Engine, name: string, target: VM.Target): ModelResource {
  const resource = lookForModel(engine, name, target);
  if (!resource) throw noSuchModel(engine, name);
  return resource;
}

/** Something whose name is used in a message about its model. */
type Holder = Pick<ModelActor, "name" | "resource">;

export function findClip({ name, resource: { rig } }: Holder, clip: string): Clip {
  const found = rig.findClip(clip);
  if (found) return found;
  if (rig.clips.length === 0) throw failure("no-clips", { name });
  throw failure("no-such-clip", { name, clip, names: rig.clipNames.names });
}

export function findNode({ name, resource: { rig } }: Holder, node: string): number {
  const found = rig.findNode(node);
  if (found < 0) throw failure("no-such-node", { name, node, names: rig.nodeNames.names });
  return found;
}
