// Custom blocks.
import { isPhrase, type Line, operandsOf, type Phrase, wordsOf } from "./lines.ts";

export interface Parameter {
  readonly id: string;
  readonly name: string;
  readonly isBoolean: boolean;
}

export interface Procedure {
  readonly code: string;
  readonly parameters: readonly Parameter[];
  readonly warp: boolean;
}

/** Ends the comment of a definition, to tick that box. */
export const WARP_MARK = /\s*run without screen refresh$/i;

export function procedureOf({ phrase, comment }: Line, idPrefix: string): Procedure {
  const parameters = operandsOf(phrase).map((operand, at) => ({
    id: `${idPrefix}-${at + 1}`,
    name: isPhrase(operand) ? wordsOf(operand) : operand.value,
    isBoolean: operand.kind === "boolean",
  }));
  const codeOf = (part: Phrase["parts"][number]): string =>
    typeof part === "string" ? part : part.kind === "boolean" ? "%b" : "%s";
  return { code: phrase.parts.map(codeOf).join(" "), parameters, warp: WARP_MARK.test(comment) };
}

export const mutation = (values: Record<string, string>): object => ({
  tagName: "mutation",
  children: [],
  ...values,
});

export function procedureMutation({ code, parameters, warp }: Procedure, full: boolean): object {
  const each = (pick: (parameter: Parameter) => string): string =>
    JSON.stringify(parameters.map(pick));
  return mutation({
    proccode: code,
    argumentids: each(({ id }) => id),
    ...(full && {
      argumentnames: each(({ name }) => name),
      argumentdefaults: each(({ isBoolean }) => (isBoolean ? "false" : "")),
    }),
    warp: String(warp),
  });
}

export const reporterOpcodeOf = ({ isBoolean }: Parameter): string =>
  isBoolean ? "argument_reporter_boolean" : "argument_reporter_string_number";
