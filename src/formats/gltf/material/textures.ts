import {
  DEFAULT_TEXTURE,
  type ModelImage,
  type Texture,
  type Wrap,
} from "../../../model/material.ts";
import type { Entry } from "../container/entry.ts";
import type { GltfExtension } from "../extensions/extension.ts";
import { hooksOn } from "../extensions/registry.ts";
import { ownExtras } from "../extras.ts";
import type { LoadedImage } from "./images.ts";

const WRAPS = new Map<number, Wrap>([
  [10497, "repeat"],
  [33071, "clamp"],
  [33648, "mirror"],
]);
const NEAREST = 9728;
const LINEAR = 9729;

/** How each of glTF's six minification filters reads one level of a picture. */
const MIN_FILTERS = new Map<unknown, Texture["filter"]>([
  ...[NEAREST, 9984, 9986].map((code) => [code, "nearest"] as const),
  ...[LINEAR, 9985, 9987].map((code) => [code, "linear"] as const),
]);

/** Resolves a material's references to textures. */
export class TextureReader {
  /** The usable images, in file order, without the fallbacks that are not needed. */
  readonly images: ModelImage[] = [];
  private readonly imagePositions: number[];
  private readonly textures: Entry[];
  private readonly samplers: Entry[];

  constructor(
    root: Entry,
    private readonly loaded: readonly LoadedImage[],
  ) {
    this.textures = root.children("textures");
    this.samplers = root.children("samplers");
    const passedOver = this.passedOverImages();
    this.imagePositions = loaded.map((image, at) =>
      "lost" in image || passedOver.has(at) ? -1 : this.images.push(image) - 1,
    );
  }

  /** `uvSet` is the file's number for the set. */
  read(reference: Entry, colorSpace: Texture["colorSpace"]): Texture | undefined {
    const texture = this.textures[reference.index("index", this.textures.length)];
    if (!texture) return undefined;
    const sampler = this.samplers[texture.index("sampler", this.samplers.length)];
    const wrap = (key: string): Wrap =>
      WRAPS.get(sampler?.choice(key, [...WRAPS.keys()])) ?? "repeat";
    const { magFilter, minFilter } = sampler?.json ?? {};
    const filter = magFilter === NEAREST ? "nearest" : "linear";
    const shrinkFilter = MIN_FILTERS.get(minFilter) ?? filter;
    const core: Texture = {
      ...DEFAULT_TEXTURE,
      image: this.chooseImage(texture),
      fileName: texture.name,
      filePosition: texture.position,
      uvSet: reference.whole("texCoord", 0),
      colorSpace:
        ownExtras(reference)?.choice("colorSpace", [colorSpace, "srgb", "linear"] as const) ??
        colorSpace,
      filter,
      ...(shrinkFilter !== filter && { shrinkFilter }),
      mipmaps: minFilter !== NEAREST && minFilter !== LINEAR,
      wrapU: wrap("wrapS"),
      wrapV: wrap("wrapT"),
    };
    return hooksOn(reference, "changeTexture").reduce(
      (read, [change, own]) => change(own, read),
      core,
    );
  }

  /** The images that a texture offers, best first. */
  private sourcesOf(texture: Entry): number[] {
    const others = hooksOn(texture, "imageSource");
    const ranked = (rank: GltfExtension["imageSource"]): Entry[] =>
      others.filter(([each]) => each === rank).map(([, own]) => own);
    return [...ranked("preferred"), texture, ...ranked("fallback")]
      .map((holder) => holder.index("source", this.loaded.length))
      .filter((source) => source >= 0);
  }

  /** The images that textures offer only after a better one. Decoding them would be wasted. */
  private passedOverImages(): Set<number> {
    if (!this.textures.some((texture) => texture.has("extensions"))) return new Set();
    const offers = this.textures.map((texture) =>
      this.sourcesOf(texture).filter((source) => !("lost" in this.loaded[source])),
    );
    const passedOver = new Set(offers.flat());
    for (const [best] of offers) passedOver.delete(best);
    return passedOver;
  }

  private chooseImage(texture: Entry): number {
    const sources = this.sourcesOf(texture);
    const usable = sources.find((source) => this.imagePositions[source] >= 0);
    if (usable !== undefined) return this.imagePositions[usable];
    const image: LoadedImage | undefined = this.loaded[sources[0]];
    if (image && "lost" in image) texture.note(image.lost, image.label);
    else texture.note("texture-without-image");
    return -1;
  }
}
