shader_type spatial;

uniform vec3 color : source_color = vec3(1.0, 0.3, 0.6);
uniform float count = 3.0;

varying float height;

void vertex() {
  height = VERTEX.y;
  VERTEX += NORMAL * 0.04 * sin(height * 9.0 + TIME * 4.0);
}

void fragment() {
  float stripe = smoothstep(-0.1, 0.1, sin((height * count - TIME * 0.5) * TAU));
  ALBEDO = mix(ALBEDO, color, stripe);
}
