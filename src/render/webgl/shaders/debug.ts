/** A point's w is its colour, as 0xRRGGBB. */
export const DEBUG_VERTEX = `
layout(location = 0) in vec4 point;
out vec4 vColor;
void main() {
  vColor = vec4(vec3((ivec3(point.w) >> ivec3(16, 8, 0)) & 255) / 255., 1);
  gl_Position = toScreen * vec4(point.xyz - eye.xyz, 1);
}
`;

export const DEBUG_FRAGMENT = `
in vec4 vColor;
out vec4 pixel;
void main() { pixel = vColor; }
`;
