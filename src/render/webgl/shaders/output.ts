// Khronos PBR Neutral, which leaves colours as they were authored until they are nearly white.
const TONE_MAPPING = `
vec3 toneMapped(vec3 color) {
  float darkest = min(min(color.r, color.g), min(color.b, .08));
  color -= darkest - 6.25 * darkest * darkest;
  float peak = max(max(color.r, color.g), color.b);
  if (peak <= .76) return color;
  float limited = 1. - .0576 / (peak - .52);
  return mix(vec3(limited), color * limited / peak, 1. / (1. + .15 * (peak - limited)));
}
`;

/**
 * Every fragment shader of a picture includes this, and ends by calling `writePixel`.
 *
 * - `color` is linear, and may be above 1. If `lit`, it is exposed and tone mapped.
 * - `alpha` fades the whole pixel. `cover` is how much it hides of what is behind: 0 is additive.
 * - `range` is the distance from the eye, or `NO_FOG`.
 *
 * A shader that also works on the colour in sRGB calls the two halves itself.
 */
export const OUTPUT = `
#define NO_FOG -1e20
out vec4 pixel;
${TONE_MAPPING}
vec3 encode(vec3 color, bool lit) {
  color = clamp(lit ? toneMapped(color) : color, 0., 1.);
  return mix(1.055 * pow(color, vec3(1. / 2.4)) - .055, color * 12.92, lessThan(color, vec3(.0031308)));
}
void writeEncoded(vec3 color, float alpha, float cover, float range) {
  float fogged = clamp(range * fogRamp.x + fogRamp.y, 0., 1.);
  pixel = vec4(mix(color, fog.rgb * cover, fogged), cover) * alpha;
}
void writePixel(vec3 color, bool lit, float alpha, float cover, float range) {
  writeEncoded(encode(color, lit), alpha, cover, range);
}
`;
