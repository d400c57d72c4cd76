import { TONE_MAPPINGS, type ToneMapping } from "../../../world/environment/environment.ts";

/** The brightest light that blooms any more for being brighter. */
export const GLOW_RANGE = 4;

const isChosen = (name: ToneMapping): string => `grading.y == ${TONE_MAPPINGS.indexOf(name)}.`;

// Khronos PBR Neutral leaves colours as they were authored until they are nearly white, but takes
// the 4% that a surface mirrors out of them, and so the hue out of dim light. The filmic curve is
// fitted to Kenney's platformer kit in Godot, and is straight in the dark. ACES is Hill's fit.
const TONE_MAPPING = `
vec3 neutralTones(vec3 color) {
  float darkest = min(min(color.r, color.g), min(color.b, .08));
  color -= darkest - 6.25 * darkest * darkest;
  float peak = max(max(color.r, color.g), color.b);
  if (peak <= .76) return color;
  float limited = 1. - .0576 / (peak - .52);
  return mix(vec3(limited), color * limited / peak, 1. / (1. + .15 * (peak - limited)));
}
vec3 toneMapped(vec3 color) {
#ifdef GRADED
  if (${isChosen("filmic")}) return 1. - exp(-color * (1.25 + 5. * color) / (1. + 1.2 * color));
  if (${isChosen("aces")}) {
    color = color * mat3(.59719, .35458, .04823, .076, .90834, .01566, .0284, .13383, .83777) / .6;
    color = (color * (color + .0245786) - .000090537) / (color * (.983729 * color + .432951) + .238081);
    return color * mat3(1.60475, -.53108, -.07367, -.10208, 1.10813, -.00605, -.00327, -.07276, 1.07602);
  }
  if (${isChosen("none")}) return color;
#endif
  return neutralTones(color);
}
`;

/**
 * Every fragment shader of a picture includes this, and ends by calling `writePixel`.
 *
 * - `color` is linear, and may be above 1. It is exposed and may bloom. If `lit`, it is tone mapped.
 * - `alpha` fades the whole pixel. `cover` is how much it hides of what is behind: 0 is additive.
 * - `range` is the distance from the eye, or `NO_FOG`.
 *
 * A shader that also works on the colour in sRGB calls the two halves itself.
 */
export const OUTPUT = `
#define NO_FOG -1e20
layout(location = 0) out vec4 pixel;
#ifdef BLOOM
layout(location = 1) out vec4 glowPixel;
vec3 excessLight = vec3(0);
#endif
${TONE_MAPPING}
vec3 encode(vec3 color, bool lit) {
#ifdef GRADED
  color = clamp(color * grading.x, 0., 1e6);
#endif
#ifdef BLOOM
  float peak = max(max(color.r, color.g), max(color.b, 1e-6)), over = max(peak - bloom.x, 0.);
  excessLight = color / peak * min(over * over / (over + .2) / ${GLOW_RANGE}., 1.);
#endif
  color = clamp(lit ? toneMapped(color) : color, 0., 1.);
  return mix(1.055 * pow(color, vec3(1. / 2.4)) - .055, color * 12.92, lessThan(color, vec3(.0031308)));
}
void writeEncoded(vec3 color, float alpha, float cover, float range) {
#ifdef UNFOGGED
  float fogged = 0.;
#else
  float fogged = clamp(range * fogRamp.x + fogRamp.y, 0., 1.);
  color = mix(color, fog.rgb * cover, fogged);
#endif
  pixel = vec4(color, cover) * alpha;
#ifdef BLOOM
  glowPixel = vec4(excessLight * (1. - fogged), cover) * alpha;
#endif
}
void writePixel(vec3 color, bool lit, float alpha, float cover, float range) {
  writeEncoded(encode(color, lit), alpha, cover, range);
}
`;
