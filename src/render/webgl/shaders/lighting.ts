export const SHADOW_MAP_SIZE = 2048;

// The built-in environment light: a bright upper half, a dim lower half and two soft boxes, which
// give metal something to reflect. Roughness widens each part by formula, so no texture is needed.
// At a roughness of 1 it is the diffuse irradiance.
const ENVIRONMENT_LIGHT = `
float environmentLight(vec3 direction, float alpha) {
  float blur = 2. * alpha * alpha / (1. + 3.2 * alpha * alpha);
  float rise = direction.y / (.04 + 1.4 * sqrt(blur));
  float upper = mix(smoothstep(-1., 1., rise), .5 + .5 * direction.y, alpha);
  float sharpness = 1. / (.06 + blur);
  vec2 boxes = vec2(dot(direction, vec3(-.7, .3, .648)), dot(direction, vec3(.25, .35, -.903)));
  return mix(.5, 1.25, upper) + dot(exp(sharpness * (boxes - 1.)), vec2(.3, .25)) * sharpness;
}
`;

// Nine filtered comparisons make the edge soft. Shadows fade out towards the map's border.
const SUN_VISIBILITY = `
#ifdef SHADOWS
uniform sampler2DShadow shadowMap;
float sunVisibility(vec3 normal) {
  vec3 at = (toShadow * vec4(vPosition + normal * toSun.w * 2.5, 1)).xyz;
  float border = max(max(abs(at.x), abs(at.y)), abs(at.z));
  if (border >= 1.) return 1.;
  float lit = 0.;
  for (int tap = 0; tap < 9; tap++) {
    vec2 offset = vec2(tap % 3 - 1, tap / 3 - 1) * ${1.2 / SHADOW_MAP_SIZE};
    lit += textureLod(shadowMap, at * .5 + .5 + vec3(offset, 0), 0.);
  }
  return mix(lit / 9., 1., smoothstep(.85, 1., border));
}
#else
float sunVisibility(vec3 normal) { return 1.; }
#endif
`;

// glTF's BRDF: GGX with height-correlated visibility, over Lambert. `boost` and `scattered` give
// back the light that rough surfaces bounce more than once, without which rough metal is dull.
// The two matrices are least-squares fits to the BRDF's integral over a white sky.
const PBR = `
vec3 direct(Surface s, vec3 toLight, float visibility) {
  vec3 halfway = toLight + s.toEye;
  halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
  float nl = max(dot(s.normal, toLight), 0.), nh = max(dot(s.normal, halfway), 0.);
  float a2 = s.alpha * s.alpha, d = nh * nh * (a2 - 1.) + 1.;
  float masking = nl * sqrt(mix(s.nv * s.nv, 1., a2)) + s.nv * sqrt(mix(nl * nl, 1., a2));
  vec3 fresnel = mix(s.f0, vec3(1), pow(clamp(1. - dot(s.toEye, halfway), 1e-4, 1.), 5.));
  return visibility * nl * (s.diffuse * .96 + fresnel * s.boost * (.5 * a2 / max(d * d * masking, 1e-12)));
}
vec3 indirect(inout Surface s, float roughness) {
  float grazing = 1. - s.nv;
  vec3 byAngle = vec3(1, grazing, pow(max(grazing, 1e-4), 5.)), byRoughness = vec3(1, roughness, s.alpha);
  float lost = max(s.alpha * dot(byAngle, mat3(-.998, 1.846, 2.737, 3.741, -3.771, -8.774, -2.037, 1.616, 5.753) * byRoughness), 0.);
  float rim = max(dot(byAngle, mat3(-.001, .001, 1.243, -.017, .17, -2.862, .02, -.183, 1.689) * byRoughness), 0.);
  vec3 once = s.f0 * (1. - lost - rim) + rim, average = mix(s.f0, vec3(1), 1. / 21.);
  vec3 scattered = once * average * lost / (1. - average * lost);
  s.boost = 1. + s.f0 * lost / (1. - lost);
  vec3 mirrored = normalize(mix(reflect(-s.toEye, s.normal), s.normal, s.alpha * s.alpha));
  return once * environmentLight(mirrored, s.alpha) +
    (scattered + s.diffuse * (1. - once - scattered)) * environmentLight(s.normal, 1.);
}
`;

// The 0.04 stands in for the reflection that tone mapping expects, and takes away again.
const TOON = `
vec3 direct(Surface s, vec3 toLight, float visibility) {
  float nl = dot(s.normal, toLight);
  float bands = .6 * smoothstep(.08, .12, nl) + .2 * smoothstep(.58, .62, nl);
  return (s.diffuse + .04) * bands * visibility;
}
vec3 indirect(inout Surface s, float roughness) { return s.diffuse + .04; }
`;

// Occlusion darkens a pale surface less, as light bounces between the sides of its crevices.
export const LIGHTING = `
struct Surface { vec3 normal, toEye, diffuse, f0, boost; float alpha, nv; };
${ENVIRONMENT_LIGHT}
${SUN_VISIBILITY}
#ifdef TOON
${TOON}
#else
${PBR}
#endif

vec3 shade(vec3 base, float metallic, float roughness, float occlusion, vec3 normal, vec3 vertexNormal) {
#ifdef TOON
  metallic = 0.;
#endif
  vec3 toEye = eye.w > 0. ? normalize(-vPosition) : back.xyz;
  Surface s = Surface(normal, toEye, base * (1. - metallic), mix(vec3(.04), base, metallic), vec3(1),
    roughness * roughness, clamp(dot(normal, toEye), 1e-3, 1.));
  vec3 light = indirect(s, roughness) * ambient.rgb;
#ifdef MAPS
  light *= occlusion / (1. - .97 * min(base, 1.) * (1. - occlusion));
#endif
  light += direct(s, toSun.xyz, sunVisibility(vertexNormal)) * sun.rgb;
#ifdef PUNCTUAL_LIGHTS
  for (int at = 0; at < int(ambient.w) * 3; at += 3) {
    vec3 toLight = lights[at].xyz - vPosition;
    float squared = max(dot(toLight, toLight), 1e-20), near = 1. - squared * lights[at].w;
    if (near <= 0.) continue;
    toLight *= inversesqrt(squared);
    float cone = clamp(lights[at + 2].w - dot(toLight, lights[at + 2].xyz) * lights[at + 1].w, 0., 1.);
    light += direct(s, toLight, near * near * cone * cone) * lights[at + 1].rgb;
  }
#endif
  return light;
}
`;
