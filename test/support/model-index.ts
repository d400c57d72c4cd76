import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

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

/** The models that a folder's index.json lists. Throws unless there are some, and all are there. */
export function readModelIndex(folder: string): SharedModel[] {
  const index = join(folder, "index.json");
  if (!existsSync(index)) throw new Error(`The real models' list, ${index}, is missing.`);
  const listed: SharedModel[] = JSON.parse(readFileSync(index, "utf8"));
  if (listed.length === 0) throw new Error(`${index} lists no models.`);
  return listed.map((model) => {
    const path = join(folder, model.name, model.main);
    if (!existsSync(path)) throw new Error(`${index} lists ${path}, which is missing.`);
    return { ...model, path };
  });
}
