import type { Arguments, CastArguments, NameArgument, SavedArguments } from "./block.ts";
import { type Caster, casterFor, toText } from "./cast.ts";

interface PlainInput {
  readonly id: string;
  readonly slot: number;
  readonly cast: Caster;
}

interface NameInput<Context> {
  readonly id: string;
  readonly slot: number;
  /** The slot of the argument that this one belongs to, or -1. */
  readonly owner: number;
  readonly resolve: NameArgument<Context, unknown, unknown>["resolve"];
}

/** How many arguments must be read before this one can be. */
function depthOf(declared: Arguments, id: string): number {
  const argument = declared[id];
  if (!argument) throw new Error(`An argument belongs to ${id}, which the block does not have.`);
  return "of" in argument && argument.of ? depthOf(declared, argument.of) + 1 : 0;
}

/**
 * Turns what was saved with a block into the values that its `run` takes, in one reused object.
 *
 * The first bad input is the one that is reported. Numbers, colours and menus are read first, then
 * the names that stand alone, then those that belong to another, each group in declared order.
 */
export class ArgumentReader<Context> {
  private readonly plain: PlainInput[] = [];
  private readonly names: NameInput<Context>[] = [];
  /** Storing by position and reading through getters is faster than storing by id. */
  private readonly values: unknown[];
  private readonly texts: string[];
  /** With a prototype of its own, V8 does not turn it into a dictionary. */
  private readonly args: CastArguments<Arguments> = Object.create({});

  constructor(
    declared: Arguments,
    private readonly context: Context,
  ) {
    const ids = Object.keys(declared);
    const values = (this.values = ids.map((): unknown => ""));
    this.texts = ids.map(() => "");
    ids.forEach((id, slot) => {
      const argument = declared[id];
      Object.defineProperty(this.args, id, { enumerable: true, get: () => values[slot] });
      if ("resolve" in argument) {
        const resolve = argument.resolve as NameInput<Context>["resolve"];
        this.names.push({ id, slot, owner: ids.indexOf(argument.of ?? ""), resolve });
      } else {
        this.plain.push({ id, slot, cast: casterFor(argument) });
      }
    });
    this.names.sort((a, b) => depthOf(declared, a.id) - depthOf(declared, b.id));
  }

  read(saved: SavedArguments, target: VM.Target | undefined): CastArguments<Arguments> {
    const { plain, names, values, texts, context } = this;
    for (let index = 0; index < plain.length; index++) {
      const { id, slot, cast } = plain[index];
      values[slot] = cast(saved[id]);
    }
    for (let index = 0; index < names.length; index++) {
      const { id, slot, owner, resolve } = names[index];
      const name = (texts[slot] = toText(saved[id]));
      values[slot] =
        owner < 0
          ? resolve(context, name, target, undefined, "")
          : resolve(context, name, target, values[owner], texts[owner]);
    }
    return this.args;
  }

  /** Lets go of what the names stood for, which must not outlive its deletion. */
  release(): void {
    const { names, values, texts } = this;
    for (let index = 0; index < names.length; index++) {
      const { slot } = names[index];
      values[slot] = texts[slot] = "";
    }
  }
}
