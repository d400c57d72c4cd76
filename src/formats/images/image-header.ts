import { hasMark } from "../../core/bytes.ts";
import { checkLimit } from "../limits.ts";
import type { ImageSize } from "./image-sizes.ts";
import { IMAGE_TYPES } from "./image-types.ts";

export interface ImageHeader extends ImageSize {
  readonly mimeType: string;
}

/** The real type and size of an image. Undefined for anything that is not in `IMAGE_TYPES`. */
export function readImageHeader(bytes: Uint8Array): ImageHeader | undefined {
  const type = IMAGE_TYPES.find(({ mark }) => hasMark(bytes, mark));
  const size = type?.readSize(bytes);
  if (!type || !size || size.width === 0 || size.height === 0) return undefined;
  return { mimeType: type.mimeType, width: size.width, height: size.height };
}

/** The same for an image that is to be a texture: one past the size limit is refused. */
export function readTextureHeader(bytes: Uint8Array): ImageHeader | undefined {
  const header = readImageHeader(bytes);
  if (header) checkLimit("textureSize", Math.max(header.width, header.height));
  return header;
}
