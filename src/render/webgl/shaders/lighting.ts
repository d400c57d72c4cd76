import { forEachLight, LIGHT_TABLE } from "./punctual-lights.ts";

// The built-in environment light: a bright upper half, a dim lower half and two soft boxes, which
// give metal something to reflect. Roughness widens each part by formula, so no texture is needed.
// At a roughness of 1 it is the diffuse irradiance.
// A sky map takes its place, and has a level for each roughness.
const ENVIRONMENT_LIGHT = `
#ifdef SKY_LIGHT
uniform highp samplerCube skyLight;
vec3 environmentLight(vec3 direction, float alpha) {
  return textureLod(skyLight, direction * vec3(1, 1, -1), skyScale.w * (2. * sqrt(alpha) - alpha)).rgb * skyScale.rgb;
}
vec3 evenSkyLight() { return (environmentLight(vec3(0, 1, 0), 1.) + environmentLight(vec3(0, -1, 0), 1.)) / 2.; }
#else
float environmentLight(vec3 direction, float alpha) {
  float blur = 2. * alpha * alpha / (1. + 3.2 * alpha * alpha);
  float rise = direction.y / (.04 + 1.4 * sqrt(blur));
  float upper = mix(smoothstep(-1., 1., rise), .5 + .5 * direction.y, alpha);
  float sharpness = 1. / (.06 + blur);
  vec2 boxes = vec2(dot(direction, vec3(-.7, .3, .648)), dot(direction, vec3(.25, .35, -.903)));
  return mix(.5, 1.25, upper) + dot(exp(sharpness * (boxes - 1.)), vec2(.3, .25)) * sharpness;
}
#endif
`;

// A box three texels wide makes the edge soft. It touches four by four texels, and each filtered
// comparison is placed so that it weighs two by two of them. Shadows fade out towards the map's border.
const SUN_VISIBILITY = `
#ifdef SHADOWS
uniform sampler2DShadow shadowMap;
float sunVisibility(vec3 normal) {
  vec3 at = (toShadow * vec4(vPosition + normal * toSun.w * 2.5, 1)).xyz;
  float border = max(max(abs(at.x), abs(at.y)), abs(at.z));
  if (border >= 1.) return 1.;
  at = at * .5 + .5;
  vec2 texel = at.xy / sun.w - .5, part = fract(texel);
  vec4 weights = vec4(2. - part, 1. + part);
  vec4 taps = ((texel - part).xyxy + vec4(-.5, -.5, 1.5, 1.5) + vec4(1, 1, part) / weights) * sun.w;
  float lit = dot(weights.xzxz * weights.yyww, vec4(
    textureLod(shadowMap, vec3(taps.xy, at.z), 0.), textureLod(shadowMap, vec3(taps.zy, at.z), 0.),
    textureLod(shadowMap, vec3(taps.xw, at.z), 0.), textureLod(shadowMap, vec3(taps.zw, at.z), 0.)));
  return mix(lit / 9., 1., smoothstep(.85, 1., border));
}
#else
float sunVisibility(vec3 normal) { return 1.; }
#endif
`;

