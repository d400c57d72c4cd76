// Real models that are too large, and too variously licensed, to keep in the repository.
import { existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { SHARED_MODELS } from "../../tools/harness/folders.ts";
import { readModelIndex, type SharedModel } from "./model-index.ts";
import { describeUnless } from "./skips.ts";

/**
 * Tests may skip only where nobody has provided models. With ../shared present or RIG3D_MODELS
 * set, whatever is missing is a mistake, and fails each test file that imports this one.
 */
const provided = Boolean(process.env.RIG3D_MODELS) || existsSync(dirname(SHARED_MODELS));

export const sharedModels: SharedModel[] = provided ? readModelIndex(SHARED_MODELS) : [];

export function sharedModel(name: string): SharedModel {
  const model = sharedModels.find((candidate) => candidate.name === name);
  if (!model) throw new Error(`${SHARED_MODELS} has no model "${name}".`);
  return model;
}

export const readSharedModel = (name: string): Uint8Array =>
  new Uint8Array(readFileSync(sharedModel(name).path));

export const describeWithSharedModels = describeUnless(
  !provided && `there are no models in ${SHARED_MODELS}.`,
);
