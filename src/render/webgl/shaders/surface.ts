import { TEXTURE_SLOTS } from "../../../model/material.ts";
import { LIGHTING, MTOON_LIGHTING } from "./lighting.ts";
import { MATERIAL } from "./material.ts";
import { OUTPUT } from "./output.ts";
import type { Shader } from "./shader.ts";
import { modelVertex, varyings } from "./vertex.ts";

// Without tangents in the file, they come from how the UVs change across the screen.
const NORMAL_MAPPING = `
vec3 mappedNormal(vec3 normal, float side) {
  vec2 uv = normalTexture_uv, across = dFdx(uv), along = dFdy(uv);
  vec3 a = cross(dFdy(vPosition), normal), b = cross(normal, dFdx(vPosition));
  vec3 tangent = a * across.x + b * along.x, bitangent = -(a * across.y + b * along.y);
  float scale = side * inversesqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-36));
  if (dot(vTangent.xyz, vTangent.xyz) > .01) {
    tangent = normalize(vTangent.xyz);
    bitangent = cross(normal, tangent) * vTangent.w * side;
    scale = side;
  }
  vec3 bump = texture(normalTexture, uv).xyz * 2. - 1.;
  bump.xy *= scale * material_normalScale;
  return normalTexture_bound ? normalize(mat3(tangent, bitangent, normal) * bump) : normal;
}
`;

// The ground's squares blur to their average where they get smaller than a pixel.
const CHECKER = `
float checker() {
  vec2 at = vPosition.xz * tiles.z + tiles.xy;
  vec2 wave = clamp((abs(fract(at * .5 + .25) - .5) * 2. - .5) * 2. / max(fwidth(at), 1e-6), -1., 1.);
  return tiles.z > 0. ? 1. + .07 * wave.x * wave.y : 1.;
}
`;

// The mask's blue says how much of the turn and the scrolling each pixel gets.
const UV_ANIMATION = `
void animateUvs() {
  float seconds = clock.x;
  if (uvMaskTexture_bound) seconds *= texture(uvMaskTexture, uvMaskTexture_uv).b;
  float angle = mod(material_uvRotation * seconds, ${2 * Math.PI});
  uvs -= .5;
  uvs = uvs * cos(angle) + uvs.yxwz * vec2(1, -1).xyxy * sin(angle) + .5 +
    vec2(material_uvScrollX, material_uvScrollY).xyxy * seconds;
}
`;

// Finds the metalness and base colour that scatter and mirror as much as the two colours do.
const SPECULAR_GLOSSINESS = `
void fromSpecular(inout vec3 color, inout float metallic, inout float roughness) {
  vec4 texel = texture(specularGlossinessTexture, specularGlossinessTexture_uv);
  vec3 specular = min(material_specularColor * texel.rgb * vColor.rgb, 1.);
  float mirrored = max(brightest(specular), .04);
  color *= (1. - mirrored) / .96;
  float b = brightest(color) + mirrored - .08;
  metallic = min((sqrt(b * b + .16 * (mirrored - .04)) - b) / .08, 1.);
  color += max(specular - .04 * (1. - metallic), 0.);
  roughness = 1. - (1. - roughness) * texel.a;
}
`;

// Blending lets the same share of each channel through. So glass passes its darkest channel, or
// enough to be seen through, and `tint` adds the rest as if a grey wall stood behind. Blending is
// in sRGB, for which the square root stands in. Rough glass cannot blur, and is cloudy instead.
const TRANSMISSION = `
vec3 tint;
float passLight(inout vec3 color, float metallic, float roughness) {
  vec3 shown = sqrt(min(color, 1.));
  float clear = material_transmission * texture(transmissionTexture, transmissionTexture_uv).r *
    (1. - metallic) * (1. - .4 * roughness * roughness);
  float share = max(-brightest(-shown), .4 * brightest(shown));
  tint = clear * max(shown - share, 0.) * sqrt(.6 * ambient.rgb + .2 * sun.rgb);
  color *= (1. - clear) * (1. - clear);
  return clear * share;
}
`;

