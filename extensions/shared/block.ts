import type { Wording } from "../../src/core/wording.ts";

/** An item without a label shows its value. */
export interface MenuItem<Value extends string = string> {
  readonly value: Value;
  readonly label?: Wording;
}

/** What a menu can see when it lists the items that exist now. */
export type ItemLister = (context: never) => readonly string[];

export interface Menu<Value extends string = string> {
  readonly id: string;
  /** True: saved as an input. False: saved as a field. */
  readonly acceptsReporters: boolean;
  readonly items: readonly MenuItem<Value>[] | ItemLister;
  /** Passes an unlisted value to the block, instead of refusing it. */
  readonly open?: boolean;
}

/** A text input that holds the name of something. It is saved like any other text. */
export interface NameArgument<Context, Value, Owner = never> {
  readonly kind: "text";
  readonly default: string;
  /** The id of the argument that this one belongs to, as a clip belongs to an actor. */
  readonly of?: string;
  /**
   * Gives what the name stands for, or throws a `Failure` that says what would have worked.
   * `owner` is the value of the argument `of`, and `ownerText` is what was typed there.
   */
  readonly resolve: (
    context: Context,
    name: string,
    target: VM.Target | undefined,
    owner: Owner,
    ownerText: string,
  ) => Value;
  /** The names that exist now: those of the owner, or everyone's if it is not known. */
  readonly suggestions: (context: Context, ownerText?: string) => readonly string[];
}

export type Argument<Context = never> =
  | NameArgument<Context, unknown>
  | { readonly kind: "text"; readonly default: string }
  | { readonly kind: "number"; readonly default: number; readonly lenient?: boolean }
  | { readonly kind: "color"; readonly default: string }
  | { readonly kind: "menu"; readonly default?: string; readonly menu: Menu };

export const text = (value = ""): { kind: "text"; default: string } => ({
  kind: "text",
  default: value,
});

export const number = (value = 0): { kind: "number"; default: number } => ({
  kind: "number",
  default: value,
});

/**
 * Never refused: as in Scratch's own blocks, what is not a number is 0. It always fits a float32.
 */
export const anyNumber = (value = 0): { kind: "number"; default: number; lenient: true } => ({
  ...number(value),
  lenient: true,
});

/** Arrives as 0xRRGGBB, in sRGB. */
export const color = (value: string): { kind: "color"; default: string } => ({
  kind: "color",
  default: value,
});

export const choice = <Value extends string>(
  menu: Menu<Value>,
  value?: NoInfer<Value>,
): { kind: "menu"; default?: string; menu: Menu<Value> } => ({
  kind: "menu",
  default: value,
  menu,
});

/** A menu of fixed, labelled values that also takes reporters. */
export function menuOf<Value extends string>(
  id: string,
  labels: Record<Value, Wording>,
): Menu<Value> {
  const items = (Object.keys(labels) as Value[]).map((value) => ({ value, label: labels[value] }));
  return { id, acceptsReporters: true, items };
}

type CastValue<Declared> =
  Declared extends NameArgument<never, infer Value>
    ? Value
    : Declared extends { kind: "number" | "color" }
      ? number
      : Declared extends { menu: Menu<infer Value> }
        ? Value
        : string;

export type Arguments<Context = never> = Readonly<Record<string, Argument<Context>>>;
export type CastArguments<Declared> = { readonly [Id in keyof Declared]: CastValue<Declared[Id]> };

/** Exactly what was saved with the block: an older one may have more or less than is declared. */
export type SavedArguments = Readonly<Record<string, unknown>>;

export type Reported = string | number | boolean;

export interface Block<Context, Declared extends Arguments = Arguments> {
  readonly opcode: string;
  /**
   * An `event` is a hat that `startHats` fires. A `hat` is also asked, through `run`, whether to
   * start.
   */
  readonly type: "command" | "reporter" | "boolean" | "event" | "hat";
  /** `[ID]` marks each argument's place. */
  readonly text: Wording;
  /** What the block does, in one sentence that a child can read. Its only markup is backticks. */
  readonly help: Wording;
  readonly args?: Declared;
  /** What only an older form of the block saved. These have no place in `text`, and are not cast. */
  readonly formerArgs?: Arguments;
  readonly hidden?: boolean;
  /** What a reporter gives when it fails. Defaults to "", and to false for a Boolean. */
  readonly miss?: Reported;
  /**
   * Throws a `Failure` for bad input. `args` is reused between calls: take values out of it
   * before the first `await`. Return a promise only if the script must wait.
   */
  run?(
    context: Context,
    args: CastArguments<Declared>,
    target: VM.Target,
    saved: SavedArguments,
    /** A caller outside the VM may give nothing but `target`. */
    util?: Partial<VM.BlockUtility>,
  ): Reported | void | Promise<Reported | void>;
}

const DEFAULT_MISSES = {
  command: undefined,
  event: undefined,
  reporter: "",
  boolean: false,
  hat: false,
};

export const missOf = <Context>({ miss, type }: Block<Context>): Reported | undefined =>
  miss ?? DEFAULT_MISSES[type];

/** The end of a section, which the palette leaves out until it is opened. */
export interface Fold {
  /** The position of the first folded block among the section's blocks. */
  readonly start: number;
  isOpen: boolean;
}

export interface Button<Context> {
  readonly id: string;
  readonly text: Wording;
  /** The button then stands where the fold starts, and `{count}` is the number of its blocks. */
  readonly fold?: Fold;
  press(context: Context): void;
}

/** A group of blocks in the palette. */
export interface Section<Context> {
  readonly label?: Wording;
  /** The default is the palette's colour. */
  readonly color?: string;
  readonly buttons?: readonly Button<Context>[];
  readonly blocks: readonly Block<Context>[];
}

/** Everything about an extension that can be known without running it. */
export interface Palette<Context> {
  readonly id: string;
  readonly name: Wording;
  readonly color: string;
  /** The SVG text of the category's icon. */
  readonly icon?: string;
  readonly sections: readonly Section<Context>[];
}

/** Gives a function that declares blocks, inferring each one's argument types. */
export function blockMaker<Context>(): <Declared extends Arguments<Context>>(
  block: Block<Context, Declared>,
) => Block<Context> {
  return (block) => block as unknown as Block<Context>;
}

export const blocksOf = <Context>(palette: Palette<Context>): Block<Context>[] =>
  palette.sections.flatMap((section) => section.blocks);

export const foldOf = <Context>({ buttons = [] }: Section<Context>): Fold | undefined =>
  buttons.find(({ fold }) => fold)?.fold;

/** Each block with its section's colour, in the palette's order. */
export const blockColorsOf = <Context>(palette: Palette<Context>): Map<Block<Context>, string> =>
  new Map(
    palette.sections.flatMap(({ blocks, color = palette.color }) =>
      blocks.map((block) => [block, color] as const),
    ),
  );

export function menusOf<Context>(palette: Palette<Context>): Menu[] {
  const menus = blocksOf(palette)
    .flatMap((block) => [block.args, block.formerArgs])
    .flatMap((args) => Object.values(args ?? {}))
    .flatMap((argument) => (argument.kind === "menu" ? [argument.menu] : []));
  return [...new Set(menus)];
}
