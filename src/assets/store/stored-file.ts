import { decodeBase64, encodeBase64 } from "../../core/base64.ts";
import { joinBytes } from "../../core/bytes.ts";
import { checkLimit } from "../../formats/limits.ts";
import { failure } from "../problems.ts";

export interface SideFile {
  readonly name: string;
  /** The file's own bytes in base64: whole, or in parts that are each encoded by themselves. */
  readonly data: string | readonly string[];
}

export interface StoredFile extends SideFile {
  /** The files that this one names, by their paths from its folder. */
  readonly sideFiles?: readonly SideFile[];
  /** Marks a patch that the dialog wrote, of which there may be no other copy. */
  readonly edited?: boolean;
  /** What the file is, where its name and its first bytes do not tell. */
  readonly kind?: string;
}

export const fileOf = (name: string, bytes: Uint8Array): SideFile & { data: string } => ({
  name,
  data: encodeBase64(bytes),
});

export const partsOf = ({ data }: SideFile): readonly string[] =>
  typeof data === "string" ? [data] : data;

export const withSideFiles = (file: StoredFile): SideFile[] => [file, ...(file.sideFiles ?? [])];

/** The number of bytes that base64 stands for. */
export function decodedSize(part: string): number {
  const padding = part.endsWith("==") ? 2 : Number(part.endsWith("="));
  return Math.floor((part.length - padding) * 0.75);
}

export const totalSize = (parts: readonly string[]): number =>
  parts.reduce((sum, part) => sum + decodedSize(part), 0);

/** In bytes, with its side files, and with all that it shares. */
export const sizeOf = (file: StoredFile): number => totalSize(withSideFiles(file).flatMap(partsOf));

export function bytesOf(file: SideFile, decode = decodeBase64): Uint8Array {
  const parts = partsOf(file);
  // A small store can name one large part many times.
  if (parts.length > 1) checkLimit("bytes", totalSize(parts));
  const decoded = parts.map((part) => {
    const bytes = decode(part);
    if (!bytes) throw failure("stored-file-damaged", { name: file.name });
    return bytes;
  });
  return decoded.length === 1 ? decoded[0] : joinBytes(decoded);
}

/** The file's bytes as one base64 text. */
export const base64Of = (file: SideFile): string =>
  typeof file.data === "string" ? file.data : encodeBase64(bytesOf(file));

/** Changes the data of a file and its side files. What stays the same remains the same object. */
export function mapData(
  file: StoredFile,
  change: (each: SideFile) => SideFile["data"],
): StoredFile {
  const [own, ...sideFiles] = withSideFiles(file).map((each) => {
    const data = change(each);
    return data === each.data ? each : { ...each, data };
  });
  const isSame = sideFiles.every((each, at) => each === file.sideFiles![at]);
  return isSame ? own : { ...own, sideFiles };
}
