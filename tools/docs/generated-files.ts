import { extensionFolders, loadPalette } from "../sb3/extensions.ts";
import { pagePaths, readPages } from "./pages.ts";
import { reference } from "./reference.ts";
import { scriptPictures } from "./script-pictures.ts";

/** Everything in this folder is generated. */
export const PICTURES = "docs/images/blocks";

/** What each generated file should hold, by its path from the repository's root. */
export async function generatedFiles(): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  for (const folder of extensionFolders()) {
    for (const [path, text] of reference(folder, await loadPalette(folder))) files.set(path, text);
  }
  const written = await readPages(pagePaths().filter((path) => !files.has(path)));
  return new Map([...files, ...scriptPictures(written)]);
}
