// The shaders that blocks and patches know by name. They use only what a user's shader can, and
// work in world units, so that they look the same on a model of any scale.
import type { MaterialShader } from "../../model/material-shader.ts";
import { translateShader } from "./translate.ts";

const NOISE = `
float hash(vec3 p) {
  p = fract(p * vec3(.1127, .1379, .0973));
  p += dot(p, p.zxy + 27.17);
  return fract((p.x + p.y) * p.z);
}
float noise(vec3 p) {
  vec3 cell = floor(p), f = smoothstep(0., 1., p - cell);
  vec2 o = vec2(0, 1);
  vec4 low = vec4(hash(cell), hash(cell + o.xyx), hash(cell + o.xxy), hash(cell + o.xyy));
  vec4 high = vec4(hash(cell + o.yxx), hash(cell + o.yyx), hash(cell + o.yxy), hash(cell + o.yyy));
  vec4 x = mix(low, high, f.x);
  return mix(mix(x.x, x.y, f.y), mix(x.z, x.w, f.y), f.z);
}`;

const SOURCES: Record<string, string> = {
  dissolve: `
uniform float amount = .5;
uniform vec3 color : source_color = vec3(1, .5, .1);
uniform float edge = .06;
uniform float size = .15;
varying vec3 place;
${NOISE}
void vertex() { place = VERTEX * length(MODEL_MATRIX[1].xyz) / size; }
void fragment() {
  float grain = .7 * noise(place) + .3 * noise(place * 2.7);
  float left = mix(.01, .99, smoothstep(.1, .9, grain)) - amount;
  if (left < 0.) discard;
  float glow = (1. - smoothstep(0., edge + 1e-4, left * .5)) * clamp(amount * 20., 0., 1.);
  ALBEDO *= 1. - glow;
  EMISSION += color * glow * glow * 3.;
}`,
  hologram: `
render_mode unshaded, depth_draw_always;
uniform float amount = 1.;
uniform vec3 color : source_color = vec3(.2, .8, 1);
uniform float size = .06;
uniform float speed = 1.;
varying float height;
void vertex() { height = (MODEL_MATRIX * vec4(VERTEX, 0)).y; }
void fragment() {
  float rim = pow(1. - min(abs(dot(NORMAL, VIEW)), .999), 2.), time = TIME * speed;
  float phase = height / size - time * 2.;
  float lines = .5 + .5 * sin(phase * TAU) * max(1. - 2. * fwidth(phase), 0.);
  float sweep = pow(fract(height / size * .03 - time * .4), 12.);
  float shade = sqrt(dot(ALBEDO, vec3(.3, .5, .2)));
  ALBEDO = mix(ALBEDO, color * (.25 + shade + rim) + .4 * sweep + .15 * rim, amount);
  ALPHA *= mix(1., min(.35 + .3 * lines + .5 * rim + .3 * sweep, .95), amount);
}`,
  "rim light": `
uniform float amount = 1.;
uniform vec3 color : source_color = vec3(1, .9, .6);
uniform float sharpness = 2.5;
void fragment() {
  EMISSION += color * amount * 2. * pow(1. - clamp(dot(NORMAL, VIEW), 0., .999), sharpness);
}`,
  water: `
uniform float amount = 1.;
uniform vec4 color : source_color = vec4(.05, .45, .7, .8);
uniform float size = 1.;
uniform float speed = 1.;
uniform float height = .03;
varying vec3 place;
${NOISE}
float ripples(vec3 p) {
  vec3 drift = TIME * speed * vec3(.3, .45, .2);
  return noise(p * 1.6 + drift) + .5 * noise(p.zyx * 3.7 - drift * 1.4);
}
void vertex() {
  place = (MODEL_MATRIX * vec4(VERTEX, 1)).xyz / size;
  float swell = sin(place.x * 1.3 + TIME * speed * 1.5) * cos(place.z * .9 + TIME * speed);
  VERTEX += inverse(mat3(MODEL_MATRIX))[1] * swell * height * amount;
}
void fragment() {
  vec2 o = vec2(.03, 0);
  float level = ripples(place), near = amount / (1. + 12. * length(fwidth(place)));
  vec3 slope = vec3(ripples(place + o.xyy), ripples(place + o.yxy), ripples(place + o.yyx)) - level;
  slope = mat3(VIEW_MATRIX) * slope * 4. * near;
  NORMAL = normalize(NORMAL - slope + NORMAL * dot(slope, NORMAL));
  float glint = (1. - smoothstep(0., .07, abs(level - .8))) * .3 * min(near, 1.);
  float rim = pow(1. - clamp(dot(NORMAL, VIEW), 0., .999), 3.);
  ALBEDO = mix(color.rgb * (.6 + .5 * level), vec3(.7, .9, 1), min(glint + .25 * rim, 1.));
  ROUGHNESS = .12;
  ALPHA = mix(color.a, 1., max(rim, glint));
}`,
  wind: `
render_mode world_vertex_coords;
uniform float amount = 1.;
uniform float heading = 90.;
uniform float speed = 1.;
uniform float height = 2.;
void vertex() {
  vec3 along = vec3(sin(radians(heading)), 0, cos(radians(heading)));
  float up = max(VERTEX.y - NODE_POSITION_WORLD.y, 0.), time = TIME * speed;
  float phase = time * 2. - dot(NODE_POSITION_WORLD, along) * .7;
  float gust = .5 + .6 * sin(phase) + .25 * sin(phase * 2.3 + 1.);
  float bend = amount * .12 * min(up / height, 1.);
  VERTEX += up * bend * (along * gust + along.zyx * vec3(-.2, 0, .2) * sin(time * 3.1 + dot(VERTEX, vec3(1.5))));
  VERTEX.y -= up * bend * bend * gust * gust * .5;
}`,
};

export const STOCK_SHADER_NAMES = Object.keys(SOURCES);

/** What a block can name: these stored files, but for those that are only included, and ours. */
export const shaderNames = (stored: readonly string[]): string[] => [
  ...stored.filter((name) => !/\.gdshaderinc$/i.test(name)),
  ...STOCK_SHADER_NAMES,
];

const translated = new Map<string, MaterialShader>();

/** Case does not matter, nor what stands between the words of a name. */
export function stockShader(wanted: string): MaterialShader | undefined {
  const plain = (text: string): string => text.replace(/[\s_-]/g, "").toLowerCase();
  const name = STOCK_SHADER_NAMES.find((each) => plain(each) === plain(wanted));
  if (name && !translated.has(name)) {
    const shader = translateShader({ name, text: `shader_type spatial;${SOURCES[name]}` });
    // They move vertices only a little, so a forest that is out of view need not be drawn.
    translated.set(name, { ...shader, leavesBounds: false });
  }
  return translated.get(name!);
}
