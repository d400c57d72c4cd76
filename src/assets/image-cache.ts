import type { ModelImage } from "../model/material.ts";
import { sameBytes } from "./split-bytes.ts";

export interface CachedImage {
  /** The one object that stands for the picture. Its name and address are its first user's. */
  readonly image: ModelImage;
  /** Settles when decoding has ended. False for a broken picture. */
  readonly decoded: Promise<boolean>;
}

interface Entry extends CachedImage {
  users: number;
}

/**
 * Gives everyone who has the same picture the same `ModelImage`, which renderers know a texture by.
 * So it is held, decoded and uploaded once.
 */
export class ImageCache {
  /** By length, which tells almost all pictures apart without reading them. */
  private readonly entries = new Map<number, Entry[]>();

  constructor(
    private readonly decode: (image: ModelImage) => Promise<boolean>,
    private readonly free: (image: ModelImage) => void,
  ) {}

  /** Each image that this gives must be given back to `release`, once it is `decoded`. */
  acquire(wanted: ModelImage): CachedImage {
    const { bytes, largestSize } = wanted;
    const alike = this.entries.get(bytes.length) ?? [];
    const equal = alike.find(({ image }) => sameBytes(image.bytes, bytes))?.image.bytes;
    let entry = alike.find(
      ({ image }) => image.bytes === equal && image.largestSize === largestSize,
    );
    if (!entry) {
      const image = { ...wanted, bytes: equal ?? bytes };
      entry = { image, decoded: this.decode(image), users: 0 };
      this.entries.set(bytes.length, [...alike, entry]);
    }
    entry.users++;
    return entry;
  }

  release(image: ModelImage): void {
    const { length } = image.bytes;
    const alike = this.entries.get(length) ?? [];
    const entry = alike.find((each) => each.image === image);
    if (!entry || --entry.users > 0) return;
    alike.splice(alike.indexOf(entry), 1);
    if (alike.length === 0) this.entries.delete(length);
    this.free(image);
  }
}
