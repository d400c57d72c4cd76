import { type Signature, signaturesOf } from "./built-ins.ts";
import { type Scope, unknownName } from "./scope.ts";
import { isName, mistake, PRECEDENCE, type Token, type TokenReader, tooLarge } from "./tokens.ts";
import { SAMPLER, SHAPES, splitArray, symbolOf } from "./types.ts";
import {
  allConstant,
  balanced,
  binary,
  codesOf,
  constructArray,
  constructShape,
  constructWhole,
  converted,
  element,
  expectType,
  expectWritable,
  literal,
  numberOf,
  swizzle,
  unary,
  type Value,
  wrongOperands,
} from "./values.ts";

const MAX_ARRAY_LENGTH = 1024;
/** Functions that each call the last one twice would keep a driver compiling for hours. */
const MAX_COST = 30_000;

export const PRECISIONS = ["lowp", "mediump", "highp"];

/** The signature that fits exactly, or else the first that fits once constants are converted. */
function overloadFor<Each extends Signature>(
  signatures: readonly Each[],
  values: readonly Value[],
): Each | undefined {
  const fitting = signatures.filter(
    ({ parameters }) =>
      parameters.length === values.length &&
      values.every((value, at) => converted(value, parameters[at])),
  );
  const isExact = ({ parameters }: Each): boolean =>
    values.every(({ type }, at) => type === parameters[at]);
  return fitting.find(isExact) ?? fitting[0];
}

/** Reads types and expressions, checks them, and gives their GLSL. */
export class ExpressionReader {
  constructor(
    readonly tokens: TokenReader,
    readonly scope: Scope,
  ) {}

  /** Precisions are dropped, as everything is computed in the highest. */
  type(): string {
    const { tokens, scope } = this;
    tokens.take(...PRECISIONS);
    if (!isName(tokens.peek().text)) throw tokens.unexpected("float");
    const token = tokens.next();
    if (!scope.isType(token.text)) throw scope.unknown(token);
    return this.withLength(token.text);
  }

  /** Makes an array of a type, if a length in square brackets comes next. */
  withLength(type: string): string {
    const { tokens } = this;
    const start = tokens.peek();
    if (!tokens.take("[")) return type;
    if (type.includes("[") || type === SAMPLER || type === "void")
      throw mistake("shader-unsupported", start, { name: `${type}[]` });
    if (tokens.take("]")) return `${type}[]`;
    const [length] = expectType(this.expression(), "int", start).numbers ?? [];
    if (length === undefined) throw mistake("shader-not-constant", start);
    if (!(length >= 1 && length <= MAX_ARRAY_LENGTH)) {
      const range = { value: `${length}`, least: 1, most: MAX_ARRAY_LENGTH };
      throw mistake("shader-out-of-range", start, range);
    }
    tokens.expect("]");
    return `${type}[${length}]`;
  }

  /** An expression of this type. An array may be in braces, and may settle an open length. */
  typed(type: string): Value {
    const { tokens } = this;
    const start = tokens.peek();
    const [inArray, length] = splitArray(type);
    if (length !== undefined && tokens.take("{"))
      return constructArray(start, type, this.list("}"));
    const value = this.expression();
    const settles = length === 0 && value.type.startsWith(`${inArray}[`);
    return settles ? value : expectType(value, type, start);
  }

  expression(): Value {
    const { tokens, scope } = this;
    return tokens.nested(() => {
      const left = this.binary(1);
      const token = tokens.peek();
      if (tokens.take("?")) return this.choice(expectType(left, "bool", token), token);
      if (!/^([-+*/%&|^]|<<|>>)?=$/.test(token.text)) return left;
      tokens.next();
      expectWritable(left, token);
      const { type } = left;
      if (token.text !== "=")
        return expectType(
          binary(token, token.text.slice(0, -1), left, this.expression()),
          type,
          token,
        );
      const { code } = this.typed(type);
      if (left.variable === "ALBEDO" && scope.current?.builtIns.get("ALBEDO") === 1)
        scope.replacesSurface = true;
      return { type, code: `(${left.code} = ${code})` };
    });
  }

  private choice(condition: Value, token: Token): Value {
    const first = this.expression();
    this.tokens.expect(":");
    const [a, b] = balanced(first, this.expression());
    if (a.type !== b.type || !SHAPES.has(a.type)) throw wrongOperands(token, [a, b]);
    const code = `(${condition.code} ? ${a.code} : ${b.code})`;
    return { type: a.type, code, isConstant: allConstant([condition, a, b]) };
  }

