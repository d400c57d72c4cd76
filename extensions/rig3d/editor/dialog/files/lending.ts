// Decides which character gets the animation files that were dropped.
import {
  charactersAmong,
  lendClips,
  lendingReports,
  storedCharacters,
  unusedAnimations,
} from "../../../../../src/assets/import/lend-clips.ts";
import { fileNamed, kindOf, type Store } from "../../../../../src/assets/store/store.ts";
import { translate } from "../../../../shared/translate.ts";
import { bound, labelled, select } from "../controls.ts";
import { ask } from "../modal.ts";
import { words } from "../words.ts";
import { someNames } from "./clashes.ts";

export interface Lending {
  readonly store: Store;
  readonly news: string[];
  readonly refused: { name: string; error: unknown }[];
  /** The first character that got a clip, with that clip. */
  readonly first?: { readonly file: string; readonly clip: string };
}

export interface Drop {
  /** The stored names of the files. */
  readonly names: readonly string[];
  /** The stored file that they were dropped on. */
  readonly target?: string;
  /** The file that the dialog shows, which a question offers first. */
  readonly selected?: string;
}

/** Asks which of these characters is meant. Gives that one, all of them, or none. */
async function choose(
  question: string,
  characters: readonly string[],
  usual: string | undefined,
): Promise<readonly string[]> {
  let chosen = characters.find((name) => name === usual) ?? characters[0];
  const list = select(
    characters,
    bound(chosen, (name) => (chosen = name)),
  );
  const answers = [words.giveToAll, words.give];
  const answer = await ask(question, answers, words.cancel, labelled(words.character, list));
  return answer === words.give ? [chosen] : answer ? characters : [];
}

/** The characters that came with the animations, or the one they were dropped on, or else all. */
async function candidatesFor(store: Store, { names, target }: Drop): Promise<string[]> {
  for (const group of [names, target && fileNamed(store, target) ? [target] : []]) {
    const characters = await charactersAmong(store, group);
    if (characters.length > 0) return characters;
  }
  return storedCharacters(store);
}

/** `earlier` is the store before the drop. Animations that have waited go to a new character. */
export async function lendDropped(earlier: Store, store: Store, drop: Drop): Promise<Lending> {
  const dropped = drop.names.filter((name) => kindOf(fileNamed(store, name)!) === "animation");
  const waiting = unusedAnimations(store).filter((name) => !dropped.includes(name));
  const newNames = drop.names.filter((name) => !fileNamed(earlier, name));
  const newcomers = waiting.length > 0 ? await charactersAmong(store, newNames) : [];
  const animations = newcomers.length > 0 ? [...waiting, ...dropped] : dropped;
  if (animations.length === 0) return { store, news: [], refused: [] };

  const candidates = newcomers.length > 0 ? newcomers : await candidatesFor(store, drop);
  const names = someNames(animations);
  const characters =
    candidates.length > 1
      ? await choose(translate(words.askCharacter, { names }), candidates, drop.selected)
      : candidates;
  const unused = candidates.length > 0 ? words.notLent : words.noCharacter;
  const news = characters.length > 0 ? [] : [translate(unused)];
  const refused: Lending["refused"] = [];
  let first: Lending["first"];
  for (const file of characters) {
    const lent = await lendClips(store, file, animations);
    store = lent.store;
    news.push(...lendingReports(file, lent).map(([text, values]) => translate(text, values)));
    refused.push(...lent.refused);
    if (!first && lent.clips.length > 0) first = { file, clip: lent.clips[0] };
  }
  return { store, news, refused, first };
}
