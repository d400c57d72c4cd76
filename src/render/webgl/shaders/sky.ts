import { OUTPUT } from "./output.ts";
import type { Shader } from "./shader.ts";

/** One triangle that covers the picture. */
export const SKY_VERTEX = `
out vec3 vRay;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4. - 1.;
  vRay = right.xyz * right.w * corner.x + up.xyz * up.w * corner.y - back.xyz;
  gl_Position = vec4(corner, 0, 1);
}
`;

export const GRADIENT_SKY_SHADER: Shader = {
  vertex: SKY_VERTEX,
  fragment: `
in vec3 vRay;
${OUTPUT}
void main() {
  float low = 1. - max(normalize(vRay).y, 0.), square = low * low;
  writeEncoded(mix(skyTop.rgb, skyHorizon.rgb, square * square * low), 1., 1., NO_FOG);
}
`,
};