// glTF's BRDF: GGX with height-correlated visibility, over Lambert. `boost` and `scattered` give
// back the light that rough surfaces bounce more than once, without which rough metal is dull.
// The two matrices are least-squares fits to the BRDF's integral over a white sky. The diffuse
// light passes only the dielectric's `coat`, or a partly metal surface would be dimmed twice.
const PBR = `
float fifthPower(float x) {
  float square = x * x;
  return square * square * x;
}
vec3 direct(Surface s, vec3 toLight, float visibility) {
  vec3 halfway = toLight + s.toEye;
  halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
  float nl = max(dot(s.normal, toLight), 0.), nh = max(dot(s.normal, halfway), 0.);
  float a2 = s.alpha * s.alpha, d = nh * nh * (a2 - 1.) + 1.;
  float masking = nl * sqrt(mix(s.nv * s.nv, 1., a2)) + s.nv * sqrt(mix(nl * nl, 1., a2));
  float edge = fifthPower(1. - max(dot(s.toEye, halfway), 0.)), share = visibility * nl;
  return s.diffuse * (.96 * share) +
    (s.f0 * (1. - edge) + edge) * s.boost * (share * (.5 * a2 / max(d * d * masking, 1e-12)));
}
vec3 indirect(inout Surface s, float roughness) {
  float grazing = 1. - s.nv;
  vec3 byAngle = vec3(1, grazing, fifthPower(grazing)), byRoughness = vec3(1, roughness, s.alpha);
  float lost = max(s.alpha * dot(byAngle, mat3(-.998, 1.846, 2.737, 3.741, -3.771, -8.774, -2.037, 1.616, 5.753) * byRoughness), 0.);
  float rim = max(dot(byAngle, mat3(-.001, .001, 1.243, -.017, .17, -2.862, .02, -.183, 1.689) * byRoughness), 0.);
  vec3 once = s.f0 * (1. - lost - rim) + rim, bounced = s.f0 * (lost * (20. / 21.)) + lost * (1. / 21.);
  vec3 scattered = once * bounced / (1. - bounced);
  float coat = (.04 * (1. - lost - rim) + rim) / (1. - .0857 * lost);
  s.boost = 1. + s.f0 * (lost / (1. - lost));
  vec3 mirrored = normalize(mix(reflect(-s.toEye, s.normal), s.normal, s.alpha * s.alpha));
#ifdef SKY_LIGHT
  // Light that bounces again still leaves near the mirror direction, which shows under a small sun.
  once += scattered;
  scattered = vec3(0);
#endif
  return once * environmentLight(mirrored, s.alpha) +
    (scattered + s.diffuse * (1. - coat)) * environmentLight(s.normal, 1.);
}
`;

// The 0.04 stands in for the reflection that tone mapping expects, and takes away again.
const TOON = `
vec3 direct(Surface s, vec3 toLight, float visibility) {
  float nl = dot(s.normal, toLight);
  float bands = .6 * smoothstep(.08, .12, nl) + .2 * smoothstep(.58, .62, nl);
  return (s.diffuse + .04) * bands * visibility;
}
#ifdef SKY_LIGHT
vec3 indirect(inout Surface s, float roughness) { return (s.diffuse + .04) * evenSkyLight(); }
#else
vec3 indirect(inout Surface s, float roughness) { return s.diffuse + .04; }
#endif
`;

// Cloth's fibres, as glTF has them: the Charlie distribution, with Neubelt's visibility. The albedo
// is a fit to their integral with glTF's exact visibility.
// The surface below gets the light that they leave.
const SHEEN = `
vec3 sheenColor;
float sheenRoughness;
float sheenAlbedo(float cosine) { return .8 * exp(-cosine * (.1 + 1.5 / sheenRoughness)); }
vec3 underSheen(vec3 light, float cosine) {
  return light * (1. - max(max(sheenColor.r, sheenColor.g), sheenColor.b) * sheenAlbedo(cosine));
}
vec3 directWithSheen(Surface s, vec3 toLight, float visibility) {
  vec3 halfway = toLight + s.toEye;
  float nl = max(dot(s.normal, toLight), 0.), nh = dot(s.normal, halfway);
  float power = 1. / (sheenRoughness * sheenRoughness);
  float fibres = (1. + .5 * power) * pow(max(1. - nh * nh / max(dot(halfway, halfway), 1e-12), 1e-4), .5 * power);
  return underSheen(direct(s, toLight, visibility), min(nl, s.nv)) +
    sheenColor * (visibility * nl * fibres * min(.25 / (nl + s.nv - nl * s.nv), 1.));
}
#define direct directWithSheen
`;

