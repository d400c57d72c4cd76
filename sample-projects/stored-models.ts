import { fileOf, putFiles, readStore, STORE_KEY } from "../src/assets/store/store.ts";
import { buildModelFile, type ModelName } from "./models/index.ts";

/** A project's `extensionStorage`, with each of these models stored as NAME.glb. */
export async function storedModels(...names: ModelName[]): Promise<Record<string, unknown>> {
  const files = await Promise.all(
    names.map(async (name) => fileOf(`${name}.glb`, await buildModelFile(name))),
  );
  return { [STORE_KEY]: putFiles(readStore(undefined), files) };
}
