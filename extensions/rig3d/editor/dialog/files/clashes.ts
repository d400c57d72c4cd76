import { type Fit, fitPatch } from "../../../../../src/assets/import/fit.ts";
import type { Imported } from "../../../../../src/assets/import/import-files.ts";
import { PATCH_SUFFIX } from "../../../../../src/assets/io/paths.ts";
import {
  fileNamed,
  freeName,
  kindOf,
  putFiles,
  type Store,
  type StoredFile,
  withName,
} from "../../../../../src/assets/store/store.ts";
import { base64Of } from "../../../../../src/assets/store/stored-file.ts";
import type { Wording } from "../../../../../src/core/wording.ts";
import { translate } from "../../../../shared/translate.ts";
import { ask } from "../modal.ts";
import { words } from "../words.ts";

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

/** A question about a whole kit lists only its first files. */
const MAX_NAMES = 8;

export const someNames = (names: readonly string[]): string =>
  [...names.slice(0, MAX_NAMES), ...(names.length > MAX_NAMES ? ["…"] : [])].join(", ");

function askAbout(
  clashes: readonly StoredFile[],
  canKeepBoth: boolean,
): Promise<Wording | undefined> {
  const names = someNames(clashes.map(({ name }) => name));
  const question =
    clashes.length === 1
      ? replaceQuestion(clashes[0])
      : translate(words.askReplaceMany, { count: `${clashes.length}`, names });
  return ask(question, canKeepBoth ? [words.keepBoth, words.replace] : [words.replace]);
}

/** Adds files, and asks once about the names that are taken. A model that replaces one is not fitted. */
export async function addAsking(store: Store, { groups, fits, renames }: Imported): Promise<Added> {
  const fitted = new Map<string, Fit>();
  const names: string[] = [];
  const isTaken = (name: string): boolean => fileNamed(store, name) !== undefined;
  const isInUse = (name: string): boolean => isTaken(name) || isTaken(name + PATCH_SUFFIX);
  const isUnavailable = (name: string): boolean =>
    isInUse(name) || groups.some(([file]) => file.name === name);
  const isPatch = ([first]: readonly StoredFile[]): boolean => kindOf(first) === "patch";
  // Dropping an animation again is how a second character gets it.
  const isRepeat = (file: StoredFile): boolean =>
    kindOf(file) === "animation" && base64Of(file) === base64Of(fileNamed(store, file.name)!);
  // A patch may be in the store without its model.
  const clashes = new Map(
    groups.flatMap((group) => {
      const clash = group.find((file) => isTaken(file.name) && !isRepeat(file));
      return clash ? [[group, clash] as const] : [];
    }),
  );
  const answer =
    clashes.size > 0 &&
    (await askAbout([...clashes.values()], ![...clashes.keys()].every(isPatch)));

  for (let group of groups) {
    const [first] = group;
    if (clashes.has(group)) {
      if (!answer || (answer === words.keepBoth && isPatch(group))) continue;
      if (answer === words.keepBoth) group = withName(group, freeName(first.name, isUnavailable));
      // A patch that was edited elsewhere comes back without the files that it names.
      if (isPatch(group)) group = [{ ...fileNamed(store, first.name), ...first }];
    }
    const [{ name }] = group;
    const fit = fits.get(first);
    const edits = [...(fit ? [fit] : []), ...(renames.get(first) ?? [])];
    if (edits.length > 0 && !isInUse(name)) {
      group = [...group, fitPatch(name, ...edits)];
      if (fit) fitted.set(name, fit);
    }
    store = putFiles(store, group);
    names.push(name);
  }
  return { store, names, fitted };
}
