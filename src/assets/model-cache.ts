import type { Asset } from "../formats/asset.ts";
import type { Model } from "../model/model.ts";
import {
  type DependencyManifest,
  matches,
  recorded,
  sameContent,
  sharingBytes,
} from "./dependency-manifest.ts";

/** Finding a picture in a downloaded file reads that file, which only large ones are worth. */
const MIN_SHARED_BYTES = 16_000;
const MAX_SHARED_PICTURES = 32;

interface Entry {
  manifest: DependencyManifest;
  readonly compiling: Promise<Model>;
  model?: Model;
  users: number;
}

/**
 * Compiles each content once, and keeps the model for as long as anyone uses it. The cache dies
 * with the compiler's code, so no model outlives the version that made it.
 */
export class ModelCache {
  private readonly entries = new Set<Entry>();

  constructor(
    private readonly compile: (asset: Asset, isForStage: boolean) => Promise<Model>,
    private readonly free: (model: Model) => void,
  ) {}

  /** Each model that this gives must be given back to `release`. */
  async acquire(asset: Asset, isForStage = false): Promise<Model> {
    // A set's iterator also visits what other loads add during these waits.
    for (const entry of this.entries) {
      if (!sameContent(entry.manifest.content, asset.content)) continue;
      entry.users++;
      const model = await entry.compiling.catch(() => undefined);
      if (model && (await matches(entry.manifest, asset))) return model;
      this.leave(entry);
    }
    const { asset: watched, manifest } = recorded(asset);
    const compiling = this.compile(watched, isForStage).then((model) => {
      const shared = this.sharedPictures(model);
      if (shared.length > 0) entry.manifest = sharingBytes(entry.manifest, shared);
      return (entry.model = model);
    });
    const entry: Entry = { manifest, compiling, users: 1 };
    this.entries.add(entry);
    return compiling.catch((error: unknown) => {
      this.entries.delete(entry);
      throw error;
    });
  }

  /** Counts one more user of a model that is in use. */
  retain(model: Model): void {
    for (const entry of this.entries) if (entry.model === model) entry.users++;
  }

  release(model: Model): void {
    for (const entry of this.entries) if (entry.model === model) this.leave(entry);
  }

  /** The bytes of a new model's pictures that a cached model has too. */
  private sharedPictures({ images }: Model): Uint8Array[] {
    const large = images
      .map(({ bytes }) => bytes)
      .filter(({ length }) => length >= MIN_SHARED_BYTES);
    if (large.length === 0) return [];
    const others = [...this.entries].flatMap(({ model }) => model?.images ?? []);
    const held = new Set(others.map(({ bytes }) => bytes));
    return large.filter((bytes) => held.has(bytes)).slice(0, MAX_SHARED_PICTURES);
  }

  private leave(entry: Entry): void {
    if (--entry.users > 0) return;
    this.entries.delete(entry);
    if (entry.model) this.free(entry.model);
  }
}
