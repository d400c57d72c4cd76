/** A point's w chooses its colour: 0 for a bone, 1 for a box. */
export const DEBUG_VERTEX = `
layout(location = 0) in vec4 point;
out vec4 vColor;
void main() {
  vColor = mix(vec4(1, 0, 1, 1), vec4(0, .8, 0, 1), point.w);
  gl_Position = toScreen * vec4(point.xyz - eye.xyz, 1);
}
`;

export const DEBUG_FRAGMENT = `
in vec4 vColor;
out vec4 pixel;
void main() { pixel = vColor; }
`;
