import { type Compiled, compileEmscripten, startEmscripten } from "../embedded/emscripten.ts";
import type { ImageSize } from "./image-sizes.ts";
import { levelSize, readKtx2Header } from "./ktx2-header.ts";

/** Basis Universal's numbers for the formats that it transcodes to. */
export const TARGET = { etc1: 0, etc2: 1, bc1: 2, bc3: 3, bc7: 6, astc: 10, rgba: 13 } as const;

export type Target = (typeof TARGET)[keyof typeof TARGET];

export interface MipLevel extends ImageSize {
  readonly data: Uint8Array<ArrayBuffer>;
}

export interface Transcoded {
  readonly target: Target;
  readonly levels: readonly MipLevel[];
}

/** The part of Basis Universal's interface that is used. */
interface Basis {
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => {
    isValid(): boolean;
    getHasAlpha(): boolean;
    startTranscoding(): boolean;
    getImageTranscodedSizeInBytes(level: number, layer: 0, face: 0, target: Target): number;
    transcodeImage(
      into: Uint8Array,
      level: number,
      layer: 0,
      face: 0,
      target: Target,
      alphaForOpaqueTargets: 0,
      firstChannel: -1,
      secondChannel: -1,
    ): number;
    delete(): void;
  };
}

const BASE_MEMORY = 64_000_000;
/** A level is held unpacked, and once more as RGBA. The rest is for the allocator's gaps. */
const MEMORY_FOR_EACH_PIXEL = 8;

let compiled: Promise<Compiled<Basis>> | undefined;

async function compile(): Promise<Compiled<Basis>> {
  const script = await import("three/addons/libs/basis/basis_transcoder.js?compressed");
  const wasm = await import("three/addons/libs/basis/basis_transcoder.wasm?compressed");
  return compileEmscripten(script, wasm, "BASIS");
}

/** Binomial's transcoder for ETC1S and UASTC. Its memory never shrinks, so let go of it after use. */
export class Ktx2Transcoder {
  /** A damaged file has stopped it half-way, so its memory cannot be trusted. Start another. */
  crashed = false;
  private basis!: Basis;
  private maxMemory = BASE_MEMORY;

  static async start(): Promise<Ktx2Transcoder> {
    const library = await (compiled ??= compile());
    const transcoder = new Ktx2Transcoder();
    transcoder.basis = await startEmscripten(library, () => transcoder.maxMemory);
    transcoder.basis.initializeBasis();
    return transcoder;
  }

  /** Gives up to `count` mip levels from `first` on, or undefined for a damaged file. */
  transcode(
    bytes: Uint8Array,
    [opaque, withAlpha]: readonly [Target, Target],
    first: number,
    count: number,
  ): Transcoded | undefined {
    const header = readKtx2Header(bytes);
    if (!header || this.crashed) return undefined;
    const needed = 2 * bytes.length + header.width * header.height * MEMORY_FOR_EACH_PIXEL;
    this.maxMemory = Math.max(this.maxMemory, BASE_MEMORY + needed);
    try {
      const file = new this.basis.KTX2File(bytes);
      let works = file.isValid() && file.startTranscoding();
      const target = works && file.getHasAlpha() ? withAlpha : opaque;
      const levels: MipLevel[] = [];
      const end = Math.min(header.levelCount, first + count);
      for (let level = first; works && level < end; level++) {
        const data = new Uint8Array(file.getImageTranscodedSizeInBytes(level, 0, 0, target));
        works = Boolean(file.transcodeImage(data, level, 0, 0, target, 0, -1, -1));
        levels.push({ ...levelSize(header, level), data });
      }
      file.delete();
      return works ? { target, levels } : undefined;
    } catch {
      this.crashed = true;
      return undefined;
    }
  }

  /** One level's pixels, with straight alpha. */
  toRgba(bytes: Uint8Array, level: number): MipLevel | undefined {
    return this.transcode(bytes, [TARGET.rgba, TARGET.rgba], level, 1)?.levels[0];
  }
}
