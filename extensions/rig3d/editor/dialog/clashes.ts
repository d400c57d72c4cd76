import { freeName } from "../../../../src/assets/import/import-files.ts";
import { PATCH_SUFFIX } from "../../../../src/assets/io/paths.ts";
import {
  fileNamed,
  kindOf,
  putFiles,
  type Store,
  type StoredFile,
} from "../../../../src/assets/store/store.ts";
import { translate } from "../../../shared/translate.ts";
import { ask } from "./modal.ts";
import { words } from "./words.ts";

/** A file and its patch, under another name. */
export const withName = (group: readonly StoredFile[], name: string): StoredFile[] =>
  group.map((file, position) => ({ ...file, name: position === 0 ? name : name + PATCH_SUFFIX }));

export const replaceQuestion = (file: StoredFile): string =>
  translate(kindOf(file) === "patch" ? words.askReplacePatch : words.askReplace, {
    name: file.name,
  });

/** Adds files, and asks about each name that is taken. Gives the names that were stored. */
export async function addAsking(
  store: Store,
  groups: readonly StoredFile[][],
): Promise<{ store: Store; names: string[] }> {
  const names: string[] = [];
  const isTaken = (name: string): boolean => fileNamed(store, name) !== undefined;
  const isInUse = (name: string): boolean => isTaken(name) || isTaken(name + PATCH_SUFFIX);
  for (let group of groups) {
    const [first] = group;
    // A patch may be in the store without its model.
    const clash = group.find(({ name }) => isTaken(name));
    if (clash) {
      const isPatch = kindOf(first) === "patch";
      const answer = await ask(
        replaceQuestion(clash),
        isPatch ? [words.replace] : [words.keepBoth, words.replace],
      );
      if (!answer) continue;
      if (answer === words.keepBoth) group = withName(group, freeName(first.name, isInUse));
      // A patch that was edited elsewhere comes back without the files that it names.
      if (isPatch) group = [{ ...fileNamed(store, first.name), ...first }];
    }
    store = putFiles(store, group);
    names.push(group[0].name);
  }
  return { store, names };
}
