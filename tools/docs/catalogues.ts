// Finds every catalogue of errors and warnings: an export whose name ends in "Messages".
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Catalogue } from "../../src/core/wording.ts";
import { ROOT } from "../build/paths.ts";

/** The TypeScript files below a folder, by their paths from the repository's root. */
export const sourcesIn = (folder: string): string[] =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`)
    .sort();

export const exportsOf = (path: string): Promise<Record<string, unknown>> =>
  import(pathToFileURL(join(ROOT, path)).href);

export interface FoundCatalogue {
  readonly path: string;
  readonly messages: Catalogue;
}

/** A catalogue that gathers others comes after them. */
export async function findCatalogues(): Promise<FoundCatalogue[]> {
  const paths = ["src", "extensions"]
    .flatMap(sourcesIn)
    .filter((path) => /\/(problems|messages|limits|repairs)\.ts$/.test(path));
  const found: FoundCatalogue[] = [];
  for (const path of paths) {
    for (const [name, messages] of Object.entries(await exportsOf(path))) {
      if (/(^m|M)essages$/.test(name)) found.push({ path, messages: messages as Catalogue });
    }
  }
  return found.sort((a, b) => Object.keys(a.messages).length - Object.keys(b.messages).length);
}
