import { decodeBase85 } from "@alttiri/base85";
import { decompress } from "lzma1";

/** Printable ASCII, but for what a string, a script element or a replacement pattern would mind. */
export const BASE85_DIGITS =
  "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!#%*+,-./:;=>?@[]^_{|}~";

/** The bytes of a file that was imported with `?compressed`. */
export const embeddedBytes = (module: { default: string }): Uint8Array<ArrayBuffer> =>
  decompress(decodeBase85(module.default, BASE85_DIGITS)) as Uint8Array<ArrayBuffer>;
