import { type Ktx2Header, levelSize, readKtx2Header } from "../formats/images/ktx2-header.ts";
import {
  Ktx2Transcoder,
  type MipLevel,
  type Transcoded,
} from "../formats/images/ktx2-transcoder.ts";
import { chooseFormat, type TextureFormat } from "./compressed-formats.ts";

/** One transcoder serves every open image, and goes with the last. */
let transcoder: Ktx2Transcoder | undefined;
let starting: Promise<void> | undefined;
let openImages = 0;

function startTranscoder(): Promise<void> {
  return (starting ??= Ktx2Transcoder.start()
    .then((started) => void (transcoder = started))
    .finally(() => (starting = undefined)));
}

export interface Upload extends Transcoded {
  readonly format: TextureFormat;
}

/**
 * A KTX2 file that is ready to be drawn. Once it is uploaded, only the file stays in memory. It is
 * transcoded again for another context or renderer.
 */
export class Ktx2Image {
  /** Made while loading, so that the first frame does not wait. */
  private ready: Upload | undefined;

  private constructor(
    private readonly bytes: Uint8Array,
    private readonly header: Ktx2Header,
    private readonly largestSize: number,
  ) {
    openImages++;
  }

  /**
   * Levels above `largestSize` are left out. If none is that small, this gives the pixels of the
   * smallest, for the caller to shrink. Throws for a damaged file.
   */
  static async open(
    bytes: Uint8Array,
    largestSize: number,
    extensions: readonly string[],
  ): Promise<Ktx2Image | ImageData> {
    const header = readKtx2Header(bytes);
    if (!header) throw new Error("Not KTX2");
    const image = new Ktx2Image(bytes, header, largestSize);
    try {
      while (!transcoder || transcoder.crashed) await startTranscoder();
      image.ready = image.takeUpload(extensions, largestSize);
      if (image.ready) return image;
      const smallest = header.levelCount - 1;
      const isTooLarge = image.firstLevelWithin(largestSize) > smallest;
      const level = isTooLarge && transcoder.toRgba(bytes, smallest);
      if (level) return new ImageData(new Uint8ClampedArray(level.data.buffer), level.width);
      // The other images cannot wait for a new transcoder when they need one.
      if (transcoder.crashed && openImages > 1) await startTranscoder();
      throw new Error("Not transcoded");
    } finally {
      if (!image.ready) image.close();
    }
  }

  /** The mip levels for a GPU with these extensions and this limit. */
  takeUpload(extensions: readonly string[], maxTextureSize: number): Upload | undefined {
    const { bytes, header, ready } = this;
    this.ready = undefined;
    const first = this.firstLevelWithin(Math.min(this.largestSize, maxTextureSize));
    const count = header.levelCount - first;
    if (count <= 0) return undefined;
    const format = chooseFormat({ ...header, ...levelSize(header, first) }, extensions);
    if (ready?.format === format && ready.levels.length === count) return ready;
    const transcoded = transcoder?.transcode(bytes, format.targets, first, count);
    return transcoded && { ...transcoded, format };
  }

  /** The largest level as RGBA, in new memory. */
  pixels(): MipLevel | undefined {
    this.ready = undefined;
    return transcoder?.toRgba(this.bytes, this.firstLevelWithin(this.largestSize));
  }

  close(): void {
    if (--openImages === 0) transcoder = undefined;
  }

  private firstLevelWithin(size: number): number {
    const longest = Math.max(this.header.width, this.header.height);
    let level = 0;
    while (longest >> level > size) level++;
    return level;
  }
}
