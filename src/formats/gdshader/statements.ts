import { type ExpressionReader, PRECISIONS } from "./expressions.ts";
import type { Scope } from "./scope.ts";
import { isName, mistake, type Place, type Token, type TokenReader } from "./tokens.ts";
import { glslType, SAMPLER, symbolOf } from "./types.ts";
import { literal, type Value } from "./values.ts";

/** All the loops of one vertex or pixel end after this many rounds, so that none hangs the GPU. */
export const MAX_ROUNDS = 2048;
/** A round counts once more for each this many operations in it. */
const COST_OF_A_ROUND = 100;

/** A loop or a switch that is being read. */
interface Breakable {
  readonly isLoop: boolean;
  hasExit: boolean;
}

/** Refuses a type that no variable or field can have. */
export function checkStorable(type: string, place: Place): void {
  if (type === "void" || type === SAMPLER || type.endsWith("[]"))
    throw mistake("shader-wrong-type", place, {
      found: type,
      expected: type.endsWith("[]") ? type.replace("[]", "[4]") : "float",
    });
}

/** Reads statements, checks them, and gives their GLSL. */
export class StatementReader {
  private readonly tokens: TokenReader;
  private readonly scope: Scope;
  /** The innermost comes first. */
  private readonly open: Breakable[] = [];

  constructor(
    private readonly expressions: ExpressionReader,
    private readonly files: readonly string[],
  ) {
    this.tokens = expressions.tokens;
    this.scope = expressions.scope;
  }

  /** Makes the driver report what follows by the user's own file and line. */
  lineOf({ file, line }: Place): string {
    return `\n#line ${line} ${this.files.indexOf(file) + 1}\n`;
  }

  /** Statements in braces. The caller gives them their scope. */
  body(item = (): string => this.statement()): string {
    const { tokens } = this;
    let code = "";
    tokens.expect("{");
    while (!tokens.take("}")) {
      if (tokens.peek().text === "") tokens.expect("}");
      code += item();
    }
    return `{${code}}`;
  }

  /** Declares variables or constants of one type, and reads the semicolon after them. */
  variables(): string {
    const { tokens, expressions, scope } = this;
    const isConst = !!tokens.take("const");
    const base = expressions.type();
    const parts = tokens.list(";", () => {
      const name = tokens.name();
      const declared = expressions.withLength(base);
      if (isConst) tokens.expect("=");
      const value = isConst || tokens.take("=") ? expressions.typed(declared) : undefined;
      const type = value?.type ?? declared;
      checkStorable(type, name);
      const isConstant = isConst && value!.isConstant;
      if (!isConstant && !scope.current) throw mistake("shader-not-constant", name);
      const code = symbolOf(name.text);
      const numbers = isConstant ? value!.numbers : undefined;
      scope.declare(name, { type, code, isConstant, numbers, isWritable: !isConst });
      const declaration = `${isConstant ? "const " : ""}${glslType(type)} ${code}`;
      return `${this.lineOf(name)}${declaration}${value ? ` = ${value.code}` : ""};`;
    });
    return parts.join("");
  }

  private statement(): string {
    const start = this.tokens.peek();
    return this.tokens.nested(() => this.lineOf(start) + this.statementAt(start));
  }

  /** The body of a branch or a loop, always in braces. */
  private branch(): string {
    return `{${this.scope.inBlock(() => this.statement())}}`;
  }

  private statementAt(start: Token): string {
    const { tokens, scope } = this;
    if (start.text === "{") return scope.inBlock(() => this.body());
    if (tokens.take("if")) {
      const code = `if (${this.condition().code}) ${this.branch()}`;
      return tokens.take("else") ? `${code} else ${this.branch()}` : code;
    }
    if (tokens.take("for", "while", "do")) return scope.inBlock(() => this.loop(start));
    if (tokens.take("switch")) return this.switch();
    if (!tokens.take("break", "continue", "return", "discard")) return this.simple();
    const code = this.jump(start);
    tokens.expect(";");
    return `${code};`;
  }

