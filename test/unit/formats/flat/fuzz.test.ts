// RIG3D_FUZZ_CASES sets how many damaged files are tried. A case's number is its seed.
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { Failure } from "../../../../src/core/problem.ts";
import { readFlat } from "../../../../src/formats/flat/read-flat.ts";
import type { Model } from "../../../../src/model/model.ts";
import { flatArm, type FlatJson } from "../../../support/flat-builder.ts";
import { posedCorners } from "./posed-corners.ts";

const CASES = Number(process.env.RIG3D_FUZZ_CASES ?? 1500);
const SOURCES = [
  JSON.stringify(flatArm()),
  readFileSync(new URL("../../../fixtures/release-1/flat.json", import.meta.url), "utf8"),
];
const NUMBERS = [0, -1, 1, 2, 3, 0.5, -0.5, 1e-30, 1e-320, 65536, 2 ** 32, 1e15, -1e15, 1e308];
const OTHERS = ["null", "true", '""', '"__proto__"', '"STEP"', "[]", "{}", "[[]]", "[{}]", "1e999"];

/** Gives whole numbers below a limit. */
function seeded(seed: number): (limit: number) => number {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (limit) => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x6d2b79f5;
    return Math.floor(((state >>> 0) / 2 ** 32) * limit);
  };
}

function mutate(json: FlatJson, below: (limit: number) => number): void {
  const pick = <Item>(items: Item[]): Item => items[below(items.length)];
  const isContainer = (value: unknown) => Object(value) === value && Object.keys(value!).length > 0;
  let holder = json;
  let key = pick(Object.keys(holder));
  while (isContainer(holder[key]) && below(8) > 0) {
    holder = holder[key];
    key = pick(Object.keys(holder));
  }
  const list = Array.isArray(holder) ? holder : undefined;
  pick([
    () => (holder[key] = pick(NUMBERS)),
    () => (holder[key] = pick(NUMBERS)),
    () => (holder[key] = JSON.parse(pick(OTHERS))),
    () => (holder[key] = structuredClone(holder[pick(Object.keys(holder))])),
    () => (list ? list.splice(Number(key), 1) : delete holder[key]),
    () => list?.push(structuredClone(holder[key])),
    () => list?.reverse(),
    () => list?.fill(pick(NUMBERS), Number(key)),
    () => list?.splice(Number(key)),
  ])();
}

/** What the rest of the engine takes for granted. */
function checkModel(model: Model): void {
  const check = (holds: boolean, what: string) => holds || expect.fail(what);
  const finite = (values?: Float32Array) => !values || values.every(Number.isFinite);
  check(finite(model.rest) && finite(model.skins[0]?.inverseBinds), "rest pose");
  check(
    model.nodes.parents.every((parent, node) => parent < node),
    "node order",
  );
  for (const { indices, positions, normals, joints, weights, material } of model.meshes.flatMap(
    (mesh) => mesh.primitives,
  )) {
    check([positions, normals, weights].every(finite), "vertices");
    check(
      indices.every((index) => index * 3 < positions.length),
      "indices",
    );
    check(!joints || joints.every((joint) => joint < model.skins[0].joints.length), "joints");
    check(material < model.materials.length, "material");
  }
  for (const { times, values, node } of model.clips.flatMap((clip) => clip.channels)) {
    check(times.length > 0 && values.length % times.length === 0, "key count");
    check(finite(times) && finite(values) && node < model.nodes.count, "keys");
  }
  posedCorners(model, model.clips[0]?.name, 0.1);
}

it(
  "reads a damaged file into a sound model, or refuses it",
  { timeout: 60_000 + CASES * 20 },
  () => {
    let accepted = 0;
    for (let seed = 0; seed < CASES; seed++) {
      const below = seeded(seed);
      const json = JSON.parse(SOURCES[seed % SOURCES.length]);
      for (let count = 1 + below(3); count > 0; count--) mutate(json, below);
      try {
        checkModel(readFlat(json));
        accepted++;
      } catch (error) {
        if (!(error instanceof Failure)) throw new Error(`Case ${seed}`, { cause: error });
      }
    }
    expect(accepted).toBeGreaterThan(CASES / 10);
    expect(accepted).toBeLessThan(CASES * 0.9);
  },
);
