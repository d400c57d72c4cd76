import { encodeBase64 } from "../../../src/core/base64.ts";
import type { DecodeCache, DecodeCacheEntry } from "../../../src/formats/model-file.ts";
import { MAX_BYTES, readRecord, writeRecord } from "./cache-database.ts";

const PATIENCE_MS = 500;
/** Long enough for the load to have ended, and its first frames to have been drawn. */
const WRITE_DELAY_MS = 1000;

const ignore = (): undefined => undefined;

/** A decode cache in IndexedDB. Whatever goes wrong with it only means that nothing is found. */
export class IndexedDbDecodeCache implements DecodeCache {
  /** Searches that were given up and still have no answer. No load waits behind them. */
  private readonly overdue = new Set<unknown>();

  /** `version` names the code that makes the results. */
  constructor(private readonly version: string) {}

  async entryFor(inputs: readonly Uint8Array[]): Promise<DecodeCacheEntry | undefined> {
    if (this.overdue.size > 0) return undefined;
    const naming = this.keyOf(inputs);
    const search = naming.then(find).catch(ignore);
    const found = await new Promise<DecodeCacheEntry["found"]>((resolve) => {
      const timer = setTimeout(() => {
        this.overdue.add(search);
        resolve(undefined);
      }, PATIENCE_MS);
      void search.then((result) => {
        clearTimeout(timer);
        this.overdue.delete(search);
        resolve(result);
      });
    });
    const keep: DecodeCacheEntry["keep"] = (result) =>
      void setTimeout(() => naming.then((key) => write(key, result)).catch(ignore), WRITE_DELAY_MS);
    return { found, keep };
  }

  private async keyOf(inputs: readonly Uint8Array[]): Promise<string> {
    return `${this.version} ${await digest(join(inputs))}`;
  }
}

async function find(key: string): Promise<ArrayBuffer[] | undefined> {
  const record = await readRecord(key);
  // Other views of the same bytes have the same digest.
  if (!(record?.bytes instanceof Uint8Array) || record.bytes.byteOffset > 0) return undefined;
  return record.checksum === (await checksumOf(key, record.bytes))
    ? split(record.bytes)
    : undefined;
}

async function write(key: string, result: readonly ArrayBuffer[]): Promise<void> {
  const bytes = join(result.map((buffer) => new Uint8Array(buffer)));
  await writeRecord(key, { bytes, checksum: await checksumOf(key, bytes) });
}

/** With the key in it, so that a sound record in the wrong place is refused too. */
const checksumOf = async (key: string, bytes: BufferSource): Promise<string> =>
  `${key} ${await digest(bytes)}`;

async function digest(bytes: BufferSource): Promise<string> {
  return encodeBase64(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));
}

/** Each part follows its length. */
function join(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const size = parts.reduce((sum, part) => sum + 4 + part.length, 0);
  if (size > MAX_BYTES / 2) throw new RangeError("Too large to keep");
  const bytes = new Uint8Array(size);
  const view = new DataView(bytes.buffer);
  let at = 0;
  for (const part of parts) {
    view.setUint32(at, part.length);
    bytes.set(part, at + 4);
    at += 4 + part.length;
  }
  return bytes;
}

function split({ buffer, length }: Uint8Array<ArrayBuffer>): ArrayBuffer[] {
  const view = new DataView(buffer);
  const parts: ArrayBuffer[] = [];
  for (let at = 0; at < length;) {
    const end = at + 4 + view.getUint32(at);
    parts.push(buffer.slice(at + 4, end));
    at = end;
  }
  return parts;
}