  private binary(leastPrecedence: number): Value {
    const { tokens } = this;
    let value = this.prefixed();
    for (let level; (level = PRECEDENCE.get(tokens.peek().text) ?? 0) >= leastPrecedence;) {
      const token = tokens.next();
      value = binary(token, token.text, value, this.binary(level + 1));
    }
    return value;
  }

  private prefixed(): Value {
    const { tokens } = this;
    const start = tokens.peek();
    this.charge(1, start);
    if (tokens.take("-", "+", "!", "~", "++", "--"))
      return tokens.nested(() => unary(start, this.prefixed()));
    let value = this.primary();
    for (;;) {
      const token = tokens.peek();
      if (tokens.take("++", "--")) value = unary(token, value, true);
      else if (tokens.take(".")) value = this.member(value, tokens.name());
      else if (tokens.take("[")) {
        value = element(value, this.expression(), token);
        tokens.expect("]");
      } else break;
    }
    // An array that is read by element is written out in full where it is used whole.
    if (value.elementCode) this.charge(splitArray(value.type)[1]!, start);
    return value;
  }

  private member(value: Value, token: Token): Value {
    const [, length] = splitArray(value.type);
    if (length && token.text === "length") {
      this.tokens.expect("(");
      this.tokens.expect(")");
      return literal("int", length);
    }
    const fields = this.scope.structs.get(value.type);
    if (!fields) return swizzle(value, token);
    const type = fields.get(token.text);
    if (!type) throw unknownName(token, [...fields.keys()]);
    return { ...value, type, code: `${value.code}.${symbolOf(token.text)}` };
  }

  private primary(): Value {
    const { tokens, scope } = this;
    const token = tokens.peek();
    if (tokens.take("(")) {
      const inner = this.expression();
      tokens.expect(")");
      return inner;
    }
    if (/^\.?\d/.test(token.text)) return numberOf(tokens.next());
    if (!isName(token.text)) throw tokens.unexpected("1.0");
    if (scope.isType(token.text)) return this.construction(token);
    tokens.next();
    return tokens.take("(") ? this.call(token, this.list(")")) : scope.variable(token);
  }

  private list(close: string): Value[] {
    return this.tokens.list(close, () => this.expression());
  }

  private construction(token: Token): Value {
    const type = this.type();
    this.tokens.expect("(");
    const values = this.list(")");
    if (type.includes("[")) return constructArray(token, type, values);
    if (SHAPES.has(type)) return constructShape(token, values);
    return constructWhole(token, type, [...(this.scope.structs.get(type)?.values() ?? [])], values);
  }

  private call(token: Token, given: readonly Value[]): Value {
    const { scope } = this;
    const name = token.text;
    if (scope.functions.has(name) && scope.hasVariable(name))
      throw mistake("shader-name-taken", token, { name });
    const declared = scope.functions.get(name)?.filter(({ role }) => role === "helper") ?? [];
    const builtIn = signaturesOf(name);
    if (declared.length + builtIn.length === 0) throw scope.unknown(token);
    const own = overloadFor(declared, given);
    const signature = own ?? overloadFor(builtIn, given);
    if (!signature) throw wrongOperands(token, given);
    const type = signature.result;
    const values = given.map((value, at) => converted(value, signature.parameters[at])!);
    if (own) {
      if (own === scope.current)
        throw mistake("shader-unsupported", token, { name: `${name}() → ${name}()` });
      values.forEach((value, at) => own.outputs[at] && expectWritable(value, token));
      for (const each of [...own.uses, own]) scope.current?.uses.add(each);
      for (const each of own.builtIns.keys()) scope.current?.builtIns.set(each, 1);
      this.charge(own.cost, token);
      return { type, code: `${symbolOf(name)}(${codesOf(values)})` };
    }
    if (name === "modf") expectWritable(values[1], token);
    const code =
      name === "fma"
        ? `(${values[0].code} * ${values[1].code} + ${values[2].code})`
        : `${name.replace(/Coarse|Fine/, "")}(${codesOf(values)})`;
    // Godot's screen has Y down.
    return {
      type,
      code: name.startsWith("dFdy") ? `(-${code})` : code,
      isConstant: allConstant(values),
    };
  }

  private charge(cost: number, token: Token): void {
    const { current } = this.scope;
    if (current && (current.cost += cost) > MAX_COST) throw tooLarge(token);
  }
}
