import type { Setup } from "../trials/setup.ts";

export interface Plan {
  readonly characters: readonly { readonly name: string; readonly url: string }[];
  readonly stubDraws: boolean;
  /** The folder of KayKit's dungeon. */
  readonly kitUrl?: string;
  /** Without it, Simple3D is left out. */
  readonly simple3DUrl?: string;
}

export const CROWD = 200;
export const LOADS = 5;

type Measure<Value> = (setup: Setup) => Promise<Value>;

export async function forEachCharacter<Value>(
  { characters, ...plan }: Plan,
  measure: Measure<Value>,
): Promise<Value[]> {
  const values: Value[] = [];
  for (const { url } of characters)
    values.push(await measure({ ...plan, modelUrl: url, actors: CROWD }));
  return values;
}

export const heading = (first: string, plan: Plan): string[] => [
  first,
  ...plan.characters.map(({ name }) => name),
];
