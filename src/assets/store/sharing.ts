// Keeps one copy of what several stored files hold. In memory, they hold the same string, so
// removing or replacing a file needs no bookkeeping.
import { decodeBase64, encodeBase64 } from "../../core/base64.ts";
import { memoize } from "../../core/memoize.ts";
import { type ByteRange, embeddedFiles, mayEmbedFiles } from "./embedded-files.ts";
import {
  bytesOf,
  decodedSize,
  mapData,
  partsOf,
  type SideFile,
  type StoredFile,
  totalSize,
  withSideFiles,
} from "./stored-file.ts";

/** Sharing anything smaller saves too little to be worth a newer format of the store. */
const MIN_SHARED_BYTES = 1024;

const isWorthSharing = (part: string): boolean => decodedSize(part) >= MIN_SHARED_BYTES;

const allParts = (files: readonly StoredFile[]): string[] =>
  files.flatMap(withSideFiles).flatMap(partsOf);

/** Where a file that is still whole could be cut. A damaged one stays as it is. */
const rangesOf = memoize(({ data }: SideFile): ByteRange[] => {
  if (typeof data !== "string" || !isWorthSharing(data)) return [];
  const head = decodeBase64(data.slice(0, 16));
  const bytes = head && mayEmbedFiles(head) && decodeBase64(data);
  return bytes ? embeddedFiles(bytes, MIN_SHARED_BYTES) : [];
});

function cut(file: SideFile): string[] {
  const bytes = bytesOf(file);
  const ends = [...new Set([0, ...rangesOf(file).flat(), bytes.length])];
  return ends.slice(1).map((end, at) => encodeBase64(bytes.subarray(ends[at], end)));
}

/** Finds the repeats among files. Only a file that seems to hold one is cut into parts. */
export class PartPool {
  /** How many files hold a part or an embedded file of each size. */
  private readonly holders = new Map<number, number>();
  private readonly parts = new Map<string, string>();

  note(file: StoredFile): void {
    const { holders } = this;
    for (const each of withSideFiles(file)) {
      const embedded = rangesOf(each).map(([start, end]) => end - start);
      for (const size of new Set([...partsOf(each).map(decodedSize), ...embedded]))
        holders.set(size, (holders.get(size) ?? 0) + 1);
    }
  }

  /** The same file, made of the pool's strings. It must have been noted. */
  share(file: StoredFile): StoredFile {
    return mapData(file, (each) => {
      const repeats = rangesOf(each).some(([start, end]) => this.holders.get(end - start)! > 1);
      return repeats ? cut(each).map((part) => this.intern(part)) : each.data;
    });
  }

  /** Equal files get one string, and one array is encoded only once. */
  readonly encode = memoize((bytes: Uint8Array): string => this.intern(encodeBase64(bytes)));

  private intern(part: string): string {
    if (!this.parts.has(part)) this.parts.set(part, part);
    return this.parts.get(part)!;
  }
}

export function shareRepeats(files: readonly StoredFile[]): StoredFile[] {
  const pool = new PartPool();
  for (const file of files) pool.note(file);
  return files.map((file) => pool.share(file));
}

/** The parts that occur more than once, and are to be saved once. */
export function repeatedParts(files: readonly StoredFile[]): string[] {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  for (const part of allParts(files).filter(isWorthSharing))
    (seen.has(part) ? repeated : seen).add(part);
  return [...repeated];
}

/** The bytes that the files take together. */
export function storedSize(files: readonly StoredFile[]): number {
  const parts = allParts(files);
  const small = parts.filter((part) => !isWorthSharing(part));
  return totalSize(small) + totalSize([...new Set(parts.filter(isWorthSharing))]);
}
