import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, it } from "vitest";
import { compile } from "../../../src/assets/compile.ts";
import { importFiles } from "../../../src/assets/import/import-files.ts";
import { sourceAsset } from "../../../src/assets/io/source-asset.ts";
import { ModelCache } from "../../../src/assets/model-cache.ts";
import { assetMessages } from "../../../src/assets/problems.ts";
import { append, changeEdits, renameEverywhere } from "../../../src/assets/store/patch-writing.ts";
import {
  fileOf,
  putFiles,
  readStore,
  removeFile,
  savedStore,
  sizeOf,
} from "../../../src/assets/store/store.ts";
import { Failure } from "../../../src/core/problem.ts";
import { flatMessages } from "../../../src/formats/flat/problems.ts";
import { formatMessages } from "../../../src/formats/problems.ts";
import { glbToGltf, unpackGlb } from "../../support/gltf-builder.ts";
import { traitModel } from "../../support/trait-models.ts";
import { asBytes, patchText, largePng, piece, png, storeOf } from "./kit.ts";

const CASES = Number(process.env.RIG3D_FUZZ_CASES ?? 1000);
const TIMEOUT = 60_000 + CASES * 20;
const SEED = 6;
const worded = { ...assetMessages, ...formatMessages, ...flatMessages };

const glb = await traitModel("lateFirstKey");
const [gltf, bin] = [asBytes(glbToGltf(glb, "scene.bin")), unpackGlb(glb).binary];
const original = putFiles(
  storeOf({
    "a.glb": glb,
    "a.glb.patch.json": patchText(
      { op: "borrow", file: "b.gltf", name: "Lent" },
      { op: "texture", image: "c.png" },
    ),
    "b.gltf.patch.json": JSON.stringify({ version: 1, include: ["a.glb.patch.json"] }),
    "c.png": png,
  }),
  [{ ...fileOf("b.gltf", gltf), sideFiles: [fileOf("scene.bin", bin)] }],
);

const picture = largePng(1100);
const sharing = savedStore(
  putFiles(original, [fileOf("b", piece("b", picture)), fileOf("c.png", picture)]),
);

const name = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom("a.glb", "b.gltf", "A", "b") },
  fc.constantFrom("c.png", "scene.bin", "a.glb.patch.json", "__proto__", "", "../a.glb", "\b", "%"),
  fc.string({ unit: "binary", maxLength: 8 }),
);
const mutation = fc.record({
  place: fc.nat().map((value) => value * 7919),
  at: fc.nat(),
  kind: fc.constantFrom("replace", "delete", "copy", "cut", "letter", "letter", "letter"),
  value: fc.oneof(name, fc.jsonValue({ maxDepth: 2 })),
});
type Mutation = typeof mutation extends fc.Arbitrary<infer Value> ? Value : never;

const placesIn = (holder): [Record<string, unknown>, string][] =>
  holder && typeof holder === "object"
    ? Object.keys(holder).flatMap((key) => [[holder, key], ...placesIn(holder[key])])
    : [];

function mutated(mutations: Mutation[]): unknown {
  const root = { store: structuredClone(mutations[0].at % 2 ? sharing : original) };
  for (const { place, at, kind, value } of mutations) {
    const places = placesIn(root);
    if (places.length === 0) break;
    const [holder, key] = places[place % places.length];
    const [other, otherKey] = places[at % places.length];
    const old = holder[key];
    if (kind === "replace") holder[key] = structuredClone(value);
    else if (kind === "delete") delete holder[key];
    else if (kind === "copy") holder[key] = structuredClone(other[otherKey]);
    else if (typeof old === "string") {
      const cut = at % (old.length + 1);
      holder[key] =
        old.slice(0, cut) + (kind === "cut" ? "" : "Az09+/=!"[at % 8] + old.slice(cut + 1));
    }
  }
  return JSON.parse(JSON.stringify(root)).store;
}

/** Anything but a failure that has a sentence is a fault. */
function expectWorded(error: unknown): undefined {
  if (!(error instanceof Failure && error.code in worded)) throw error;
  return undefined;
}

it(
  "no damaged store throws without a sentence, or is changed by being used",
  { timeout: TIMEOUT },
  async () => {
    const cache = new ModelCache(compile, () => {});
    const io = { fetch: () => Promise.reject(new Error("offline")) };
    const load = async (source: string, json: unknown) =>
      cache.acquire(await sourceAsset(source, json, io));
    await load("a.glb", original);
    const outcomes = { loaded: 0, refused: 0 };
    const check = async (mutations: Mutation[], source: string, other: string) => {
      const json = mutated(mutations);
      const before = JSON.stringify(json);
      const model = await load(source, json).catch(expectWorded);
      outcomes[model ? "loaded" : "refused"]++;
      if (model) {
        expect(model.rest.every(Number.isFinite)).toBe(true);
        cache.release(model);
      }
      const changes = [
        (store) => renameEverywhere(store, source, other),
        (store) => removeFile(store, source),
        (store) => putFiles(store, [fileOf(other, png)]),
        (store) => changeEdits(store, source, append({ op: "hide", clip: other })),
      ];
      for (const change of changes) {
        const changed = await (async () => savedStore(change(readStore(json))))().catch(
          expectWorded,
        );
        if (changed) expect(readStore(changed).files.every((file) => sizeOf(file) >= 0)).toBe(true);
      }
      expect(JSON.stringify(json)).toBe(before);
    };
    const mutations = fc.array(mutation, { minLength: 1, maxLength: 3 });
    await fc.assert(fc.asyncProperty(mutations, name, name, check), { numRuns: CASES, seed: SEED });
    expect(Math.min(outcomes.loaded, outcomes.refused)).toBeGreaterThan(CASES / 20);
  },
);

it("no damaged zip throws without a sentence", { timeout: TIMEOUT }, async () => {
  const zip = zipSync({
    "模型/scene.gltf": gltf,
    "模型/scene.bin": [bin, { level: 0 }],
    "c.png": png,
  });
  const change = fc.tuple(fc.nat(zip.length - 1), fc.nat(255));
  const check = async (changes: [number, number][]) => {
    const bytes = zip.slice();
    for (const [at, value] of changes) bytes[at] = value;
    const result = await importFiles(new Map([["a.zip", new Blob([bytes])]]), () => {}).catch(
      expectWorded,
    );
    for (const { error } of result?.refused ?? []) expectWorded(error);
    if (result) expect(result.groups.length + result.refused.length).toBeGreaterThan(0);
  };
  const changes = fc.array(change, { minLength: 1, maxLength: 4 });
  await fc.assert(fc.asyncProperty(changes, check), { numRuns: CASES / 5, seed: SEED });
});
