import { Failure, type NoValues } from "../../core/problem.ts";
import type { Mistakes } from "./problems.ts";

export interface Place {
  readonly file: string;
  readonly line: number;
}

export interface Token extends Place {
  readonly text: string;
  /** No token comes before it on its line. A backslash joins two lines into one. */
  readonly startsLine?: boolean;
  readonly followsSpace?: boolean;
}

export function mistake<Code extends keyof Mistakes>(
  code: Code,
  { file, line }: Place,
  ...[values]: Mistakes[Code] extends NoValues ? [] : [Mistakes[Code]]
): Failure {
  return new Failure(code, { shader: file, line, ...values });
}

export const tooLarge = (token: Token): Failure =>
  mistake("shader-too-large", token, { name: token.text });

export const MAX_TOKENS = 100_000;
/** WebGL allows 1024 characters, and translating can double a name's length. */
const MAX_NAME_LENGTH = 250;
const MAX_DEPTH = 100;

export const isName = (text: string): boolean => /^[A-Za-z_]/.test(text);

/** Space, a joined line or a comment; or else a token, for which any one character will do. */
const LEXEME =
  /(\s+|\\\n|\/\/.*|\/\*[^]*?(?:\*\/|$))|0[xX]\w+|(?:\d+\.?|\.\d)\d*(?:[eE][-+]?\d+)?\w*|\w+|"[^"\n]*"|##|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|[^]/guy;

export function tokenize(source: string, file: string): Token[] {
  const tokens: Token[] = [];
  let [line, startsLine, followsSpace] = [1, true, false];
  for (const [text, space] of source.replace(/\r\n?/g, "\n").matchAll(LEXEME)) {
    if (space) {
      if (space.startsWith("/*") && !space.slice(2).endsWith("*/"))
        throw mistake("shader-ends-early", { file, line }, { expected: '"*/"' });
      const breaks = space.split("\n").length - 1;
      line += breaks;
      startsLine ||= breaks > 0 && /^\s/.test(space);
    } else {
      const token = { text, file, line, startsLine, followsSpace };
      if (tokens.push(token) > MAX_TOKENS || text.length > MAX_NAME_LENGTH) throw tooLarge(token);
      startsLine = false;
    }
    followsSpace = !!space;
  }
  return tokens;
}

/** How tightly each binary operator binds. */
export const PRECEDENCE = new Map(
  ["||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"].flatMap(
    (operators, level) => operators.split(" ").map((operator) => [operator, level + 1] as const),
  ),
);

/** Reads tokens in order. Past the last, it gives tokens with no text. */
export class TokenReader {
  private at = 0;
  private depth = 0;
  private readonly end: Token;

  constructor(
    private readonly tokens: readonly Token[],
    start: Place,
  ) {
    this.end = { ...(tokens[tokens.length - 1] ?? start), text: "" };
  }

  peek(ahead = 0): Token {
    return this.tokens[this.at + ahead] ?? this.end;
  }

  next(): Token {
    return this.tokens[this.at++] ?? this.end;
  }

  /** Reads the next token if it is one of `texts`, and gives its text. */
  take(...texts: string[]): string | undefined {
    return texts.includes(this.peek().text) ? this.next().text : undefined;
  }

  expect(text: string): void {
    // What is missing belongs at the end of what came before, which may be on an earlier line.
    if (!this.take(text)) throw this.unexpected(`"${text}"`, this.tokens[this.at - 1]);
  }

  name(): Token {
    if (!isName(this.peek().text)) throw this.unexpected("my_name");
    return this.next();
  }

  /** Reads items with commas between them, and then `close`. */
  list<Item>(close: string, item: () => Item): Item[] {
    const items: Item[] = [];
    if (this.take(close)) return items;
    do items.push(item());
    while (this.take(",") && !(close === "}" && this.peek().text === close));
    this.expect(close);
    return items;
  }

  /** Keeps deep nesting from overflowing the stack. */
  nested<Result>(read: () => Result): Result {
    if (++this.depth > MAX_DEPTH) throw tooLarge(this.peek());
    const result = read();
    this.depth--;
    return result;
  }

  /** `expected` is code, so that it needs no translation. */
  unexpected(expected: string, place: Place = this.peek()): Failure {
    const token = this.peek();
    const { text } = token;
    if (text === "") return mistake("shader-ends-early", place, { expected });
    if (/^[^ -~]/.test(text)) return mistake("shader-character", token, { name: text });
    return mistake("shader-syntax", place, { found: text, expected });
  }
}
