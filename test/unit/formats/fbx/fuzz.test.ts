// RIG3D_FUZZ_CASES sets how many damaged files of each form are read, and RIG3D_FUZZ_FROM the first.
import { expect, test } from "vitest";
import { Failure } from "../../../../src/core/problem.ts";
import { formatMessages } from "../../../../src/formats/problems.ts";
import { readModel } from "../../../../src/formats/read-model.ts";
import { asciiFbx, binaryFbx, type FbxRecord } from "../../../support/fbx-builder.ts";
import { png } from "../../assets/kit.ts";
import { checkInvariants } from "../invariants.ts";
import { Random } from "../mutations.ts";
import { RICH_MTL, RICH_OBJ, richScene } from "./samples.ts";

const CASES = Number(process.env.RIG3D_FUZZ_CASES ?? 300);
const FIRST = Number(process.env.RIG3D_FUZZ_FROM ?? 0);
const HANG_MILLISECONDS = 20_000;
const NUMBERS = [
  0,
  -1,
  1,
  2,
  3,
  7,
  -8,
  255,
  65_536,
  2 ** 31,
  -(2 ** 31),
  1e15,
  1e38,
  -1e300,
  1e-40,
  0.5,
  NaN,
  Infinity,
];
const WORDS = [
  ...'{}*:,"/\\#;\n',
  "",
  "-",
  "1e999",
  "1.#INF",
  "__proto__",
  "\ud800",
  "\0",
  "9".repeat(400),
];

const recordsIn = (records: FbxRecord[]): FbxRecord[][] => [
  records,
  ...records.flatMap(({ children }) => (children.length > 0 ? recordsIn(children) : [])),
];

const tree = richScene().records();
const places = recordsIn(tree).flatMap((siblings) => siblings.map((own) => ({ siblings, own })));
const values = places.flatMap(({ own }) => own.values);

/** Damage that leaves the file well-formed, so that it reaches what comes after the parser. */
function damagedTree(random: Random, write: (records: FbxRecord[]) => Uint8Array): Uint8Array {
  const saved = new Map<unknown[], unknown[]>();
  for (let count = 1 + random.below(8); count > 0; count--) {
    const { siblings, own } = random.pick(places);
    const at = random.below(Math.max(1, own.values.length));
    const value = own.values[at];
    for (const list of [siblings, own.values, value?.numbers ?? []])
      if (!saved.has(list)) saved.set(list, [...list]);
    const kind = random.below(10);
    if (kind === 0) siblings.splice(random.below(siblings.length), 1);
    else if (kind === 1) siblings.push(own);
    else if (kind === 2) own.values[at] = random.pick(values);
    else if (value?.numbers) {
      const number = random.pick(NUMBERS);
      const fitting = value.type === "l" ? Math.trunc(number % 2 ** 63) || 0 : number;
      value.numbers.splice(random.below(value.numbers.length + 1), random.below(3), fitting);
    } else if (own.name === "P")
      own.values[4 + random.below(own.values.length - 4)] = random.pick(NUMBERS);
    else own.values[at] = random.pick(values.filter((each) => typeof each === typeof value)) ?? 0;
  }
  const bytes = write(tree);
  for (const [list, items] of saved) list.splice(0, list.length, ...items);
  return bytes;
}

function damagedBytes(file: Uint8Array | string, random: Random): Uint8Array {
  const bytes = new Uint8Array(Buffer.from(file));
  for (let count = 1 + random.below(4); count > 0; count--) {
    bytes[random.below(bytes.length)] = random.pick([0, 1, 127, 255, random.below(256)]);
  }
  return random.below(10) === 0 ? bytes.slice(0, 1 + random.below(bytes.length)) : bytes;
}

function damagedText(text: string, random: Random): Uint8Array {
  if (random.below(4) === 0) return damagedBytes(text, random);
  const words = text.split(/([\s,/]+)/);
  for (let count = 1 + random.below(4); count > 0; count--) {
    words[random.below(words.length)] = String(random.pick(random.pick([NUMBERS, WORDS, words])));
  }
  return new Uint8Array(Buffer.from(words.join("")));
}

const binaries = [7400, 7500].map((version) =>
  binaryFbx(richScene().records(), version, version === 7400),
);
const ascii = asciiFbx(richScene().records());
const plain = (text: string) => new Uint8Array(Buffer.from(text));

/** Each gives a model's file, and its MTL library. */
const FORMS: Record<string, (random: Random) => Uint8Array[]> = {
  "binary FBX": (random) => [
    random.below(2)
      ? damagedTree(random, (records) => binaryFbx(records, random.pick([7400, 7700]), false))
      : damagedBytes(random.pick(binaries), random),
  ],
  "ASCII FBX": (random) => [
    random.below(2)
      ? damagedTree(random, (records) => plain(asciiFbx(records)))
      : damagedText(ascii, random),
  ],
  "OBJ and MTL": (random) => [damagedText(RICH_OBJ, random), damagedText(RICH_MTL, random)],
};

test.for(Object.keys(FORMS))(
  "a damaged %s gives a sound model or a worded failure",
  { timeout: 60_000 + CASES * 50 },
  async (form) => {
    const outcomes: Record<string, number> = { loaded: 0 };
    const faults: string[] = [];
    let slowest = 0;
    for (let number = FIRST; number < FIRST + CASES && faults.length < 20; number++) {
      const [bytes, library] = FORMS[form](new Random(number));
      const follow = async (_, name: string) => {
        const content = name === "a.mtl" ? library : /leaf(_n)?\.png$/.test(name) && png;
        return content instanceof Uint8Array ? { name, content, bytes: () => content } : undefined;
      };
      const before = Buffer.from(bytes);
      const start = performance.now();
      try {
        const model = await readModel({ bytes, follow }).finally(() => {
          slowest = Math.max(slowest, performance.now() - start);
        });
        checkInvariants(model, bytes);
        outcomes.loaded++;
      } catch (error) {
        if (error instanceof Failure && error.code in formatMessages) {
          outcomes[error.code] = (outcomes[error.code] ?? 0) + 1;
        } else faults.push(`case ${number}: ${(error as Error).stack?.split("\n", 3).join("")}`);
      }
      if (!before.equals(bytes)) faults.push(`case ${number}: the file was written into`);
    }
    if (process.env.RIG3D_FUZZ_CASES) {
      const memory = Math.round(process.resourceUsage().maxRSS / 1000);
      console.log(form, outcomes, `slowest: ${Math.round(slowest)} ms, memory: ${memory} MB`);
    }
    expect(faults).toEqual([]);
    expect(slowest).toBeLessThan(HANG_MILLISECONDS);
    // Mutations that always or never broke the file would test little.
    expect(outcomes.loaded / CASES).toBeGreaterThan(0.15);
    expect(outcomes.loaded / CASES).toBeLessThan(0.9);
  },
);
