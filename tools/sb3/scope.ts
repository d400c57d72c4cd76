// The names that scripts can use.
import type { Data, Value } from "./source.ts";

export type DataKind = "variable" | "list" | "broadcast";

export interface Datum {
  readonly id: string;
  readonly value: Value | readonly Value[];
}

const FIRST_VALUES = { variable: 0, list: [], broadcast: "" };

/** A sprite's variables and lists, or the stage's, which also holds the broadcasts. */
export class Scope {
  readonly own: Record<DataKind, Map<string, Datum>> = {
    variable: new Map(),
    list: new Map(),
    broadcast: new Map(),
  };

  constructor(
    private readonly owner: string,
    { variables = {}, lists = {} }: Data,
    private readonly stage?: Scope,
  ) {
    for (const [name, value] of Object.entries(variables)) this.add("variable", name, value);
    for (const [name, value] of Object.entries(lists)) this.add("list", name, value);
  }

  find(kind: DataKind, name: string): Datum | undefined {
    return this.own[kind].get(name) ?? this.stage?.find(kind, name);
  }

  /** The id of what has that name, made as a global if nothing has. */
  idOf(kind: DataKind, name: string): string {
    return (this.find(kind, name) ?? (this.stage ?? this).add(kind, name, FIRST_VALUES[kind])).id;
  }

  private add(kind: DataKind, name: string, value: Datum["value"]): Datum {
    const datum = { id: `${this.owner}-${kind}${this.own[kind].size + 1}`, value };
    this.own[kind].set(name, datum);
    return datum;
  }
}
