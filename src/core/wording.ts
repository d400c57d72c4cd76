import type { Problem, ProblemValues } from "./problem.ts";

/** A visible string in English and Simplified Chinese. `{name}` stands for a value. */
export interface Wording {
  readonly en: string;
  readonly zh: string;
}

/** One sentence for each of an area's problem codes. */
export type Catalogue<Codes = Record<string, unknown>> = {
  readonly [Code in keyof Codes]: Wording;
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

export function describeProblem(
  problem: Problem,
  catalogue: Catalogue,
  translate: Translator,
): string {
  const values = Object.fromEntries(
    Object.entries(problem.values).map(([name, value]) => [name, valueAsText(value)]),
  );
  const wording: Wording | undefined = catalogue[problem.code];
  return wording ? translate(wording, values) : `${problem.code} ${JSON.stringify(values)}`;
}
