export type ProblemValues = Readonly<Record<string, string | number | readonly string[]>>;

/** Something that went wrong or was repaired. Each area's `problems.ts` puts its own into words. */
export interface Problem {
  readonly code: string;
  readonly values: ProblemValues;
  /** An earlier problem that led to this one, and is told after it. */
  readonly reason?: Problem;
}

/** A problem that stops what was asked for. */
export class Failure extends Error implements Problem {
  /** The physics extension has its own copy of this class, and each must know the other's. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // A subclass inherits this, and must not claim every failure.
    if (this !== Failure) return super[Symbol.hasInstance](value);
    return value instanceof Error && value.name === "Rig3D failure";
  }

  override readonly name = "Rig3D failure";
  reason?: Problem;

  constructor(
    readonly code: string,
    readonly values: ProblemValues,
  ) {
    super(`${code} ${JSON.stringify(values)}`);
  }

  because(reason: Problem): this {
    this.reason = reason;
    return this;
  }
}

/** For a problem that has no values. */
export type NoValues = Record<string, never>;

type ValuesOf<Values> = Values extends NoValues ? [] : [values: Values];

export interface ProblemMakers<Codes> {
  failure<Code extends keyof Codes & string>(code: Code, ...values: ValuesOf<Codes[Code]>): Failure;
  warning<Code extends keyof Codes & string>(code: Code, ...values: ValuesOf<Codes[Code]>): Problem;
}

/** Typed constructors for one area's problems. `Codes` maps each code to its values. */
export function problemMakers<Codes>(): ProblemMakers<Codes> {
  return {
    failure: (code, ...values) => new Failure(code, (values[0] ?? {}) as ProblemValues),
    warning: (code, ...values) => ({ code, values: (values[0] ?? {}) as ProblemValues }),
  };
}
