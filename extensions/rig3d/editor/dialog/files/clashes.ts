import { type Fit, fitPatch } from "../../../../../src/assets/import/fit.ts";
import { freeName, type Imported } from "../../../../../src/assets/import/import-files.ts";
import { PATCH_SUFFIX } from "../../../../../src/assets/io/paths.ts";
import {
  fileNamed,
  kindOf,
  putFiles,
  type Store,
  type StoredFile,
} from "../../../../../src/assets/store/store.ts";
import { translate } from "../../../../shared/translate.ts";
import { ask } from "../modal.ts";
import { words } from "../words.ts";

/** A file and its patch, under another name. */
export const withName = (group: readonly StoredFile[], name: string): StoredFile[] =>
  group.map((file, position) => ({ ...file, name: position === 0 ? name : name + PATCH_SUFFIX }));

export const replaceQuestion = (file: StoredFile): string =>
  translate(kindOf(file) === "patch" ? words.askReplacePatch : words.askReplace, {
    name: file.name,
  });

export interface Added {
  readonly store: Store;
  readonly names: string[];
  /** The edits that were made to fit new models, by stored name. */
  readonly fitted?: ReadonlyMap<string, Fit>;
}

/** Adds files, and asks about each name that is taken. A model that replaces one is not fitted. */
export async function addAsking(store: Store, { groups, fits }: Imported): Promise<Added> {
  const fitted = new Map<string, Fit>();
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
    const [{ name }] = group;
    const fit = fits.get(first);
    if (fit && !isInUse(name)) {
      group = [...group, fitPatch(name, fit)];
      fitted.set(name, fit);
    }
    store = putFiles(store, group);
    names.push(name);
  }
  return { store, names, fitted };
}