// VRMC_materials_mtoon. Each light gives a mix of the lit and the shade colour, and a shadow gives
// the shade colour. The 0.45 is how much brighter the environment is from above than on average.
export const MTOON_LIGHTING = `
${ENVIRONMENT_LIGHT}
${SUN_VISIBILITY}
${LIGHT_TABLE}

float litShare(float facing) {
  return clamp(.5 + facing / max(2. - 2. * material_shadingToony, 1e-5), 0., 1.);
}
vec3 shadeMToon(vec3 lit, vec3 normal, vec3 vertexNormal) {
  vec3 toEye = eye.w > 0. ? normalize(-vPosition) : back.xyz;
  vec3 dark = material_shadeColor * vColor.rgb * texture(shadeTexture, shadeTexture_uv).rgb;
  float shift = material_shadingShift;
  if (shadingShiftTexture_bound)
    shift += material_shadingShiftScale * texture(shadingShiftTexture, shadingShiftTexture_uv).r;
#ifdef SKY_LIGHT
  vec3 light = ambient.rgb * mix(environmentLight(normal, 1.), evenSkyLight(), material_giEqualization);
#else
  vec3 light = ambient.rgb * (1. + .45 * normal.y * (1. - material_giEqualization));
#endif
  vec3 color = light * lit +
    sun.rgb * mix(dark, lit, litShare(dot(normal, toSun.xyz) + shift) * sunVisibility(vertexNormal));
  light += sun.rgb;
  ${forEachLight(`color += lightColor * strength * mix(dark, lit, litShare(dot(normal, toLight) + shift));
    light += lightColor * strength;`)}
  vec3 rim = material_rimColor *
    pow(clamp(1. - dot(normal, toEye) + material_rimLift, 1e-6, 1.), material_rimFresnelPower);
  if (rimTexture_bound || matcapTexture_bound) {
    vec3 mask = texture(rimTexture, rimTexture_uv).rgb, across = normalize(cross(up.xyz, toEye));
    uvs = (.5 + .5 * vec2(dot(across, normal), dot(cross(across, toEye), normal))).xyxy;
    if (matcapTexture_bound) rim += material_matcapColor * texture(matcapTexture, matcapTexture_uv).rgb;
    rim *= mask;
  }
  return color + rim * mix(vec3(1), light, material_rimLightingMix);
}
`;

// Occlusion darkens a pale surface less, as light bounces between the sides of its crevices.
export const LIGHTING = `
struct Surface { vec3 normal, toEye, diffuse, f0, boost; float alpha, nv; };
${ENVIRONMENT_LIGHT}
${SUN_VISIBILITY}
${LIGHT_TABLE}
#ifdef TOON
${TOON}
#else
${PBR}
#endif
#ifdef SHEEN
${SHEEN}
#endif

vec3 shade(vec3 base, float metallic, float roughness, float occlusion, vec3 normal, vec3 vertexNormal) {
#ifdef TOON
  metallic = 0.;
#endif
  vec3 toEye = eye.w > 0. ? normalize(-vPosition) : back.xyz;
  Surface s = Surface(normal, toEye, base * (1. - metallic), mix(vec3(.04), base, metallic), vec3(1),
    roughness * roughness, clamp(dot(normal, toEye), 1e-3, 1.));
  vec3 light = indirect(s, roughness) * ambient.rgb;
#ifdef SHEEN
  light = underSheen(light, s.nv) + sheenColor * ambient.rgb * (sheenAlbedo(s.nv) * environmentLight(normal, 1.));
#endif
#ifdef MAPS
  light *= occlusion / (1. - .97 * min(base, 1.) * (1. - occlusion));
#endif
  if (dot(normal, toSun.xyz) > 0.) light += direct(s, toSun.xyz, sunVisibility(vertexNormal)) * sun.rgb;
  ${forEachLight("light += direct(s, toLight, strength) * lightColor;")}
  return light;
}
`;
