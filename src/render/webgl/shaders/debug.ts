import { OUTPUT } from "./output.ts";
import type { Shader } from "./shader.ts";

/** A point's w is its colour, as 0xRRGGBB. */
export const DEBUG_SHADER: Shader = {
  mayBeLate: true,
  vertex: `
layout(location = 0) in vec4 point;
out vec3 vColor;
void main() {
  vColor = vec3((ivec3(point.w) >> ivec3(16, 8, 0)) & 255) / 255.;
  gl_Position = toScreen * vec4(point.xyz - eye.xyz, 1);
}
`,
  fragment: `
in vec3 vColor;
${OUTPUT}
void main() { writeEncoded(vColor, 1., 1., NO_FOG); }
`,
};
