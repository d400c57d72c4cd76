/** The last dot of a path and what follows it, in lower case. Empty if there is none. */
export const endingOf = (path: string): string => /\.[^./]*$/.exec(path)?.[0].toLowerCase() ?? "";

/** How files of one kind are named and served. */
export interface FileType {
  /** In lower case, with the dot. The first is the usual one. */
  readonly endings: readonly string[];
  readonly mimeType: string;
}

export function findByEnding<Type extends Pick<FileType, "endings">>(
  types: readonly Type[],
  path: string,
): Type | undefined {
  const ending = endingOf(path);
  return types.find(({ endings }) => endings.includes(ending));
}
