import type { Ktx2Header } from "../formats/images/ktx2-header.ts";
import { TARGET, type Target } from "../formats/images/ktx2-transcoder.ts";

/** A family of texture formats that KTX2 can be transcoded to. */
export interface TextureFormat {
  /** The WebGL extensions that it needs. */
  readonly extensions: readonly string[];
  readonly targets: readonly [opaque: Target, withAlpha: Target];
  /** WebGL takes it only in sizes that are multiples of 4. */
  readonly wholeBlocks?: boolean;
}

const BC7: TextureFormat = {
  extensions: ["EXT_texture_compression_bptc"],
  targets: [TARGET.bc7, TARGET.bc7],
  wholeBlocks: true,
};
const S3TC: TextureFormat = {
  extensions: ["WEBGL_compressed_texture_s3tc", "WEBGL_compressed_texture_s3tc_srgb"],
  targets: [TARGET.bc1, TARGET.bc3],
  wholeBlocks: true,
};
const ASTC: TextureFormat = {
  extensions: ["WEBGL_compressed_texture_astc"],
  targets: [TARGET.astc, TARGET.astc],
};
const ETC: TextureFormat = {
  extensions: ["WEBGL_compressed_texture_etc"],
  targets: [TARGET.etc1, TARGET.etc2],
};
const RGBA: TextureFormat = { extensions: [], targets: [TARGET.rgba, TARGET.rgba] };

/**
 * The best comes first. UASTC is a subset of ASTC and ETC1S of ETC, but BC7 leads, because desktop
 * drivers on Linux offer those two only by unpacking them.
 */
const FOR_UASTC = [BC7, ASTC, ETC, S3TC, RGBA];
const FOR_ETC1S = [BC7, ETC, S3TC, ASTC, RGBA];

/** WebGL's internal format for each target. An ETC1 block is also an ETC2 block. */
export const INTERNAL_FORMATS: Record<Target, { readonly linear: number; readonly srgb: number }> =
  {
    [TARGET.etc1]: { linear: 0x9274, srgb: 0x9275 },
    [TARGET.etc2]: { linear: 0x9278, srgb: 0x9279 },
    [TARGET.bc1]: { linear: 0x83f0, srgb: 0x8c4c },
    [TARGET.bc3]: { linear: 0x83f3, srgb: 0x8c4f },
    [TARGET.bc7]: { linear: 0x8e8c, srgb: 0x8e8d },
    [TARGET.astc]: { linear: 0x93b0, srgb: 0x93d0 },
    [TARGET.rgba]: { linear: 0x8058, srgb: 0x8c43 },
  };

/** The best format for a picture, on a GPU that has these extensions. */
export function chooseFormat(
  { width, height, isUastc }: Omit<Ktx2Header, "levelCount">,
  supported: readonly string[],
): TextureFormat {
  return (isUastc ? FOR_UASTC : FOR_ETC1S).find(
    ({ extensions, wholeBlocks }) =>
      extensions.every((name) => supported.includes(name)) &&
      (!wholeBlocks || (width % 4 === 0 && height % 4 === 0)),
  )!;
}