// A surface that curves within one pixel counts as rougher, or small edges would sparkle.
// `passed` is the share of the background that shows through glass, whose highlights hide it.
// A shadow that no pixel is cut out of needs no varyings, so its vertices get only a position.
// `custom` is a user's shader: see custom/fragment-stage.ts.
export const modelFragment = (custom = ""): string => `
${MATERIAL}
${varyings("in", custom)}
uniform sampler2D ${TEXTURE_SLOTS.join(", ")};
${OUTPUT}
float brightest(vec3 color) { return max(max(color.r, color.g), color.b); }
#ifdef SHADED
#ifdef MTOON
${MTOON_LIGHTING}
#else
${LIGHTING}
#endif
#endif
#ifdef MAPS
${NORMAL_MAPPING}
#endif
#ifdef GROUND
${CHECKER}
#endif
#ifdef MTOON
${UV_ANIMATION}
#endif
#ifdef SPECULAR_GLOSSINESS
${SPECULAR_GLOSSINESS}
#endif
#ifdef TRANSMISSION
${TRANSMISSION}
#endif
${custom}
#if defined(DEPTH) && defined(PLACED_UV) && !defined(CUTOUT)
void main() {}
#else
void main() {
  float side = gl_FrontFacing == (vOpacityAndFlip.y > 0.) ? 1. : -1.;
#ifdef BACK_THEN_FRONT
  if (side * vHiddenSide > 0.) discard;
#endif
#ifdef PLACED_UV
  vec2 baseUv = vUv;
#else
  uvs = vUv;
#ifdef MTOON
  animateUvs();
#endif
  vec2 baseUv = baseColorTexture_uv;
#endif
  vec4 base = material_baseColor * max(vColor, 0.);
#ifndef UNTEXTURED
  if (baseColorTexture_bound) base *= texture(baseColorTexture, baseUv);
#endif
  vec3 color = outline.rgb;
  float metallic = material_metallic, roughness = material_roughness, passed = 0.;
#if defined(MAPS) && !defined(MTOON)
  vec4 factors = texture(metallicRoughnessTexture, metallicRoughnessTexture_uv);
  metallic *= factors.b;
  roughness *= factors.g;
#endif
#ifdef SPECULAR_GLOSSINESS
  fromSpecular(base.rgb, metallic, roughness);
#endif
#ifdef TRANSMISSION
  passed = passLight(base.rgb, metallic, roughness);
#endif
#ifdef SHADED
#ifdef MTOON_OUTLINE
  float litSide = 1.;
#else
  float litSide = side;
#endif
  vec3 vertexNormal = vNormal * litSide * inversesqrt(max(dot(vNormal, vNormal), 1e-12));
  vec3 normal = vertexNormal, emission = material_emissive * material_emissiveStrength;
  float occlusion = 1.;
#ifdef GROUND
  base.rgb *= checker();
#endif
#ifdef MAPS
  normal = mappedNormal(normal, litSide);
#ifndef MTOON
  occlusion += material_occlusionStrength * (texture(occlusionTexture, occlusionTexture_uv).r - 1.);
#endif
  emission *= texture(emissiveTexture, emissiveTexture_uv).rgb;
#endif
#ifdef SHEEN
  sheenColor = min(material_sheenColor, 1.) * texture(sheenColorTexture, sheenColorTexture_uv).rgb;
  sheenRoughness = max(material_sheenRoughness * texture(sheenRoughnessTexture, sheenRoughnessTexture_uv).a, .07);
#endif
#ifdef CUSTOM
  runFragment(base, metallic, roughness, normal, emission, occlusion, side);
#endif
#ifdef MTOON
  color = emission + shadeMToon(base.rgb, normal, vertexNormal);
#ifdef MTOON_OUTLINE
  color = material_outlineColor * mix(vColor.rgb, color, material_outlineLightingMix);
#endif
  color = encode(color, true);
#else
  vec3 bendX = dFdx(vertexNormal), bendY = dFdy(vertexNormal);
  roughness = max(roughness, .06) + .85 * sqrt(max(dot(bendX, bendX), dot(bendY, bendY)));
#ifdef PLAIN
  const bool lit = true;
#else
  bool lit = !material_unlit && vNormal != vec3(0);
#endif
  color = lit ? shade(base.rgb, clamp(metallic, 0., 1.), min(roughness, 1.), occlusion, normal, vertexNormal) : base.rgb;
  color = encode(material_unlit ? color : color + emission, lit);
#endif
#ifdef TRANSMISSION
  float grazing = 1. - abs(dot(normal, eye.w > 0. ? normalize(vPosition) : back.xyz));
  color += tint * (1. - color);
  passed = min(passed * .94 * (1. - .6 * pow(max(grazing, 1e-4), 4.)), 1. - brightest(color));
#endif
#endif
#ifdef CUSTOM
  finishFragment(base, side);
#endif
#ifdef ADDITIVE
  passed = 1.;
#endif
  float alpha = material_alphaMode_BLEND ? min(base.a, 1.) : 1.;
#ifdef CUTOUT
  if (base.a < draw_discardBelow || side == draw_discardSide) discard;
#endif
#ifdef OPAQUE_PIXELS
  if (alpha * (1. - passed) < .99) discard;
  alpha = 1.;
  passed = 0.;
#endif
#if defined(TRANSMISSION) && defined(DEPTH)
  if (passed > .5) discard;
#endif
  writeEncoded(color, alpha * vOpacityAndFlip.x, 1. - passed, length(vPosition));
}
#endif
`;

export const MODEL_SHADER: Shader = { vertex: modelVertex(), fragment: modelFragment() };
