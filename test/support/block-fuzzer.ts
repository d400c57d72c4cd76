// Random runs of any palette's blocks, with good and bad arguments mixed. It needs nothing of Node,
// so it also runs in a page. RIG3D_FUZZ_CASES and RIG3D_FUZZ_SEED choose a longer or another run.
import { type Argument, blocksOf, type Palette } from "../../extensions/shared/block.ts";

type Arguments = Record<string, unknown>;

export interface FuzzOptions {
  /** Calls a block's function. */
  run(opcode: string, args: Arguments): unknown;
  /** Brings the extension to the state that each case starts from. `pick` is seeded. */
  setUp?(pick: <Item>(items: readonly Item[]) => Item): unknown;
  /** Values that get a block past its checks, by argument id. */
  valid?: Record<string, readonly unknown[]>;
  /** The items of the lists that blocks may have filled. */
  lists?(): readonly unknown[];
  skip?: readonly string[];
  cases?: number;
  seed?: number;
}

export interface FuzzReport {
  cases: number;
  calls: number;
  /** Reporters that only ever gave one value: the run did not get deep into those. */
  constant: string[];
  /** Each with the calls that led to it. */
  faults: string[];
}

const CALLS_IN_A_CASE = 12;
const MAX_FAULTS = 5;
const HANG_MILLISECONDS = 30_000;

const NUMBERS = [
  0,
  -0,
  1,
  -1,
  0.5,
  2.5,
  -1e-9,
  1e-320,
  90,
  1e9,
  1e38,
  -1e308,
  NaN,
  Infinity,
  -Infinity,
];
const TEXTS = [
  "",
  " ",
  "0",
  "1",
  "NaN",
  "Infinity",
  "1e999",
  "0x10",
  "abc",
  "骨骼",
  "\ud800",
  "__proto__",
  "constructor",
  "{x}",
  "'",
];
const JSON_TEXTS = ["[]", "{}", "null", "[null]", "[[1]]", '{"length":16}', "[1,2,3", "data:,"];
const arrays = (item: string) => [10, 16].map((length) => `[${Array(length).fill(item)}]`);
const BAD = [
  ...NUMBERS,
  ...TEXTS,
  ...JSON_TEXTS,
  ...["0", "1", "3e38", "1e999", "1e-40", "null", '"2"', '"x"'].flatMap(arrays),
  true,
  false,
  undefined,
];

function seededRandom(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

function declaredValues(argument: Argument): readonly unknown[] {
  if (argument.kind === "number") return [argument.default, 0, 1, 2, 0.3, -45];
  if (argument.kind !== "menu") return [argument.default];
  const { items } = argument.menu;
  return typeof items === "function" ? [""] : items.map(({ value }) => value);
}

const isPlain = (value: unknown) =>
  typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);

async function settled(result: unknown): Promise<unknown> {
  if (!(result instanceof Promise)) return result;
  let timer;
  const hang = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error("The block never ended.")), HANG_MILLISECONDS);
  });
  try {
    return await Promise.race([result, hang]);
  } finally {
    clearTimeout(timer);
  }
}

export async function fuzzBlocks<Context>(
  palette: Palette<Context>,
  options: FuzzOptions,
): Promise<FuzzReport> {
  const env = globalThis.process?.env ?? {};
  const cases = Number(env.RIG3D_FUZZ_CASES ?? options.cases ?? 300);
  const seed = Number(env.RIG3D_FUZZ_SEED ?? options.seed ?? 1);
  const blocks = blocksOf(palette).filter(
    ({ opcode, run }) => run && !options.skip?.includes(opcode),
  );
  const random = seededRandom(seed);
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)];
  const answers = new Map<string, Set<unknown>>();
  const report: FuzzReport = { cases: 0, calls: 0, constant: [], faults: [] };

  /** Cuts a text short, or swaps one of its numbers. */
  function damaged(text: string): string {
    const at = Math.floor(random() * text.length);
    if (random() < 0.2) return text.slice(0, at);
    return text.slice(0, at) + text.slice(at).replace(/-?\d[\d.]*/, () => String(pick(NUMBERS)));
  }

  function valueFor(id: string, argument: Argument, reported: unknown[]): unknown {
    const chance = random();
    if (chance < 0.12) return pick(BAD);
    if (chance < 0.17 && reported.length > 0) return pick(reported);
    const known = options.valid?.[id];
    const value = pick(known && random() < 0.85 ? known : declaredValues(argument));
    if (typeof value === "string") return chance < 0.3 ? damaged(value) : value;
    // The interpreter passes numbers as text.
    return chance < 0.4 ? String(value) : value;
  }

  async function runCase(history: [string, Arguments][]): Promise<void> {
    await settled(options.setUp?.(pick));
    const reported: unknown[] = [];
    // A model outlives its case, and with it a bad text that became its name.
    const given = new Set<unknown>(BAD);
    for (let call = 0; call < CALLS_IN_A_CASE; call++) {
      const { opcode, type, args, formerArgs } = pick(blocks);
      const declared = Object.entries({ ...args, ...(random() < 0.4 && formerArgs) });
      const present = declared.filter(() => random() > 0.05);
      const values = Object.fromEntries(
        present.map(([id, argument]) => [id, valueFor(id, argument, reported)]),
      );
      Object.values(values).forEach((value) => given.add(value));
      history.push([opcode, values]);
      report.calls++;
      const began = Date.now();
      const result = await settled(options.run(opcode, values));
      if (Date.now() - began > HANG_MILLISECONDS) throw new Error("The block took too long.");
      if (type === "command") {
        if (result !== undefined) throw new Error(`A command reported ${result}.`);
        if (options.lists?.().some((item) => !isPlain(item))) throw new Error("A list has a hole.");
        continue;
      }
      if (!isPlain(result)) throw new Error(`It reported ${result}.`);
      // A block may hand back the text that it was given, such as an id, alone or among names.
      const withoutNames = String(result).replace(/"(\\.|[^"\\])*"/g, '""');
      if (!given.has(result) && /^\[(.*,)?(null|NaN|-?Infinity)[,\]]/.test(withoutNames)) {
        throw new Error(`A stream has a hole: ${result}`);
      }
      reported.push(result);
      const seen = answers.get(opcode) ?? new Set();
      if (seen.size < 2) answers.set(opcode, seen.add(result));
    }
  }

  // Blocks log what they expect as warnings, and anything else as an error.
  const { warn, error } = console;
  const unexpected: unknown[] = [];
  Object.assign(console, { warn() {}, error: (...parts: unknown[]) => unexpected.push(...parts) });
  try {
    for (; report.cases < cases && report.faults.length < MAX_FAULTS; report.cases++) {
      const history: [string, Arguments][] = [];
      await runCase(history).catch((fault) => unexpected.push(fault));
      if (unexpected.length === 0) continue;
      const shown = (_: string, value: unknown) =>
        typeof value === "object" ? value : `${typeof value} ${String(value).slice(0, 200)}`;
      const what = unexpected.splice(0).join(" ");
      report.faults.push(
        `seed ${seed}, case ${report.cases}: ${what} ${JSON.stringify(history, shown)}`,
      );
    }
  } finally {
    Object.assign(console, { warn, error });
  }
  report.constant = [...answers].filter(([, seen]) => seen.size < 2).map(([opcode]) => opcode);
  return report;
}
