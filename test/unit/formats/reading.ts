import { expect } from "vitest";
import { Failure, type Problem } from "../../../src/core/problem.ts";
import { describeProblem, translatorFor } from "../../../src/core/wording.ts";
import type { Follow } from "../../../src/formats/asset.ts";
import { formatMessages } from "../../../src/formats/problems.ts";
import { readModel } from "../../../src/formats/read-model.ts";
import type { Model } from "../../../src/model/model.ts";
import { GltfBuilder, type PrimitiveData } from "../../support/gltf-builder.ts";
import { checkInvariants } from "./invariants.ts";

type Input = GltfBuilder | Uint8Array | string;

/** Reads a file, and checks the model's promises, its warnings' words, and that the file is intact. */
export async function read(input: Input, follow?: Follow): Promise<Model> {
  const bytes = input instanceof GltfBuilder ? input.glb() : new Uint8Array(Buffer.from(input));
  const before = Buffer.from(bytes);
  const model = await readModel({ bytes, follow });
  checkInvariants(model, bytes);
  expect(before.equals(bytes)).toBe(true);
  model.warnings.filter(({ code }) => code in formatMessages).forEach(sentenceOf);
  return model;
}

/** The English sentence, after a check that both languages are whole. */
export function sentenceOf(problem: Problem): string {
  const [en, zh] = (["en", "zh"] as const).map((language) =>
    describeProblem(problem, formatMessages, translatorFor(language)),
  );
  expect(en + zh).not.toMatch(/\{\w+\}/);
  expect(zh).toMatch(/\p{Script=Han}/u);
  return en;
}

export async function failureOf(attempt: Promise<unknown>) {
  const error = await attempt.then(
    () => "no failure",
    (reason: unknown) => reason,
  );
  expect(error).toBeInstanceOf(Failure);
  const { code, values } = error as Failure;
  return { code, ...values, sentence: sentenceOf({ code, values }) };
}

/** Each warning's code, with the places that it names. */
export const warningsOf = (model: Model) =>
  Object.fromEntries(
    model.warnings
      .filter(({ code }) => code !== "names-made-unique")
      .map(({ code, values }) => [code, values.names]),
  );

export const rounded = (numbers: ArrayLike<number> | undefined, digits = 5) =>
  numbers && Array.from(numbers, (number) => Number(number.toFixed(digits)) + 0);

export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

/** Reads a file whose one node has the shape that `make` returns. */
export async function readShape(make: (file: GltfBuilder) => PrimitiveData) {
  const file = new GltfBuilder();
  file.node({ name: "Body", mesh: file.mesh(make(file), { name: "Body" }) });
  const model = await read(file);
  return { ...model.meshes[0].primitives[0], model, warnings: warningsOf(model) };
}
