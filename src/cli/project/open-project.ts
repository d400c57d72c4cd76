import AdmZip from "adm-zip";
import { hasMark } from "../../core/bytes.ts";
import { isRecord } from "../../core/records.ts";
import type { Json } from "../disk/file-json.ts";
import { failure } from "../problems.ts";
import { parseProjectJson } from "./json-text.ts";

/** The longest text that a browser can hold is a little over this. */
const MAX_PROJECT_BYTES = 500_000_000;
/** Lists of one repeated number shrink a few hundred times. Deflate's own limit is 1032. */
const MAX_SHRINKAGE = 700;
const HARMLESS_BYTES = 20_000_000;
/** TurboWarp also opens a project that was zipped with its folder. */
const PROJECT_JSON = /^([^/]*\/)?project\.json$/;

export function checkProjectSize(path: string, size: number, most = MAX_PROJECT_BYTES): void {
  if (size > most) throw failure("project-too-large", { path, megabytes: Math.ceil(size / 1e6) });
}

export interface Project {
  /** project.json, as text and parsed. */
  readonly text: string;
  readonly json: Json;
  /** The stage and the sprites. There is at least one. */
  readonly targets: readonly Json[];
  /** The .sb3 with another project.json, and its other files exactly as they were. */
  withText(text: string): Uint8Array;
}

const isAbsentOr = (test: (value: unknown) => boolean, value: unknown): boolean =>
  value === undefined || value === null || test(value);

const isTarget = (target: unknown): target is Json =>
  isRecord(target) && isAbsentOr(isRecord, target.blocks);

/**
 * A zip gives its number of files twice. The library believes the first, and would drop the rest.
 */
function countsAgree(zip: Buffer): boolean {
  const end = zip.lastIndexOf("PK\x05\x06");
  return zip.readUInt16LE(end + 8) === zip.readUInt16LE(end + 10);
}

/** `path` is for messages. */
export function openProject(bytes: Uint8Array, path: string): Project {
  const orDamaged = <Result>(read: () => Result): Result => {
    try {
      return read();
    } catch {
      throw failure("project-damaged", { path });
    }
  };
  if (hasMark(bytes, "ScratchV0")) throw failure("project-too-old", { path });
  if (!hasMark(bytes, "PK")) throw failure("not-a-project", { path });
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // Unlike fflate, adm-zip checks checksums, and copies the other files without unpacking them.
  const zip = orDamaged(() => new AdmZip(buffer, { noSort: true, readEntries: true }));
  if (!orDamaged(() => countsAgree(buffer))) throw failure("project-damaged", { path });
  const [entry, second] = zip.getEntries().filter(({ entryName }) => PROJECT_JSON.test(entryName));
  if (!entry || second) throw failure("not-a-project", { path });
  const { size, compressedSize } = entry.header;
  checkProjectSize(path, size);
  checkProjectSize(path, size, HARMLESS_BYTES + compressedSize * MAX_SHRINKAGE);

  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  const text = orDamaged(() => decoder.decode(entry.getData()));
  const json = orDamaged(() => parseProjectJson(text));
  if (isRecord(json) && "objName" in json) throw failure("project-too-old", { path });
  if (!isRecord(json) || !Array.isArray(json.targets)) throw failure("not-a-project", { path });
  const targets: unknown[] = json.targets;
  const isSound =
    isAbsentOr(Array.isArray, json.extensions) &&
    isAbsentOr(isRecord, json.extensionURLs) &&
    isAbsentOr(isRecord, json.extensionStorage);
  if (!isSound || targets.length === 0 || !targets.every(isTarget))
    throw failure("project-damaged", { path });
  return {
    text,
    json,
    targets,
    withText(changed) {
      entry.setData(Buffer.from(changed));
      return orDamaged(() => zip.toBuffer());
    },
  };
}
