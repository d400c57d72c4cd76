import type { Wording } from "../../core/wording.ts";
import type { FileType } from "../file-type.ts";
import { type ImageSize, jpegSize, pngSize, webpSize } from "./image-sizes.ts";
import { KTX2_MARK, KTX2_MIME_TYPE, readKtx2Header } from "./ktx2-header.ts";

export interface ImageType extends FileType {
  /** As messages spell it. */
  readonly name: string;
  /** What a file starts with, one character for each byte. */
  readonly mark: string;
  /** Undefined if the header is damaged. */
  readSize(bytes: Uint8Array): ImageSize | undefined;
}

/** Every type of image that is read. */
export const IMAGE_TYPES: readonly ImageType[] = [
  { name: "PNG", endings: [".png"], mimeType: "image/png", mark: "\x89PNG", readSize: pngSize },
  {
    name: "JPEG",
    endings: [".jpg", ".jpeg"],
    mimeType: "image/jpeg",
    mark: "\xff\xd8\xff",
    readSize: jpegSize,
  },
  { name: "WebP", endings: [".webp"], mimeType: "image/webp", mark: "RIFF", readSize: webpSize },
  {
    name: "KTX2",
    endings: [".ktx2"],
    mimeType: KTX2_MIME_TYPE,
    mark: KTX2_MARK,
    readSize: readKtx2Header,
  },
];

const NAMES = IMAGE_TYPES.map(({ name }) => name);
const [OTHERS, [LAST]] = [NAMES.slice(0, -1), NAMES.slice(-1)];

/** Their names as a choice, for messages: "PNG, JPEG, WebP or KTX2". */
export const ANY_IMAGE_TYPE: Wording = {
  en: `${OTHERS.join(", ")} or ${LAST}`,
  zh: `${OTHERS.join("、")} 或 ${LAST}`,
};
