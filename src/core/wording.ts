import { nearestNames } from "./nearest-names.ts";
import type { Problem, ProblemValues } from "./problem.ts";

/** A visible string in English and Simplified Chinese. `{name}` stands for a value. */
export interface Wording {
  readonly en: string;
  readonly zh: string;
}

export interface Message extends Wording {
  /** For a message that lists `{names}`: the value that was typed in place of one of them. */
  readonly typed?: string;
}

/** One sentence for each of an area's problem codes. */
export type Catalogue<Codes = Record<string, unknown>> = {
  readonly [Code in keyof Codes]: Message;
};

/** Picks a wording's language and fills in its values. */
export type Translator = (wording: Wording, values?: Record<string, string>) => string;

const MAX_NAMES_LISTED = 20;
const MAX_VALUE_LENGTH = 200;

const shorten = (text: string): string =>
  text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;

function valueAsText(value: ProblemValues[string]): string {
  if (typeof value !== "object") return shorten(String(value));
  const listed = value.slice(0, MAX_NAMES_LISTED).map(shorten).join(", ");
  return value.length > MAX_NAMES_LISTED ? `${listed}, …` : listed;
}

/** A translator for use outside TurboWarp. */
export function translatorFor(language: keyof Wording): Translator {
  return (wording, values = {}) =>
    wording[language].replace(/\{(\w+)\}/g, (whole, name: string) => values[name] ?? whole);
}

/** Puts the likeliest name straight after the message's first sentence, which gives the cause. */
const withSuggestion = ({ en, zh }: Wording): Wording => ({
  en: en.replace(". ", '. Did you mean "{nearest}"? '),
  zh: zh.replace("。", "。是不是想用“{nearest}”？"),
});

export function describeProblem(
  problem: Problem,
  catalogue: Catalogue,
  translate: Translator,
): string {
  let message: Message | undefined = catalogue[problem.code];
  let given = problem.values;
  if (message?.typed) {
    const names = given.names as readonly string[];
    const nearest = nearestNames(String(given[message.typed]), names);
    if (nearest.length > 0) {
      given = { ...given, nearest: nearest[0], names: [...new Set([...nearest, ...names])] };
      message = withSuggestion(message);
    }
  }
  const values = Object.fromEntries(
    Object.entries(given).map(([name, value]) => [name, valueAsText(value)]),
  );
  return message ? translate(message, values) : `${problem.code} ${JSON.stringify(values)}`;
}
