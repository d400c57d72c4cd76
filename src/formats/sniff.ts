import { parseModelJson } from "./json.ts";
import { MODEL_FORMATS, MODEL_ONLY_ENDINGS, type ModelFormat } from "./model-formats.ts";
import { failure, type Readable } from "./problems.ts";
import { REFUSED_FORMATS, type RefusedFormat } from "./refused-formats.ts";
import { findBinary, findText, startsLikeJson } from "./signature.ts";

type Kind = ModelFormat | RefusedFormat;

const KINDS: readonly Kind[] = [...MODEL_FORMATS, ...REFUSED_FORMATS];
const READABLE: Readable = { endings: MODEL_ONLY_ENDINGS };

/** What the start of a file says. JSON must be parsed whole before its format is known. */
export const sniff = (bytes: Uint8Array): Kind | "json" | undefined =>
  startsLikeJson(bytes) ? "json" : (findBinary(KINDS, bytes) ?? findText(KINDS, bytes));

export interface Identified {
  readonly format: ModelFormat;
  /** For the format's functions, so that JSON is parsed once. */
  readonly json: Record<string, unknown>;
}

/** Tells a file's format by its content, or throws a `Failure` that says why it is not read. */
export function identify(bytes: Uint8Array): Identified {
  const start = sniff(bytes);
  if (!start) throw failure("unknown-format", READABLE);
  const json = start === "json" ? parseModelJson(bytes, READABLE) : {};
  const format = start === "json" ? KINDS.find((kind) => kind.json?.(json)) : start;
  if (!format) throw failure("json-is-not-a-model", READABLE);
  if ("refusal" in format) throw format.refusal(READABLE);
  return { format, json };
}
