/** In a `Model`, `name` is unique in its list and never empty. */
export interface Named {
  readonly name: string;
  /** As in the file: possibly empty or repeated. */
  readonly fileName: string;
}

/**
 * Makes names unique and non-empty. The first holder of a name keeps it, and a made-up name
 * never takes one that is in the list. Numbers count from 1, as blocks do.
 */
export function uniqueNames(names: readonly string[], kind: string): string[] {
  const taken = new Set(names);
  const given = new Set<string>();
  const nextSuffix = new Map<string, number>();
  return names.map((name, position) => {
    const stem = name || `${kind}_${position + 1}`;
    let unique = stem;
    if (name ? given.has(name) : taken.has(stem)) {
      let suffix = nextSuffix.get(stem) ?? 2;
      do unique = `${stem}_${suffix++}`;
      while (taken.has(unique));
      nextSuffix.set(stem, suffix);
    }
    taken.add(unique);
    given.add(unique);
    return unique;
  });
}

/** Finds things by name or, failing that, by a whole number that counts from 1. */
export class NameIndex {
  private readonly positions: Map<string, number>;

  constructor(readonly names: readonly string[]) {
    this.positions = new Map(names.map((name, position) => [name, position]));
  }

  /** The position in `names`, or -1. */
  find(name: string): number {
    const named = this.positions.get(name);
    if (named !== undefined) return named;
    const number = /^\s*\d+\s*$/.test(name) ? Number(name) : 0;
    return number <= this.names.length ? number - 1 : -1;
  }
}
