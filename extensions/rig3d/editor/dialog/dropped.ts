/** By path, with "/" between folders. */
export type Dropped = ReadonlyMap<string, File>;

export const fileTreeOf = (files: FileList): Dropped =>
  new Map(Array.from(files, (file) => [file.name, file]));

async function gather(entry: FileSystemEntry, tree: Map<string, File>): Promise<void> {
  if (entry.isFile) {
    const file = new Promise<File>((got, failed) =>
      (entry as FileSystemFileEntry).file(got, failed),
    );
    return void tree.set(entry.fullPath.slice(1), await file);
  }
  const folder = (entry as FileSystemDirectoryEntry).createReader();
  const next = (): Promise<FileSystemEntry[]> =>
    new Promise((got, failed) => folder.readEntries(got, failed));
  // A folder is listed a hundred entries at a time.
  for (let some = await next(); some.length > 0; some = await next()) {
    for (const inner of some) await gather(inner, tree);
  }
}

/** Must be called during the drop event, after which the browser empties the transfer. */
export async function droppedFileTree(transfer: DataTransfer): Promise<Dropped> {
  const entries = Array.from(transfer.items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.every(({ isFile }) => isFile)) return fileTreeOf(transfer.files);
  const tree = new Map<string, File>();
  for (const entry of entries) await gather(entry, tree);
  return tree;
}
