import { GLOW_RANGE } from "../shaders/output.ts";
import type { Shader } from "../shaders/shader.ts";

const screenShader = (fragment: string): Shader => ({
  vertex: `
out vec2 vUv;
void main() {
  vUv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.;
  gl_Position = vec4(vUv * 2. - 1., 0, 1);
}
`,
  fragment: `
in vec2 vUv;
out vec4 pixel;
uniform sampler2D glow, picture;
${fragment}`,
  samplers: ["glow", "picture"],
});

// Four filtered reads, each `reach` texels off the middle. When blending, the result replaces
// `share` of the target.
export const BLUR_SHADER = screenShader(`
uniform float reach, share;
void main() {
  vec4 away = vec4(1, 1, -1, 1) * reach / vec2(textureSize(glow, 0)).xyxy;
  vec4 sum = texture(glow, vUv + away.xy) + texture(glow, vUv - away.xy) +
    texture(glow, vUv + away.zw) + texture(glow, vUv - away.zw);
  pixel = vec4(sum.rgb / 4., 1) * share;
}
`);

// The glow is screened over the picture, so it never clips. It raises the alpha as much as its
// brightest channel, so that it also shows over the backdrop.
export const COMPOSITE_SHADER = screenShader(`
void main() {
  vec3 light = 1. - exp(-texture(glow, vUv).rgb * bloom.y * ${2 * GLOW_RANGE}.);
  pixel = texelFetch(picture, ivec2(gl_FragCoord), 0);
  pixel += vec4(light, max(max(light.r, light.g), light.b)) * (1. - pixel);
}
`);
