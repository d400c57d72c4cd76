// Gives the clips of stored animation files to a stored character, by `borrow` edits in its patch.
import { Failure } from "../../core/problem.ts";
import type { Wording } from "../../core/wording.ts";
import type { Model } from "../../model/model.ts";
import { compile } from "../compile.ts";
import { baseName, PATCH_SUFFIX } from "../io/paths.ts";
import { storedAsset } from "../io/stored-asset.ts";
import type { EditOf } from "../patch/schema.ts";
import { failure } from "../problems.ts";
import { isAnimationOnly } from "../store/bundle.ts";
import { borrowedPaths, changeEdits, patchOf } from "../store/patch-writing.ts";
import { fileNamed, filesOfKind, kindOf, type Store, withoutExtension } from "../store/store.ts";
import { clipNamer, clipsWithKeys, isStockName } from "./clip-names.ts";
import { isCharacter } from "./facing.ts";

type Borrow = EditOf<"borrow"> & { name: string };

export interface Lent {
  readonly store: Store;
  /** The character's new clips. */
  readonly clips: string[];
  /** The files that it had borrowed from already. */
  readonly known: string[];
  /** The files that could not be lent, which have left no edit behind. */
  readonly refused: { name: string; error: Failure }[];
}

const compileStored = (store: Store, name: string): Promise<Model> =>
  compile(storedAsset(store, fileNamed(store, name)!));

function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  throw error;
}

/** Those of these stored files that are characters, and load. */
export async function charactersAmong(store: Store, names: readonly string[]): Promise<string[]> {
  const characters: string[] = [];
  for (const name of names) {
    if (kindOf(fileNamed(store, name)!) !== "model") continue;
    const model = await compileStored(store, name).catch(asFailure);
    // A file that the first release stored is not marked as an animation.
    if (!(model instanceof Failure) && isCharacter(model) && !isAnimationOnly(model))
      characters.push(name);
  }
  return characters;
}

export const storedCharacters = (store: Store): Promise<string[]> =>
  charactersAmong(
    store,
    store.files.map(({ name }) => name),
  );

/** A patch that came with its model may have its own copy of the file, in any folder. */
const borrowedFiles = (store: Store, model: string): string[] =>
  borrowedPaths(store, model).map(baseName);

/** The stored animation files that no model has. */
export function unusedAnimations(store: Store): string[] {
  const used = new Set(store.files.flatMap(({ name }) => borrowedFiles(store, name)));
  return filesOfKind(store, "animation").flatMap(({ name }) => (used.has(name) ? [] : name));
}

/** A file's only clip is called as the file is. Several keep their names, unless those are stock. */
function borrowsOf(
  file: string,
  lender: Model,
  freeClipName: (wanted: string) => string,
): Borrow[] {
  const clips = clipsWithKeys(lender);
  return clips.map((clip) => ({
    op: "borrow",
    file,
    // With no clip named, the edit still fits a new export whose clip has another name.
    ...(lender.clips.length > 1 && { clip: clip.name }),
    name: freeClipName(
      clips.length === 1 || isStockName(clip.name) ? withoutExtension(file) : clip.name,
    ),
  }));
}

export async function lendClips(
  store: Store,
  character: string,
  animations: readonly string[],
): Promise<Lent> {
  const borrowed = borrowedFiles(store, character);
  const known = animations.filter((file) => borrowed.includes(file));
  const freeClipName = clipNamer(await compileStored(store, character));
  const refused: Lent["refused"] = [];
  const borrows: Borrow[] = [];
  for (const name of animations.filter((file) => !known.includes(file))) {
    const lender = await compileStored(store, name).catch(asFailure);
    if (lender instanceof Failure) refused.push({ name, error: lender });
    else borrows.push(...borrowsOf(name, lender, freeClipName));
  }
  const withBorrows = (added: Borrow[]): Store =>
    added.length > 0 ? changeEdits(store, character, (edits) => [...edits, ...added]) : store;

  const firstEdit = (patchOf(store, character).edits?.length ?? 0) + 1;
  const { clips, warnings } = await compileStored(withBorrows(borrows), character);
  const fitting = borrows.filter(({ file, name }, at) => {
    const clip = clips.find((each) => each.name === name);
    if (clip && clip.channels.length > 0) return true;
    const skipped = warnings.find(
      ({ values }) => values.edit === firstEdit + at && values.patch === character + PATCH_SUFFIX,
    );
    const error =
      skipped && !clip
        ? new Failure(skipped.code, skipped.values)
        : failure("clip-does-not-fit", { clip: name, name: character });
    refused.push({ name: file, error });
    return false;
  });
  return { store: withBorrows(fitting), clips: fitting.map(({ name }) => name), known, refused };
}

const GIVEN: Wording = {
  en: '"{name}" can now play: {names}.',
  zh: "“{name}”现在可以播放：{names}。",
};
const KNOWN: Wording = {
  en: '"{name}" already has the animations of: {names}.',
  zh: "“{name}”已经有这些文件中的动画：{names}。",
};

/** The sentences that tell the user what a character got. */
export function lendingReports(
  name: string,
  { clips, known }: Lent,
): [Wording, { name: string; names: string }][] {
  const report = (text: Wording, names: string[]): ReturnType<typeof lendingReports> =>
    names.length > 0 ? [[text, { name, names: names.join(", ") }]] : [];
  return [...report(GIVEN, clips), ...report(KNOWN, known)];
}
