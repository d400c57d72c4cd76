import { writeGlb } from "./glb.ts";
import { goblin } from "./goblin.ts";
import { hero } from "./hero.ts";
import { coin, crate, flag, gem, heart, island, rock, sword, tree } from "./props.ts";

const DESIGNS = { hero, goblin, sword, gem, heart, tree, rock, coin, crate, flag, island };

export type ModelName = keyof typeof DESIGNS;
export const MODEL_NAMES = Object.keys(DESIGNS) as readonly ModelName[];

/** One of the samples' models, as a GLB. The same name always gives the same bytes. */
export async function buildModelFile(name: string): Promise<Uint8Array> {
  const known = MODEL_NAMES.find((candidate) => candidate === name);
  if (!known) throw new Error(`No sample model "${name}". There are: ${MODEL_NAMES.join(", ")}.`);
  return writeGlb(known, DESIGNS[known]());
}
