import type { ImageCache } from "../../../src/assets/image-cache.ts";
import { parseParticles } from "../../../src/assets/particles/parse-particles.ts";
import { looseName } from "../../../src/assets/store/store.ts";
import type { ModelImage } from "../../../src/model/material.ts";
import { EffectLook, ParticleEffect } from "../../../src/world/particles/effect.ts";
import { layerOf, type ParticleLayer } from "../../../src/world/particles/layer.ts";
import { presetLook, PRESETS } from "../../../src/world/particles/presets.ts";
import type { Scene } from "../../../src/world/scene.ts";
import { failure } from "../arguments/problems.ts";
import type { Pictures } from "./pictures.ts";
import { ResourceCache, type ResourceHost } from "./resource-cache.ts";

type Layers = readonly ParticleLayer[];

interface EffectHost extends ResourceHost {
  readonly scene: Scene;
  readonly pictures: Pictures;
  readonly images: ImageCache;
}

/** Finds the effect that a particle block names: a copy, a built-in one, a stored file or a URL. */
export class ParticleEffects {
  private readonly files: ResourceCache<Layers>;
  /** The pictures that files name. They are kept as long as the files are. */
  private readonly held = new Set<ModelImage>();

  constructor(private readonly host: EffectHost) {
    this.files = new ResourceCache(
      host,
      "particles",
      (bytes, name) => this.read(bytes, name),
      (earlier, now) => host.scene.particles.replaceLayers(earlier, now),
    );
    host.onReset.add(() => {
      for (const image of this.held) host.images.release(image);
      this.held.clear();
    });
  }

  /** Gives a promise only when it has to read a file. */
  get(name: string): ParticleEffect | Promise<ParticleEffect> {
    const known = this.host.scene.particles.effects.get(name);
    if (known) return known;
    const preset = Object.keys(PRESETS).find((each) => each === looseName(name));
    if (preset) return this.effectOf(preset, () => presetLook(preset));
    if (!this.files.has(name)) throw failure("no-such-particles", { name, names: this.names() });
    const layers = this.files.get(name);
    const effectOf = (read: Layers): ParticleEffect =>
      this.effectOf(read, () => new EffectLook(read));
    return layers instanceof Promise ? layers.then(effectOf) : effectOf(layers);
  }

  names(): string[] {
    const made = [...this.host.scene.particles.effects.keys()].filter(
      (key) => typeof key === "string",
    );
    return [...new Set([...Object.keys(PRESETS), ...this.files.names(), ...made])];
  }

  private effectOf(key: string | Layers, look: () => EffectLook): ParticleEffect {
    const { effects } = this.host.scene.particles;
    if (!effects.has(key)) effects.set(key, new ParticleEffect(look()));
    return effects.get(key)!;
  }

  private read(bytes: Uint8Array, name: string): Promise<Layers> {
    const { pictures, images } = this.host;
    return Promise.all(
      parseParticles(bytes, name).layers.map(async ({ picture, ...layer }) => {
        const image = picture ? await pictures.get(picture, undefined) : null;
        if (image && !this.held.has(image)) this.held.add(images.acquire(image).image);
        return layerOf(layer, image);
      }),
    );
  }
}
