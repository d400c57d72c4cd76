// A type is its name as a shader writes it: `vec3`, a struct's name, or `float[4]`.

export type Scalar = "float" | "int" | "uint" | "bool";

/** A scalar, a vector or a square matrix. */
export interface Shape {
  readonly scalar: Scalar;
  readonly rows: number;
  readonly columns: number;
}

export const vectorOf = (scalar: Scalar, rows: number): string =>
  rows === 1 ? scalar : `${scalar === "float" ? "" : scalar[0]}vec${rows}`;

export const SHAPES = new Map<string, Shape>();
for (let rows = 1; rows <= 4; rows++) {
  for (const scalar of ["float", "int", "uint", "bool"] as const)
    SHAPES.set(vectorOf(scalar, rows), { scalar, rows, columns: 1 });
  if (rows > 1) SHAPES.set(`mat${rows}`, { scalar: "float", rows, columns: rows });
}

export const SAMPLER = "sampler2D";

export const isBuiltInType = (name: string): boolean =>
  SHAPES.has(name) || name === SAMPLER || name === "void";

/** The length is 0 for `float[]`, and undefined for a type that is no array. */
export function splitArray(type: string): [element: string, length?: number] {
  const [element, rest] = type.split("[");
  return rest === undefined ? [element] : [element, Number(rest.slice(0, -1))];
}

/** A user's name in GLSL. Nothing of ours starts like these, and GLSL forbids two underscores. */
export const symbolOf = (name: string): string =>
  /^_|__/.test(name) ? `U${name.replace(/_/g, "_u")}` : `u_${name}`;

export const glslType = (type: string): string =>
  type.replace(/^\w+/, (name) => (isBuiltInType(name) ? name : symbolOf(name)));
