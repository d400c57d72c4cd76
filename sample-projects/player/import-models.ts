// From dropped files to stored models, by the importer of the editor's dialog.
import { messages } from "../../extensions/rig3d/messages.ts";
import { type FileTree, importFiles } from "../../src/assets/import/import-files.ts";
import { failure } from "../../src/assets/problems.ts";
import { modelFiles, putFiles, readStore, type Store } from "../../src/assets/store/store.ts";
import { Failure, type Problem } from "../../src/core/problem.ts";
import { describeProblem } from "../../src/core/wording.ts";
import { say } from "./words.ts";

export interface ImportedModels {
  readonly store: Store;
  /** The stored models. There is at least one. */
  readonly names: readonly string[];
  readonly refused: readonly { readonly name: string; readonly error: unknown }[];
}

/** If no file gives a model, this throws the reason for the first. */
export async function importModels(tree: FileTree): Promise<ImportedModels> {
  const { groups, refused } = await importFiles(tree, () => {});
  const store = putFiles(readStore(undefined), groups.flat());
  const names = modelFiles(store).map(({ name }) => name);
  if (names.length === 0) throw refused[0]?.error ?? failure("no-model-among-files");
  return { store, names, refused };
}

const describe = (problem: Problem): string =>
  describeProblem(problem, messages, say) + (problem.reason ? ` ${describe(problem.reason)}` : "");

export function reasonOf(error: unknown): string {
  if (error instanceof Failure) return describe(error);
  return error instanceof Error ? error.message : String(error);
}
