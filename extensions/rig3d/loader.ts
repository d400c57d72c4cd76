import type { SourceIo } from "../../src/assets/io/source.ts";
import { sourceAsset } from "../../src/assets/io/source-asset.ts";
import { ModelCache } from "../../src/assets/model-cache.ts";
import { findFile } from "../../src/assets/store/store.ts";
import type { Model } from "../../src/model/model.ts";
import { forgetImage } from "../../src/render/images.ts";
import type { ModelResource } from "../../src/world/model-resource.ts";
import { compileDrawable } from "./assets/drawable.ts";
import { storedValue, storeToList } from "./assets/project-store.ts";
import { Watcher } from "./assets/watcher.ts";
import type { Engine } from "./engine.ts";

/** Where a loaded model came from. */
interface Origin {
  readonly source: string;
  readonly watchUrl?: string;
}

interface Load {
  readonly request: AbortController;
  readonly done: Promise<void>;
}

const ignore = (): void => {};

/** Loads and unloads models. Of two loads of one name, the one that began later wins. */
export class Loader {
  private readonly pending = new Map<string, Load>();
  private readonly origins = new Map<string, Origin>();
  /** The names whose reload waits for a load to end. */
  private readonly stale = new Set<string>();
  readonly cache = new ModelCache(compileDrawable, (model) => this.free(model));
  private readonly watcher = new Watcher((url) =>
    this.reloadWhere(({ watchUrl }) => watchUrl === url),
  );

  constructor(private readonly engine: Engine) {}

  async load(source: string, name: string): Promise<void> {
    const { engine } = this;
    // The renderer starts up while the load waits for the network, or for its images.
    const preparing = setTimeout(engine.guarded(() => engine.display.prepare()));
    await this.begin(source, name, false).finally(() => clearTimeout(preparing));
    // A script whose load was overtaken still expects a model when it goes on.
    await this.loadsOf(name);
  }

  /** Brings the models that came from the project's store up to date with it. */
  reloadStored(): Promise<unknown> {
    const store = storeToList(this.engine.runtime);
    return this.reloadWhere(({ source }) => findFile(store, source, "model") !== undefined);
  }

  /** Follows a stored file to its new name. */
  renameSource(isOld: (source: string) => boolean, source: string): void {
    for (const [name, origin] of this.origins) {
      if (isOld(origin.source)) this.origins.set(name, { source });
    }
  }

  /** Gives whether there was a load to cancel. */
  cancel(name: string): boolean {
    this.pending.get(name)?.request.abort();
    return this.pending.delete(name);
  }

  unload(resource: ModelResource): void {
    this.cancel(resource.name);
    this.engine.scene.removeModel(resource);
    this.cache.release(resource.model);
    this.origins.delete(resource.name);
    this.watch();
  }

  unloadAll(): void {
    for (const name of this.pending.keys()) this.cancel(name);
    for (const resource of this.engine.scene.models.values()) this.unload(resource);
  }

  private begin(source: string, name: string, reloading: boolean): Promise<void> {
    this.cancel(name);
    const request = new AbortController();
    const { signal } = request;
    const done = this.install(source, name, signal, reloading)
      .catch((error: unknown) => {
        if (!signal.aborted) throw error;
      })
      .finally(() => signal.aborted || this.pending.delete(name));
    this.pending.set(name, { request, done });
    return done;
  }

  private async loadsOf(name: string): Promise<void> {
    for (let load; (load = this.pending.get(name));) await load.done.catch(ignore);
  }

  private async install(
    source: string,
    name: string,
    signal: AbortSignal,
    reloading: boolean,
  ): Promise<void> {
    const { engine, cache } = this;
    const fetch: SourceIo["fetch"] = (url, init) =>
      Scratch.fetch(url, reloading ? { ...init, cache: "no-cache" } : init);
    const io = { fetch, canFetch: Scratch.canFetch, signal };
    const asset = await sourceAsset(source, storedValue(engine.runtime), io);
    let unused: Model | undefined = await cache.acquire(asset);
    try {
      if (signal.aborted) return;
      const { scene } = engine;
      const earlier = scene.models.get(name)?.model;
      if (reloading && earlier === unused) return;
      if (earlier !== unused) engine.display.prepare(unused);
      const wasDeleted = reloading && !scene.actors.has(name);
      scene.addModel(name, unused);
      unused = earlier;
      if (wasDeleted) scene.deleteActor(scene.actors.get(name)!);
      this.origins.set(name, { source, watchUrl: asset.watchUrl });
      this.watch();
      engine.errors.clear();
    } finally {
      if (unused) cache.release(unused);
    }
  }

  private reloadWhere(test: (origin: Origin) => boolean): Promise<unknown> {
    const chosen = [...this.origins].filter(
      ([name, origin]) => !this.stale.has(name) && test(origin),
    );
    return Promise.all(chosen.map(([name]) => this.reload(name)));
  }

  /** Never overtakes a block's load, and keeps the old model if the new file is bad. */
  private async reload(name: string): Promise<void> {
    this.stale.add(name);
    while (this.pending.has(name)) await this.loadsOf(name);
    this.stale.delete(name);
    const origin = this.origins.get(name);
    if (!origin) return;
    await this.begin(origin.source, name, true).catch((error) => this.engine.errors.record(error));
  }

  private watch(): void {
    const urls = [...this.origins.values()].flatMap(({ watchUrl }) => watchUrl ?? []);
    this.watcher.listenTo(new Set(urls));
  }

  private free(model: Model): void {
    this.engine.display.activeRenderer?.release(model);
    model.images.forEach(forgetImage);
  }
}