  /** A declaration, expressions or nothing, with its semicolon. */
  private simple(): string {
    const { tokens } = this;
    const { text } = tokens.peek();
    const following = tokens.peek(1);
    // Two names on one line start a declaration, even if the first is a misspelt type.
    const declares = this.scope.isType(text)
      ? following.text !== "("
      : isName(text) && isName(following.text) && !following.startsLine;
    if (text === "else") throw tokens.unexpected("if");
    if (declares || text === "const" || PRECISIONS.includes(text)) return this.variables();
    return `${this.effects(";")};`;
  }

  private effects(close: string): string {
    return this.tokens.list(close, () => this.expressions.expression().code).join(", ");
  }

  private condition(type = "bool"): Value {
    this.tokens.expect("(");
    const value = this.expressions.typed(type);
    this.tokens.expect(")");
    return value;
  }

  private jump(token: Token): string {
    const { text: name } = token;
    const { open } = this;
    const { role, result } = this.scope.current!;
    const misplaced = (...places: string[]): Error =>
      mistake("shader-misplaced", token, { name, places });
    if (name === "continue") {
      if (!open.some(({ isLoop }) => isLoop)) throw misplaced("for", "while");
    } else if (name === "break") {
      if (open.length === 0) throw misplaced("for", "while", "switch");
      open[0].hasExit = true;
    } else for (const each of open) each.hasExit = true;
    if (name === "discard" && role === "vertex") throw misplaced("fragment()", "light()");
    const hasValue = name === "return" && result !== "void";
    return hasValue ? `return ${this.expressions.typed(result).code}` : name;
  }

  private loop(start: Token): string {
    const { tokens } = this;
    const current = this.scope.current!;
    let [first, step, condition] = ["", "", literal("bool", 1)];
    if (start.text === "for") {
      tokens.expect("(");
      first = this.simple();
    }
    const costBefore = current.cost;
    if (start.text === "for") {
      if (tokens.peek().text !== ";") condition = this.expressions.typed("bool");
      tokens.expect(";");
      step = this.effects(")");
    } else if (start.text === "while") condition = this.condition();
    this.open.unshift({ isLoop: true, hasExit: false });
    const body = this.branch();
    const { hasExit } = this.open.shift()!;
    if (start.text === "do") {
      tokens.expect("while");
      condition = this.condition();
      tokens.expect(";");
    }
    if (condition.numbers?.[0] && !hasExit) throw mistake("shader-endless-loop", start);
    const weight = 1 + Math.floor((current.cost - costBefore) / COST_OF_A_ROUND);
    const test = `${condition.code} && (shaderRounds += ${weight}) <= ${MAX_ROUNDS}`;
    return start.text === "do"
      ? `do ${body} while (${test});`
      : `{${first} for (; ${test}; ${step}) ${body}}`;
  }

  /** GLSL wants a statement after the last label, so a `break` is added. */
  private switch(): string {
    const { tokens, expressions } = this;
    tokens.expect("(");
    const start = tokens.peek();
    const { type, code } = expressions.expression();
    if (!/^u?int$/.test(type))
      throw mistake("shader-wrong-type", start, { found: type, expected: "int" });
    tokens.expect(")");
    if (!/^(case|default)$/.test(tokens.peek(1).text)) {
      tokens.expect("{");
      throw tokens.unexpected("case 0:");
    }
    this.open.unshift({ isLoop: false, hasExit: false });
    const item = (): string => {
      const token = tokens.peek();
      if (!tokens.take("case", "default")) return this.statement();
      const label = token.text === "case" ? expressions.typed(type) : undefined;
      if (label && !label.isConstant) throw mistake("shader-not-constant", token);
      tokens.expect(":");
      return `${this.lineOf(token)}${token.text} ${label?.code ?? ""}:`;
    };
    const body = this.scope.inBlock(() => this.body(item));
    this.open.shift();
    return `switch (${code}) ${body.slice(0, -1)} break;}`;
  }
}
