// Works out the values that must be known before a shader runs: defaults, sizes and conditions.

/** As C computes it. */
export function compute(operator: string, a: number, b: number, isWhole: boolean): number {
  const results: Record<string, number | boolean> = {
    "+": a + b,
    "-": a - b,
    "*": a * b,
    "/": isWhole ? Math.trunc(a / b) : a / b,
    "%": a % b,
    "<<": a << b,
    ">>": a >> b,
    "&": a & b,
    "|": a | b,
    "^": a ^ b,
    "<": a < b,
    ">": a > b,
    "<=": a <= b,
    ">=": a >= b,
    "==": a === b,
    "!=": a !== b,
    "&&": a !== 0 && b !== 0,
    "||": a !== 0 || b !== 0,
  };
  return Number(results[operator]);
}

export const computeUnary = (operator: string, value: number): number =>
  operator === "-" ? -value : operator === "!" ? Number(!value) : operator === "~" ? ~value : value;

/** The matrix with `value` along its diagonal, column by column. */
export const diagonal = (size: number, value: number): number[] =>
  Array.from({ length: size * size }, (_, at) => (at % (size + 1) === 0 ? value : 0));
