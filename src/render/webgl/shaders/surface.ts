import { LIGHTING } from "./lighting.ts";
import { MATERIAL } from "./material.ts";
import { varyings } from "./vertex.ts";

// Khronos PBR Neutral, which leaves colours as they were authored until they are nearly white.
const DISPLAY = `
vec3 toneMapped(vec3 color) {
  float darkest = min(min(color.r, color.g), min(color.b, .08));
  color -= darkest - 6.25 * darkest * darkest;
  float peak = max(max(color.r, color.g), color.b);
  if (peak <= .76) return color;
  float limited = 1. - .0576 / (peak - .52);
  return mix(vec3(limited), color * limited / peak, 1. / (1. + .15 * (peak - limited)));
}
vec3 toSrgb(vec3 color) {
  color = clamp(color, 0., 1.);
  return mix(1.055 * pow(color, vec3(1. / 2.4)) - .055, color * 12.92, lessThan(color, vec3(.0031308)));
}
`;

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

// A surface that curves within one pixel counts as rougher, or small edges would sparkle.
export const MODEL_FRAGMENT = `
${varyings("in")}
${MATERIAL}
out vec4 pixel;
#ifdef SHADED
${LIGHTING}
${DISPLAY}
#endif
#ifdef MAPS
${NORMAL_MAPPING}
#endif
#ifdef GROUND
${CHECKER}
#endif

void main() {
  vec4 base = material_baseColor * max(vColor, 0.) * texture(baseColorTexture, baseColorTexture_uv);
  float side = gl_FrontFacing == (vOpacityAndFlip.y > 0.) ? 1. : -1.;
  vec3 color = outline.rgb;
#ifdef SHADED
  vec3 vertexNormal = vNormal * side * inversesqrt(max(dot(vNormal, vNormal), 1e-12));
  vec3 normal = vertexNormal, emission = material_emissive * material_emissiveStrength;
  float metallic = material_metallic, roughness = material_roughness, occlusion = 1.;
#ifdef GROUND
  base.rgb *= checker();
#endif
#ifdef MAPS
  vec4 factors = texture(metallicRoughnessTexture, metallicRoughnessTexture_uv);
  metallic *= factors.b;
  roughness *= factors.g;
  normal = mappedNormal(normal, side);
  occlusion += material_occlusionStrength * (texture(occlusionTexture, occlusionTexture_uv).r - 1.);
  emission *= texture(emissiveTexture, emissiveTexture_uv).rgb;
#endif
  roughness = max(roughness, .06) + .85 * max(length(dFdx(vertexNormal)), length(dFdy(vertexNormal)));
  color = base.rgb;
  if (!material_unlit) {
    color = vNormal == vec3(0) ? color + emission : toneMapped(emission +
      shade(color, clamp(metallic, 0., 1.), min(roughness, 1.), occlusion, normal, vertexNormal));
  }
  color = toSrgb(color);
#endif
#ifdef CUTOUT
  if (base.a < draw_discardBelow || side == draw_discardSide) discard;
#endif
  color = mix(color, fog.rgb, clamp(length(vPosition) * fogRamp.x + fogRamp.y, 0., 1.));
  pixel = vec4(color, 1) * (material_alphaMode_BLEND ? min(base.a, 1.) : 1.) * vOpacityAndFlip.x;
}
`;
