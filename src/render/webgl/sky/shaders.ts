import { OUTPUT } from "../shaders/output.ts";
import type { Shader } from "../shaders/shader.ts";
import { SKY_VERTEX } from "../shaders/sky.ts";

// Directions here are a cube map's, whose Z is the opposite of the world's.
const FACE_VERTEX = `
uniform int face;
out vec2 vUv;
out vec3 vRay;
void main() {
  vUv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.;
  vec2 at = vUv * 2. - 1.;
  float side = (face & 1) == 0 ? 1. : -1.;
  vRay = face < 2 ? vec3(side, -at.y, -side * at.x) :
    face < 4 ? vec3(at.x, side, side * at.y) : vec3(side * at.x, -at.y, side);
  gl_Position = vec4(at, 0, 1);
}
`;

const faceShader = (fragment: string): Shader => ({
  vertex: FACE_VERTEX,
  fragment: `
in vec2 vUv;
in vec3 vRay;
out vec4 texel;
uniform float level;
${fragment}`,
  samplers: ["picture"],
});

// Copies a panorama or one face's picture, with premultiplied alpha. A vector costume may have a
// clear rim about a texel wide, which would show as a seam, so what lies inside it is read instead.
export const PICTURE_SHADER = faceShader(`
uniform sampler2D picture;
uniform bool isPanorama;
void main() {
  vec3 ray = normalize(vRay);
  vec2 around = vec2(atan(ray.x, ray.z) / ${2 * Math.PI} + .5, acos(ray.y) / ${Math.PI});
  vec2 uv = isPanorama ? around : vUv, rim = min(2.5 * exp2(max(level, 0.)) / vec2(textureSize(picture, 0)), .5);
  texel = textureLod(picture, uv, level);
  if (texel.a < 1.) texel = textureLod(picture, clamp(uv, rim, 1. - rim), level);
  texel.rgb *= texel.a;
}
`);

// Three octaves of value noise, flattened into banks of cloud above the horizon and below it.
export const PROCEDURAL_SHADER = faceShader(`
uniform vec3 top, horizon, bottom, clouds;
float valueNoise(vec3 at) {
  vec3 cell = floor(at), share = smoothstep(0., 1., at - cell);
  vec4 near = vec4(0, 1, 37, 38) + dot(cell, vec3(1, 37, 151)), far = near + 151.;
  vec4 four = mix(fract(sin(near) * 437.5), fract(sin(far) * 437.5), share.z);
  vec2 two = mix(four.xy, four.zw, share.y);
  return mix(two.x, two.y, share.x);
}
void main() {
  vec3 ray = normalize(vRay), at = ray * vec3(3, 8, 3);
  float far = pow(max(1. - abs(ray.y), 1e-4), 4.);
  float cloud = .6 * valueNoise(at) + .28 * valueNoise(at * 2.3 + 5.) + .12 * valueNoise(at * 5.1 + 9.);
  vec3 color = mix(ray.y > 0. ? top : bottom, horizon, far);
  texel = vec4(mix(color, clouds, .7 * smoothstep(.5, .75, cloud) * smoothstep(0., .15, abs(ray.y))), 1);
}
`);

// Averages the sky over GGX's lobe, for a viewer along the normal. The samples lie on a spiral, and
// each reads the mipmap whose texels are as large as its share of the lobe. `level` is the mipmap
// with texels of one steradian.
export const PREFILTER_SHADER = faceShader(`
uniform highp samplerCube skyLight;
uniform float alpha, samples;
void main() {
  vec3 normal = normalize(vRay), across = normalize(cross(normal, abs(normal.y) < .9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  mat3 basis = mat3(across, cross(normal, across), normal);
  float a2 = alpha * alpha;
  vec4 sum = vec4(0);
  for (float at = .5; at < samples; at++) {
    float share = at / samples / (1. + a2), spread = 1. + (a2 - 1.) * share;
    float cosine = 2. * (1. - share) / spread - 1., turn = ${2 * Math.PI} * fract(at * .618034);
    vec3 ray = basis * vec3(vec2(cos(turn), sin(turn)) * sqrt(max(1. - cosine * cosine, 0.)), cosine);
    float area = ${4 * Math.PI} * a2 / (spread * spread * samples * (1. + a2));
    sum += vec4(textureLod(skyLight, ray, level + .5 * log2(area) + .5).rgb, 1) * cosine;
  }
  texel = sum / sum.a;
}
`);

const backgroundShader = (fragment: string): Shader => ({
  vertex: SKY_VERTEX,
  fragment: `
in vec3 vRay;
uniform highp samplerCube skyLight;
${OUTPUT}
${fragment}`,
});

export const PICTURE_BACKGROUND = backgroundShader(`
uniform bool isHdr;
void main() {
  vec4 texel = texture(skyLight, vRay * vec3(1, 1, -1));
  writePixel(texel.rgb / max(texel.a, 1e-4), isHdr, texel.a, 1., NO_FOG);
}
`);

// The sun and the stars are too sharp to be painted into the map, and the sun can move.
export const PROCEDURAL_BACKGROUND = backgroundShader(`
uniform float stars;
void main() {
  vec3 ray = normalize(vRay), color = textureLod(skyLight, ray * vec3(1, 1, -1), 0.).rgb;
  float fromSun = distance(ray, toSun.xyz), blur = length(fwidth(ray));
  color += sun.rgb * (12. * (1. - smoothstep(.028, .028 + blur, fromSun)) + .5 * exp(-6. * fromSun));
  if (stars > 0.) {
    vec3 cell = floor(ray * 36.), chance = fract(sin(dot(cell, vec3(1, 73, 191)) + vec3(0, 1, 2)) * 437.5);
    float fromStar = distance(ray, normalize(cell + .25 + .5 * chance));
    color += stars * pow(fract(chance.x * 31.), 24.) * max(1. - fromStar / (.0005 + .8 * blur), 0.) * min(2. * abs(ray.y), 1.);
  }
  writePixel(color, false, 1., 1., NO_FOG);
}
`);
