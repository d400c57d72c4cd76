import { unzipSync, zipSync } from "fflate";
import { decodeZipName } from "../../assets/import/unzip.ts";
import { hasMark } from "../../core/bytes.ts";
import { Failure } from "../../core/problem.ts";
import { isRecord } from "../../core/records.ts";
import type { Json } from "../disk/file-json.ts";
import { failure } from "../problems.ts";
import { parseProjectJson } from "./json-text.ts";

/** The longest text that a browser can hold is a little over this. */
const MAX_PROJECT_BYTES = 500_000_000;
/** Lists of one repeated number shrink a few hundred times. Deflate's own limit is 1032. */
const MAX_SHRINKAGE = 700;
const HARMLESS_BYTES = 20_000_000;
/** project.json with the costumes and sounds. */
const MAX_UNPACKED_BYTES = 2 * MAX_PROJECT_BYTES;
/** An entry counts as at least this many bytes, so that there cannot be millions of empty ones. */
const MIN_ENTRY_BYTES = 1000;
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

/** Adds up the sizes that the zip declares before it unpacks each file. fflate never exceeds them. */
function unzipProject(bytes: Uint8Array, path: string): Record<string, Uint8Array> {
  const most = Math.min(MAX_UNPACKED_BYTES, HARMLESS_BYTES + bytes.length * MAX_SHRINKAGE);
  let total = 0;
  return unzipSync(bytes, {
    filenameDecoder: decodeZipName,
    filter({ name, size, originalSize }) {
      if (PROJECT_JSON.test(name)) checkProjectSize(path, originalSize);
      checkProjectSize(path, (total += Math.max(size, originalSize, MIN_ENTRY_BYTES)), most);
      return true;
    },
  });
}

/** `path` is for messages. */
export function openProject(bytes: Uint8Array, path: string): Project {
  const orDamaged = <Result>(read: () => Result): Result => {
    try {
      return read();
    } catch (error) {
      throw error instanceof Failure ? error : failure("project-damaged", { path });
    }
  };
  if (hasMark(bytes, "ScratchV0")) throw failure("project-too-old", { path });
  if (!hasMark(bytes, "PK")) throw failure("not-a-project", { path });
  const files = orDamaged(() => unzipProject(bytes, path));
  const names = Object.keys(files);
  // The zip starts with a file, so a list of none is wrong.
  if (names.length === 0 && hasMark(bytes, "PK\x03")) throw failure("project-damaged", { path });
  const [name, second] = names.filter((each) => PROJECT_JSON.test(each));
  if (!name || second) throw failure("not-a-project", { path });

  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  const text = orDamaged(() => decoder.decode(files[name]));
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
    withText: (changed) => zipSync({ ...files, [name]: Buffer.from(changed) }),
  };
}
