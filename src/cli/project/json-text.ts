// Edits JSON as text. Parsing and writing it again would reorder keys and respell numbers.

/** Where a value lies in the text. */
interface Span {
  readonly start: number;
  readonly end: number;
}

function nextMatch(text: string, pattern: RegExp, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}

const skipSpace = (text: string, from: number): number => nextMatch(text, /\S/g, from);

function endOfString(text: string, start: number): number {
  let at = nextMatch(text, /["\\]/g, start + 1);
  while (text[at] === "\\") at = nextMatch(text, /["\\]/g, at + 2);
  return at + 1;
}

function endOfValue(text: string, start: number): number {
  if (!'"[{'.includes(text[start])) return nextMatch(text, /[\s,\]}]/g, start);
  let depth = 0;
  let at = start;
  do {
    at = nextMatch(text, /["[\]{}]/g, at);
    if (text[at] === '"') at = endOfString(text, at);
    else depth += "[{".includes(text[at++]) ? 1 : -1;
  } while (depth > 0);
  return at;
}

/**
 * The members of the object or list at `start`. Of two with one key the last counts, as in
 * JSON.parse.
 */
function membersAt(text: string, start: number): { members: Map<string, Span>; close: number } {
  const members = new Map<string, Span>();
  let at = skipSpace(text, start + 1);
  while (!"]}".includes(text[at])) {
    let key = String(members.size);
    if (text[start] === "{") {
      const keyEnd = endOfString(text, at);
      key = JSON.parse(text.slice(at, keyEnd)) as string;
      at = skipSpace(text, skipSpace(text, keyEnd) + 1);
    }
    const end = endOfValue(text, at);
    members.set(key, { start: at, end });
    at = nextMatch(text, /[^\s,]/g, end);
  }
  return { members, close: at };
}

const nested = (path: readonly string[], value: unknown): unknown =>
  path.reduceRight((inner, key) => ({ [key]: inner }), value);

/**
 * Sets the value at a path in text that `parseProjectJson` accepts. Missing objects are made, and
 * the position just past a list's end appends to it.
 */
export function setInJson(text: string, path: readonly string[], value: unknown): string {
  let span: Span = { start: skipSpace(text, 0), end: text.length };
  let depth = 0;
  for (; depth < path.length && "[{".includes(text[span.start]); depth++) {
    const { members, close } = membersAt(text, span.start);
    const member = members.get(path[depth]);
    if (!member) {
      const key = text[span.start] === "{" ? `${JSON.stringify(path[depth])}:` : "";
      const added = key + JSON.stringify(nested(path.slice(depth + 1), value));
      return text.slice(0, close) + (members.size > 0 ? "," : "") + added + text.slice(close);
    }
    span = member;
  }
  return (
    text.slice(0, span.start) +
    JSON.stringify(nested(path.slice(depth), value)) +
    text.slice(span.end)
  );
}

/**
 * Old projects hold Infinity and NaN as bare words, which TurboWarp reads. They become null here.
 */
export function parseProjectJson(text: string): unknown {
  const json = text.replace(/^\ufeff/, "");
  try {
    return JSON.parse(json);
  } catch {
    const pieces: string[] = [];
    for (let at = 0; at < json.length;) {
      const quote = nextMatch(json, /"/g, at);
      const end = endOfString(json, quote);
      pieces.push(json.slice(at, quote).replace(/-?Infinity|NaN/g, "null"), json.slice(quote, end));
      at = end;
    }
    return JSON.parse(pieces.join(""));
  }
}
