// Vertex attributes in the smallest types that every GPU reads natively and that change no picture.
// Positions and UVs stay floats: pieces of a level must meet exactly, and so must a pixel art's texels.

const SHORT_ONE = 32_767;
const UNSIGNED_SHORT_ONE = 65_535;
const BYTE_BONES = 256;
/** The range of a direction's largest coordinate that shorts hold well. */
const MIN_SQUARED = 0.1 ** 2;
const MAX_SQUARED = 1.001 ** 2;

export interface Stream {
  readonly data: Float32Array | Int16Array | Uint16Array | Uint8Array;
  /** Numbers for each vertex. */
  readonly width: number;
  /** Whether the shader gets integers. Otherwise their range stands for -1 to 1, or 0 to 1. */
  readonly isInteger?: boolean;
}

export const floatStream = (data: Float32Array | undefined, width: number): Stream | undefined =>
  data && { data, width };

/** Normals or tangents. Those that a file made much longer or shorter than 1 stay floats. */
export function directionStream(from: Float32Array | undefined, width: 3 | 4): Stream | undefined {
  if (!from) return;
  const data = new Int16Array((from.length / width) * 4);
  for (let at = 0, to = 0; at < from.length; at += width, to += 4) {
    let largest = 0;
    for (let axis = 0; axis < width; axis++) {
      const value = from[at + axis];
      if (axis < 3 && value * value > largest) largest = value * value;
      // This runs before it is optimised, when calls of `Math` are slow. Storing drops the fraction.
      const clamped = value > 1 ? 1 : value < -1 ? -1 : value;
      data[to + axis] = clamped * SHORT_ONE + (value < 0 ? -0.5 : 0.5);
    }
    if (largest > MAX_SQUARED || (largest > 0 && largest < MIN_SQUARED))
      return { data: from, width };
  }
  return { data, width: 4 };
}

/** Colours that are brighter than white stay floats. */
export function colorStream(from: Float32Array | undefined): Stream | undefined {
  if (!from) return;
  const data = new Uint16Array(from.length);
  for (let at = 0; at < from.length; at++) {
    if (from[at] < 0 || from[at] > 1) return { data: from, width: 4 };
    data[at] = Math.round(from[at] * UNSIGNED_SHORT_ONE);
  }
  return { data, width: 4 };
}

export function boneStream(from: Uint16Array, paletteBones: number): Stream {
  return {
    data: paletteBones <= BYTE_BONES ? new Uint8Array(from) : from,
    width: 4,
    isInteger: true,
  };
}

/**
 * None if one bone moves each vertex. The first weight, which is the heaviest, takes up the others'
 * rounding, as weights that do not add up to 1 would pull a vertex towards the model's origin.
 */
export function weightStream(from: Float32Array): Stream | undefined {
  const data = new Uint16Array(from.length);
  let blends = false;
  for (let at = 0; at < from.length; at += 4) {
    let rest = 0;
    for (let slot = at + 1; slot < at + 4; slot++)
      rest += data[slot] = Math.round(from[slot] * UNSIGNED_SHORT_ONE);
    data[at] = UNSIGNED_SHORT_ONE - rest;
    blends ||= rest > 0;
  }
  return blends ? { data, width: 4 } : undefined;
}

/** Points an attribute at the bound array buffer, which holds the stream. */
export function pointAttribute(
  gl: WebGL2RenderingContext,
  location: number,
  { data, width, isInteger }: Stream,
): void {
  const unsigned = data instanceof Uint8Array ? gl.UNSIGNED_BYTE : gl.UNSIGNED_SHORT;
  const type =
    data instanceof Float32Array ? gl.FLOAT : data instanceof Int16Array ? gl.SHORT : unsigned;
  gl.enableVertexAttribArray(location);
  if (isInteger) gl.vertexAttribIPointer(location, width, type, 0, 0);
  else gl.vertexAttribPointer(location, width, type, true, 0, 0);
}

/** Whether a vertex has no normal, which leaves its surface unlit. */
export function lacksNormals(normals: Float32Array): boolean {
  for (let at = 0; at < normals.length; at += 3) {
    if (normals[at] === 0 && normals[at + 1] === 0 && normals[at + 2] === 0) return true;
  }
  return false;
}
