// Real models that are too large, and too variously licensed, to keep in the repository.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SHARED_MODELS } from "../../tools/harness/folders.ts";
import { describeUnless } from "./skips.ts";

export interface SharedModel {
  name: string;
  /** The main file's name, and its full path. */
  main: string;
  path: string;
  /** nodes, skins, joints, primitives, vertices, triangles, clips, morphTargets, images and more. */
  counts: Record<string, number>;
  interpolations: string[];
  extensionsUsed: string[];
}

export { SHARED_MODELS };

const INDEX = join(SHARED_MODELS, "index.json");
export const hasSharedModels = existsSync(INDEX);

/** Empty when the folder is absent. */
export const sharedModels: SharedModel[] = (
  hasSharedModels ? (JSON.parse(readFileSync(INDEX, "utf8")) as SharedModel[]) : []
).map((model) => ({ ...model, path: join(SHARED_MODELS, model.name, model.main) }));

export function sharedModel(name: string): SharedModel {
  const model = sharedModels.find((candidate) => candidate.name === name);
  if (!model) throw new Error(`${SHARED_MODELS} has no model "${name}".`);
  return model;
}

export const readSharedModel = (name: string): Uint8Array =>
  new Uint8Array(readFileSync(sharedModel(name).path));

export { describeUnless };

export const describeWithSharedModels = describeUnless(
  !hasSharedModels && `there are no models in ${SHARED_MODELS}.`,
);
