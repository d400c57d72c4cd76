import { storedAsset } from "../../../../src/assets/io/stored-asset.ts";
import type { ModelCache } from "../../../../src/assets/model-cache.ts";
import type { Store, StoredFile } from "../../../../src/assets/store/store.ts";
import { memoize } from "../../../../src/core/memoize.ts";
import { Failure } from "../../../../src/core/problem.ts";
import type { Model } from "../../../../src/model/model.ts";
import { expressionNamesOf } from "../../arguments/expressions.ts";
import { namesOf } from "../../arguments/model-parts.ts";
import type { PartKind } from "../../arguments/name-input.ts";

export type PartNames = Readonly<Partial<Record<PartKind, readonly string[]>>>;

export function partNamesOf(model: Model): PartNames {
  const { clips, nodes, meshes, materials, morphs, stateMachine } = model;
  return {
    clip: namesOf(clips.filter((clip) => !clip.hidden)),
    node: Array.from(nodes.inFileOrder, (node) => nodes.names[node]),
    mesh: namesOf(meshes),
    material: namesOf(materials),
    morph: namesOf(morphs),
    expression: expressionNamesOf(model),
    marker: clips.flatMap((clip) => namesOf(clip.markers)),
    blend: namesOf(stateMachine?.blends ?? []),
    state: namesOf(stateMachine?.states ?? []),
  };
}

/** Remembers the names in stored models, and not the models, which may be large. */
export class StoredPartNames {
  /** Any change makes a new store, and may have changed a model's patch or side files. */
  private readonly readFrom = memoize((_store: Store) => new Map<StoredFile, PartNames>());

  constructor(private readonly cache: ModelCache) {}

  /** Undefined until the file has been read. */
  of(store: Store, file: StoredFile): PartNames | undefined {
    return this.readFrom(store).get(file);
  }

  /** A damaged file has no names. Saying why is left to the block that loads it. */
  async read(store: Store, file: StoredFile): Promise<void> {
    const names = this.readFrom(store);
    try {
      const model = await this.cache.acquire(storedAsset(store, file));
      names.set(file, partNamesOf(model));
      this.cache.release(model);
    } catch (error) {
      names.set(file, {});
      if (!(error instanceof Failure)) throw error;
    }
  }
}
