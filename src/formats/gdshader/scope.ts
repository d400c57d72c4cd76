import type { Failure } from "../../core/problem.ts";
import {
  CONSTANTS,
  FUNCTION_NAMES,
  type Processor,
  RENAMED_SINCE_GODOT_3,
  type Signature,
  UNSUPPORTED,
  VARIABLES,
  words,
} from "./built-ins.ts";
import { mistake, type Token } from "./tokens.ts";
import { isBuiltInType, SHAPES } from "./types.ts";
import { literal, type Value } from "./values.ts";

/** Something declared outside the functions, which a stage gets only if it uses it. */
export interface Declaration {
  readonly code: string;
  /** A statement that gives it its value. */
  readonly setUp?: string;
}

export interface Variable extends Value {
  readonly declaration?: Declaration;
}

export interface ShaderFunction extends Signature, Declaration {
  readonly role: Processor | "helper";
  code: string;
  /** For each parameter, whether it is `out` or `inout`. */
  readonly outputs: readonly boolean[];
  /** With all that the functions it calls use. */
  readonly uses: Set<Declaration>;
  /** How often it mentions each built-in variable. */
  readonly builtIns: Map<string, number>;
  /** Its operations, with those of each call written out, as a driver does. */
  cost: number;
}

const KEYWORDS = words(`if else for while do switch case default break continue return discard
  const struct uniform varying in out inout flat smooth lowp mediump highp shader_type render_mode`);

/** Says that a name is another version's, if it is, or else suggests one of `names`. */
export function unknownName(token: Token, names: readonly string[]): Failure {
  const name = token.text;
  const instead = RENAMED_SINCE_GODOT_3.get(name);
  if (instead) return mistake("shader-from-godot-3", token, { name, instead });
  if (UNSUPPORTED.test(name)) return mistake("shader-unsupported", token, { name });
  return mistake("shader-unknown-name", token, { name, names });
}

/** The names that are known at the place that is being read. */
export class Scope {
  /** Each struct's fields and their types. */
  readonly structs = new Map<string, Map<string, string>>();
  readonly functions = new Map<string, ShaderFunction[]>();
  /** The function that is being read. */
  current: ShaderFunction | undefined;
  replacesSurface = false;
  /** The built-in variables that are given a value anywhere. */
  readonly written = new Set<string>();
  private readonly blocks = [new Map<string, Variable>()];

  isType(name: string): boolean {
    return isBuiltInType(name) || this.structs.has(name);
  }

  inBlock<Result>(read: () => Result): Result {
    this.blocks.unshift(new Map());
    const result = read();
    this.blocks.shift();
    return result;
  }

  checkFree(token: Token, mayBeFunction = false): void {
    const name = token.text;
    if (
      this.blocks[0].has(name) ||
      this.isType(name) ||
      KEYWORDS.includes(name) ||
      /^(true|false)$/.test(name) ||
      (!mayBeFunction && this.blocks.length === 1 && this.functions.has(name))
    )
      throw mistake("shader-name-taken", token, { name });
  }

  declare(token: Token, variable: Variable): void {
    this.checkFree(token);
    this.blocks[0].set(token.text, { ...variable, variable: token.text });
  }

  hasVariable(name: string): boolean {
    return this.blocks.some((block) => block.has(name));
  }

  variable(token: Token): Value {
    const name = token.text;
    const { current } = this;
    const declared = this.blocks.find((block) => block.has(name))?.get(name);
    if (declared?.declaration) current?.uses.add(declared.declaration);
    if (declared) return declared;
    const constant = CONSTANTS.get(name);
    if (constant) return { ...literal(...constant), variable: name };
    const builtIn = VARIABLES[current?.role ?? "helper"].get(name);
    if (builtIn) {
      current?.builtIns.set(name, (current.builtIns.get(name) ?? 0) + 1);
      return {
        ...builtIn,
        code: `g_${name}`,
        variable: name,
        onWrite: () => this.written.add(name),
      };
    }
    const places = Object.entries(VARIABLES).flatMap(([role, table]) =>
      table.has(name) ? `${role}()` : [],
    );
    throw places.length > 0
      ? mistake("shader-misplaced", token, { name, places })
      : this.unknown(token);
  }

  unknown(token: Token): Failure {
    const tables = [
      ...this.blocks,
      this.functions,
      this.structs,
      VARIABLES[this.current?.role ?? "helper"],
      SHAPES,
    ];
    const names = [...tables.flatMap((table) => [...table.keys()]), ...FUNCTION_NAMES];
    return unknownName(
      token,
      names.filter((name) => name !== token.text),
    );
  }
}
