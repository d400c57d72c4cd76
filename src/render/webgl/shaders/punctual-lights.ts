// How a shader finds the point and spot lights that reach a pixel.

export const MAX_LIGHTS = 256;
/** Up to this many are uniforms, which every pixel tries. More are sorted into clusters. */
export const MAX_UNIFORM_LIGHTS = 4;
/** In floats: position and 1/range², colour and cone slope, direction and cone offset. */
export const LIGHT_SIZE = 12;

/** The view is cut into this many columns, as many rows, and as many slices of depth. */
export const SLABS = 64;
/** The 32-bit words of a slab's mask, which has a bit for each light. */
export const MASK_WORDS = MAX_LIGHTS / 32;
/** The light table holds the lights, and from this texel the masks. */
export const MASKS_AT = (MAX_LIGHTS * LIGHT_SIZE) / 4;

export const LIGHT_TABLE = `
#ifdef CLUSTERED_LIGHTS
uniform highp usampler2D lightTable;
uvec4 lightTexel(int at) { return texelFetch(lightTable, ivec2(at, 0), 0); }
#define lightVector(at) uintBitsToFloat(lightTexel(at))
#else
#define lightVector(at) lights[at]
#endif
`;

/**
 * Runs `statement` for each light in reach, with `toLight`, `strength` and `lightColor`. A cluster's
 * lights are those in the masks of its column, its row and its slice. GLSL ES 3.0 has no `findLSB`,
 * so a bit's place is read from the exponent of a float.
 */
export const forEachLight = (statement: string): string => `
#ifdef PUNCTUAL_LIGHTS
#ifdef CLUSTERED_LIGHTS
  vec4 clip = toScreen * vec4(vPosition, 1);
  vec3 inView = vec3(clip.xy / clip.w * .5 + .5, sqrt(max((-dot(vPosition, back.xyz) - slices.x) * slices.y, 0.)));
  ivec3 masks = ${MASKS_AT} + ${MASK_WORDS / 4} *
    (ivec3(clamp(inView * ${SLABS}., 0., ${SLABS - 1}.)) + ivec3(0, 1, 2) * ${SLABS});
  uvec4 words = uvec4(0);
  for (int first = 0; first < int(ambient.w); first += 32, words = words.yzwx) {
    if ((first & 127) == 0) {
      words = lightTexel(masks.x) & lightTexel(masks.y) & lightTexel(masks.z);
      masks++;
    }
    for (uint bits = words.x; bits != 0u; bits &= bits - 1u) {
      int at = 3 * (first + (floatBitsToInt(float(bits & ~(bits - 1u))) >> 23) - 127);
#else
  {
    for (int at = 0; at < min(int(ambient.w), ${MAX_UNIFORM_LIGHTS}) * 3; at += 3) {
#endif
      vec4 source = lightVector(at);
      vec3 toLight = source.xyz - vPosition;
      float squared = max(dot(toLight, toLight), 1e-20), near = 1. - squared * source.w;
      if (near <= 0.) continue;
      vec4 emitted = lightVector(at + 1), beam = lightVector(at + 2);
      vec3 lightColor = emitted.rgb;
      toLight *= inversesqrt(squared);
      float cone = clamp(beam.w - dot(toLight, beam.xyz) * emitted.w, 0., 1.);
      float strength = near * near * cone * cone;
      ${statement}
    }
  }
#endif
`;
