import type { Arguments, CastArguments, NameArgument, SavedArguments } from "./block.ts";
import { type Caster, casterFor, toText } from "./cast.ts";

interface PlainInput {
  readonly id: string;
  readonly cast: Caster;
}

interface NameInput<Context> {
  readonly id: string;
  readonly of: string | undefined;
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
  private readonly values: Record<string, unknown>;

  constructor(
    declared: Arguments,
    private readonly context: Context,
  ) {
    for (const [id, argument] of Object.entries(declared)) {
      if (!("resolve" in argument)) this.plain.push({ id, cast: casterFor(argument) });
      else
        this.names.push({ id, of: argument.of, resolve: argument.resolve } as NameInput<Context>);
    }
    this.names.sort((a, b) => depthOf(declared, a.id) - depthOf(declared, b.id));
    this.values = Object.fromEntries(Object.keys(declared).map((id) => [id, ""]));
  }

  read(saved: SavedArguments, target: VM.Target | undefined): CastArguments<Arguments> {
    const { plain, names, values, context } = this;
    for (let index = 0; index < plain.length; index++) {
      const { id, cast } = plain[index];
      values[id] = cast(saved[id]);
    }
    for (let index = 0; index < names.length; index++) {
      const { id, of, resolve } = names[index];
      const name = toText(saved[id]);
      values[id] =
        of === undefined
          ? resolve(context, name, target, undefined, "")
          : resolve(context, name, target, values[of], toText(saved[of]));
    }
    return values as CastArguments<Arguments>;
  }

  /** Lets go of what the names stood for, which must not outlive its deletion. */
  release(): void {
    const { names, values } = this;
    for (let index = 0; index < names.length; index++) values[names[index].id] = "";
  }
}
