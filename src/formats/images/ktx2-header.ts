import { hasMark, viewOf } from "../../core/bytes.ts";
import type { ImageSize } from "./image-sizes.ts";

export const KTX2_MIME_TYPE = "image/ktx2";
export const KTX2_MARK = "\xabKTX 20\xbb\r\n\x1a\n";

const HEADER_BYTES = 80;
const LEVEL_ENTRY_BYTES = 24;
const BLOCK_BYTES = 16;

/** The data format descriptor's colour models. */
const ETC1S = 163;
const UASTC = 166;

/** The supercompression schemes. */
const NONE = 0;
const BASIS_LZ = 1;
const ZSTANDARD = 2;

export interface Ktx2Header extends ImageSize {
  /** Otherwise it is ETC1S. */
  readonly isUastc: boolean;
  readonly levelCount: number;
}

export const isKtx2 = (bytes: Uint8Array): boolean => hasMark(bytes, KTX2_MARK);

export const levelSize = ({ width, height }: ImageSize, level: number): ImageSize => ({
  width: Math.max(1, width >> level),
  height: Math.max(1, height >> level),
});

/** Undefined unless the file is whole, and is one flat picture in ETC1S or UASTC, as glTF asks. */
export function readKtx2Header(bytes: Uint8Array): Ktx2Header | undefined {
  if (bytes.length < HEADER_BYTES) return;
  const view = viewOf(bytes);
  const uint32 = (at: number): number => view.getUint32(at, true);
  const uint64 = (at: number): number => uint32(at) + uint32(at + 4) * 2 ** 32;
  const [vkFormat, , width, height, depth, layers, faces, levelCount, scheme, descriptor] =
    Array.from({ length: 10 }, (_, field) => uint32(12 + field * 4));
  if (vkFormat !== 0 || depth !== 0 || layers > 1 || faces !== 1) return;

  const colorModel = bytes[descriptor + 12];
  const isUastc = colorModel === UASTC && (scheme === NONE || scheme === ZSTANDARD);
  if (!isUastc && !(colorModel === ETC1S && scheme === BASIS_LZ)) return;
  if (levelCount < 1 || levelCount > 32 - Math.clz32(Math.max(width, height))) return;
  if (HEADER_BYTES + levelCount * LEVEL_ENTRY_BYTES > bytes.length) return;

  const header = { width, height, isUastc, levelCount };
  for (let level = 0; level < levelCount; level++) {
    const at = HEADER_BYTES + level * LEVEL_ENTRY_BYTES;
    if (uint64(at) + uint64(at + 8) > bytes.length) return;
    // The transcoder allocates whatever a level says that it unpacks to.
    const size = levelSize(header, level);
    const blocks = Math.ceil(size.width / 4) * Math.ceil(size.height / 4);
    if (isUastc && uint64(at + 16) !== blocks * BLOCK_BYTES) return;
  }
  return header;
}
