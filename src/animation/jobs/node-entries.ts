// Short lists that are walked every frame are arrays, because walking a map allocates.

export function entryFor<Entry extends { readonly node: number }>(
  entries: readonly Entry[],
  node: number,
): Entry | undefined {
  for (let index = 0; index < entries.length; index++) {
    if (entries[index].node === node) return entries[index];
  }
}

/** Gives whether anything was removed. */
export function removeWhere<Entry>(entries: Entry[], goes: (entry: Entry) => boolean): boolean {
  const { length } = entries;
  for (let index = length - 1; index >= 0; index--) {
    if (goes(entries[index])) entries.splice(index, 1);
  }
  return entries.length < length;
}

/** -1 removes every node's entry. */
export const removeNode = (entries: { readonly node: number }[], node: number): boolean =>
  entries.length > 0 && removeWhere(entries, (entry) => node < 0 || entry.node === node);
