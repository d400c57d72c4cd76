// The files that a project carries. Nothing here changes a store: each function gives a new one.
import { decodeBase64, encodeBase64 } from "../../core/base64.ts";
import { isRecord } from "../../core/records.ts";
import { endingOf, findByEnding } from "../../formats/file-type.ts";
import { IMAGE_TYPES } from "../../formats/images/image-types.ts";
import { MODEL_FORMATS } from "../../formats/model-formats.ts";
import { PATCH_SUFFIX } from "../io/paths.ts";
import { failure } from "../problems.ts";

/** The store's key in a project's `extensionStorage`. */
export const STORE_KEY = "rig3d";
const STORE_VERSION = 1;
/** A project is saved as one JSON string, and browsers cannot make one much longer than this. */
export const MAX_STORED_BYTES = 300_000_000;

export interface SideFile {
  readonly name: string;
  /** The file's own bytes, in base64. */
  readonly data: string;
}

export interface StoredFile extends SideFile {
  /** Files that only this one uses, named by their paths from its folder. */
  readonly sideFiles?: readonly SideFile[];
  /** Marks a patch that the dialog wrote, of which there may be no other copy. */
  readonly edited?: boolean;
}

/** Names are values, never keys, so that any text can be one. */
export interface Store {
  readonly version: typeof STORE_VERSION;
  readonly files: readonly StoredFile[];
}

export type FileKind = "model" | "patch" | "image";

const isFileList = (list: unknown): list is StoredFile[] =>
  Array.isArray(list) &&
  list.every((file) => typeof file?.name === "string" && typeof file.data === "string") &&
  new Set(list.map((file) => file.name)).size === list.length;

/** Checks what a project has under `STORE_KEY`. If this throws, leave that value as it is. */
export function readStore(json: unknown): Store {
  if (json === undefined || json === null) return { version: STORE_VERSION, files: [] };
  if (!isRecord(json)) throw failure("store-malformed");
  const { version, files } = json;
  if (typeof version === "number" && version > STORE_VERSION)
    throw failure("store-too-new", { version });
  const whole =
    version === STORE_VERSION &&
    isFileList(files) &&
    files.every(({ sideFiles = [] }) => isFileList(sideFiles));
  if (!whole) throw failure("store-malformed");
  return json as unknown as Store;
}

export const fileOf = (name: string, bytes: Uint8Array): SideFile => ({
  name,
  data: encodeBase64(bytes),
});

export function bytesOf({ name, data }: SideFile): Uint8Array {
  const bytes = decodeBase64(data);
  if (!bytes) throw failure("stored-file-damaged", { name });
  return bytes;
}

function ownSize({ data }: SideFile): number {
  const padding = data.endsWith("==") ? 2 : Number(data.endsWith("="));
  return Math.floor((data.length - padding) * 0.75);
}

/** In bytes, with its side files. */
export const sizeOf = (file: StoredFile): number =>
  [file, ...(file.sideFiles ?? [])].reduce((sum, each) => sum + ownSize(each), 0);

/** How each type of image begins in base64: the digits that its mark alone decides. */
const IMAGE_STARTS = IMAGE_TYPES.map(({ mark }) =>
  btoa(mark).slice(0, Math.floor((mark.length * 4) / 3)),
);

export function kindOf({ name, data }: SideFile): FileKind {
  if (name.endsWith(PATCH_SUFFIX)) return "patch";
  return IMAGE_STARTS.some((start) => data.startsWith(start)) ? "image" : "model";
}

export const filesOfKind = (store: Store, kind: FileKind): StoredFile[] =>
  store.files.filter((file) => kindOf(file) === kind);

export const fileNamed = (store: Store, name: string): StoredFile | undefined =>
  store.files.find((file) => file.name === name);

const STORED_TYPES = [...MODEL_FORMATS, ...IMAGE_TYPES];

/** Only a model's or an image's ending is removed, and never the whole name. */
export const withoutExtension = (name: string): string =>
  (findByEnding(STORED_TYPES, name) && name.slice(0, -endingOf(name).length)) || name;

/** A name as people compare it. macOS spells accents with two characters where others use one. */
export const looseName = (name: string): string => name.trim().normalize().toLowerCase();

/** Longer text is a file's content, which is too costly to compare loosely. */
export const MAX_NAME_LENGTH = 500;

/** The file that a user means. Failing an exact name, case and the extension do not matter. */
export function findFile(store: Store, name: string, kind: FileKind): StoredFile | undefined {
  const exact = fileNamed(store, name);
  if (exact || name.length > MAX_NAME_LENGTH) return exact;
  const wanted = looseName(name);
  const files = filesOfKind(store, kind);
  return (
    files.find((file) => looseName(file.name) === wanted) ??
    files.find((file) => withoutExtension(looseName(file.name)) === withoutExtension(wanted))
  );
}

/** Says which names would have worked. */
export function noStoredFile(store: Store, name: string, kind: FileKind): Error {
  const names = filesOfKind(store, kind).map((file) => file.name);
  return names.length > 0
    ? failure("no-stored-file", { name, names })
    : failure("nothing-stored", { name });
}

/**
 * TurboWarp drops backspaces from a project, and its blocks are XML, which forbids control
 * characters.
 */
export const plainName = (name: string): string => name.replace(/[\p{Cc}\ufffe\uffff]/gu, "");

/** Adds files, or replaces those of the same names. A replaced model keeps its patch. */
export function putFiles(store: Store, added: readonly StoredFile[]): Store {
  const byName = new Map(store.files.map((file) => [file.name, file]));
  for (const file of added) {
    const name = plainName(file.name);
    byName.set(name, { ...file, name });
  }
  const files = [...byName.values()];
  if (files.reduce((sum, file) => sum + sizeOf(file), 0) > MAX_STORED_BYTES)
    throw failure("store-full", { limit: MAX_STORED_BYTES / 1e6 });
  return { ...store, files };
}

/** Removes a file, with its side files and its patch. */
export const removeFile = (store: Store, name: string): Store => ({
  ...store,
  files: store.files.filter((file) => file.name !== name && file.name !== name + PATCH_SUFFIX),
});

/** Renames a file and its patch. */
export function renameFile(store: Store, from: string, wanted: string): Store {
  const to = plainName(wanted);
  if (to === from) return store;
  if (to.trim() === "" || to.endsWith(PATCH_SUFFIX))
    throw failure("stored-name-unusable", { name: to });
  const taken = fileNamed(store, to) ?? fileNamed(store, to + PATCH_SUFFIX);
  if (taken) throw failure("stored-name-taken", { name: taken.name });
  const names = new Map([
    [from, to],
    [from + PATCH_SUFFIX, to + PATCH_SUFFIX],
  ]);
  const files = store.files.map((file) => ({ ...file, name: names.get(file.name) ?? file.name }));
  return { ...store, files };
}
