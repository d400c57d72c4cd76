// Files on their way in from the user's computer, and out to it.
import { Zip, ZipPassThrough } from "fflate";
import type { FileTree } from "../../../../../src/assets/import/import-files.ts";
import { baseName } from "../../../../../src/assets/io/paths.ts";
import {
  bytesOf,
  type StoredFile,
  withoutExtension,
} from "../../../../../src/assets/store/store.ts";
import { fileTreeOf } from "../dropped.ts";

export function pickFiles(picked: (tree: FileTree) => unknown): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => input.files!.length > 0 && picked(fileTreeOf(input.files!));
  input.click();
}

function zipped(file: StoredFile): BlobPart[] {
  const parts: BlobPart[] = [];
  const zip = new Zip((_error, part) => parts.push(part as BlobPart));
  for (const each of [file, ...file.sideFiles!]) {
    // No path may lead out of the folder that the zip is unpacked into.
    const path = each.name.replace(/\\/g, "/");
    const isInside = each !== file && !/^\/|:|(^|\/)\.\.\//.test(path);
    const entry = new ZipPassThrough(isInside ? path : baseName(path));
    zip.add(entry);
    entry.push(bytesOf(each), true);
  }
  zip.end();
  return parts;
}

/** Gives the user the file as it was added, in a zip if it has side files. */
export async function download(file: StoredFile): Promise<void> {
  const isAlone = !file.sideFiles?.length;
  const parts = isAlone ? [bytesOf(file) as BlobPart] : zipped(file);
  const url = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  const name = isAlone ? file.name : `${withoutExtension(file.name)}.zip`;
  // It rejects if the user declines the editor's prompt, which needs no message.
  await Scratch.download(url, name).catch(() => {});
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
