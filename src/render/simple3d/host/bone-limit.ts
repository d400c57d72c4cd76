/** Simple3D reads a bone's number as a signed byte. */
const MAX_BONES = 128;
/** For Simple3D's other uniforms, and the browser's own. */
const RESERVED_VECTORS = 32;
/** Simple3D compiles a shader for each palette size that it meets. */
const PALETTE_SIZES = [8, 32, 64, 96, 112];

/** How many matrices one draw call may use. */
export const boneLimit = (vertexUniformVectors: number): number =>
  Math.min(MAX_BONES, Math.floor((vertexUniformVectors - RESERVED_VECTORS) / 4));

export const paletteSize = (bones: number, limit: number): number =>
  Math.min(limit, PALETTE_SIZES.find((size) => size >= bones) ?? limit);
