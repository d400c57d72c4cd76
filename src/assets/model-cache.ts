import type { Asset } from "../formats/asset.ts";
import type { Model } from "../model/model.ts";
import { type DependencyManifest, matches, recorded, sameContent } from "./dependency-manifest.ts";

interface Entry {
  readonly manifest: DependencyManifest;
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
    private readonly compile: (asset: Asset) => Promise<Model>,
    private readonly free: (model: Model) => void,
  ) {}

  /** Each model that this gives must be given back to `release`. */
  async acquire(asset: Asset): Promise<Model> {
    // A set's iterator also visits what other loads add during these waits.
    for (const entry of this.entries) {
      if (!sameContent(entry.manifest.content, asset.content)) continue;
      entry.users++;
      const model = await entry.compiling.catch(() => undefined);
      if (model && (await matches(entry.manifest, asset))) return model;
      this.leave(entry);
    }
    const { asset: watched, manifest } = recorded(asset);
    const compiling = this.compile(watched).then((model) => (entry.model = model));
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

  private leave(entry: Entry): void {
    if (--entry.users > 0) return;
    this.entries.delete(entry);
    if (entry.model) this.free(entry.model);
  }
}
