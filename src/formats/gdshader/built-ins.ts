// What Godot 4's spatial shaders have without declaring it.
import { type Scalar, vectorOf } from "./types.ts";

export type Processor = "vertex" | "fragment" | "light";

export const words = (text: string): string[] => text.trim().split(/\s+/);

export interface BuiltIn {
  readonly type: string;
  readonly isWritable: boolean;
}

/** Each type holds for the names after it. A name that ends in `=` may be written to. */
function variables(list: string): Map<string, BuiltIn> {
  const table = new Map<string, BuiltIn>();
  let type = "";
  for (const word of words(list)) {
    if (/^[a-z]/.test(word)) type = word;
    else table.set(word.replace("=", ""), { type, isWritable: word.endsWith("=") });
  }
  return table;
}

const EVERYWHERE = "float TIME";
const IN_PROCESSORS = `${EVERYWHERE} vec2 VIEWPORT_SIZE UV UV2
  mat4 MODEL_MATRIX VIEW_MATRIX INV_VIEW_MATRIX PROJECTION_MATRIX INV_PROJECTION_MATRIX`;
const BEFORE_LIGHT = `${IN_PROCESSORS} mat3 MODEL_NORMAL_MATRIX int VIEW_INDEX
  vec3 NODE_POSITION_WORLD NODE_POSITION_VIEW CAMERA_POSITION_WORLD CAMERA_DIRECTION_WORLD
  EYE_OFFSET NORMAL= TANGENT= BINORMAL= float ROUGHNESS=`;
const AFTER_VERTEX = "vec4 FRAGCOORD vec3 VIEW vec2 SCREEN_UV float ALPHA=";

export const VARIABLES: Record<Processor | "helper", ReadonlyMap<string, BuiltIn>> = {
  helper: variables(EVERYWHERE),
  vertex: variables(`${BEFORE_LIGHT} vec2 UV= UV2= vec3 VERTEX= vec4 POSITION= COLOR=
    INSTANCE_CUSTOM float POINT_SIZE= int INSTANCE_ID VERTEX_ID mat3 MODELVIEW_NORMAL_MATRIX=
    mat4 MODELVIEW_MATRIX= PROJECTION_MATRIX= MAIN_CAM_INV_VIEW_MATRIX`),
  fragment: variables(`${BEFORE_LIGHT} ${AFTER_VERTEX} bool FRONT_FACING
    vec2 POINT_COORD ANISOTROPY_FLOW= ALPHA_TEXTURE_COORDINATE=
    vec3 VERTEX ALBEDO= EMISSION= NORMAL_MAP= BACKLIGHT= vec4 COLOR FOG= SSS_TRANSMITTANCE_COLOR=
    float METALLIC= SPECULAR= NORMAL_MAP_DEPTH= AO= AO_LIGHT_AFFECT= RIM= RIM_TINT= DEPTH=
    ALPHA_SCISSOR_THRESHOLD= ALPHA_HASH_SCALE= ALPHA_ANTIALIASING_EDGE= PREMUL_ALPHA_FACTOR=
    CLEARCOAT= CLEARCOAT_ROUGHNESS= ANISOTROPY= SSS_STRENGTH= SSS_TRANSMITTANCE_DEPTH=
    SSS_TRANSMITTANCE_BOOST=`),
  light: variables(`${IN_PROCESSORS} ${AFTER_VERTEX} bool LIGHT_IS_DIRECTIONAL
    vec3 NORMAL LIGHT LIGHT_COLOR ALBEDO BACKLIGHT DIFFUSE_LIGHT= SPECULAR_LIGHT=
    float ATTENUATION SPECULAR_AMOUNT METALLIC ROUGHNESS`),
};

export const CONSTANTS = new Map<string, [Scalar, number]>([
  ["true", ["bool", 1]],
  ["false", ["bool", 0]],
  ["PI", ["float", Math.PI]],
  ["TAU", ["float", 2 * Math.PI]],
  ["E", ["float", Math.E]],
  ["OUTPUT_IS_SRGB", ["bool", 0]],
  ["CLIP_SPACE_FAR", ["float", 0]],
]);

export const RENDER_MODES = words(`blend_mix blend_add blend_sub blend_mul blend_premul_alpha
  depth_draw_opaque depth_draw_always depth_draw_never depth_prepass_alpha depth_test_default
  depth_test_disabled cull_back cull_front cull_disabled unshaded diffuse_burley diffuse_lambert
  diffuse_lambert_wrap diffuse_toon specular_schlick_ggx specular_toon specular_disabled
  skip_vertex_transform world_vertex_coords ensure_correct_normals shadows_disabled
  ambient_light_disabled fog_disabled vertex_lighting particle_trails sss_mode_skin
  specular_occlusion_disabled alpha_to_coverage alpha_to_coverage_and_one`);

/** Godot 4 has these, and we do not. */
export const UNSUPPORTED =
  /^([iu]sampler.*|sampler(2DArray|3D|Cube(Array)?|ExternalOES)|hint_(screen|depth|normal_roughness)_texture|(SCREEN|DEPTH)_TEXTURE|CUSTOM[0-3]|BONE_(INDICES|WEIGHTS)|(IR)?RADIANCE|LIGHT_VERTEX|BENT_NORMAL_MAP|Z_CLIP_SCALE|IN_SHADOW_PASS|EXPOSURE|CAMERA_VISIBLE_LAYERS|VIEW_(MONO_LEFT|RIGHT)|wireframe|shadow_to_opacity|debug_shadow_splits|depth_test_inverted|stencil_mode|texture(Gather|Query.*|Proj.*)|bit(field.*|Count)|find[LM]SB|[iu]mulExtended|uaddCarry|usubBorrow|(un)?pack[US]norm4x8|frexp|ldexp)$/;

export const RENAMED_SINCE_GODOT_3 = new Map(
  Object.entries({
    hint_color: "source_color",
    hint_albedo: "source_color",
    hint_white: "hint_default_white",
    hint_black: "hint_default_black",
    WORLD_MATRIX: "MODEL_MATRIX",
    CAMERA_MATRIX: "INV_VIEW_MATRIX",
    INV_CAMERA_MATRIX: "VIEW_MATRIX",
    NORMALMAP: "NORMAL_MAP",
    ALPHA_SCISSOR: "ALPHA_SCISSOR_THRESHOLD",
    depth_test_disable: "depth_test_disabled",
    depth_draw_alpha_prepass: "depth_prepass_alpha",
  }),
);

export interface Signature {
  readonly result: string;
  readonly parameters: readonly string[];
}

// A signature is the result and then the parameters. F, I, U and B are vectors or scalars of one
// size, and M is a matrix of that size. T is any of F, I and U, and t is its scalar. One that starts
// with ">" takes no scalars.
const SIGNATURES: Record<string, string> = {
  [`radians degrees sin cos tan asin acos sinh cosh tanh asinh acosh atanh exp log exp2 log2 sqrt
    inversesqrt floor round roundEven trunc ceil fract normalize dFdx dFdy fwidth dFdxCoarse
    dFdyCoarse fwidthCoarse dFdxFine dFdyFine fwidthFine`]: "F F",
  atan: "F F,F F F",
  "pow reflect modf": "F F F",
  "abs sign": "F F,I I",
  mod: "F F F,F F float",
  "min max": "T T T,T T t",
  clamp: "T T T T,T T t t",
  mix: "F F F F,F F F float,F F F B",
  "fma faceforward": "F F F F",
  step: "F F F,F float F",
  smoothstep: "F F F F,F float float F",
  "isnan isinf": "B F",
  floatBitsToInt: "I F",
  floatBitsToUint: "U F",
  intBitsToFloat: "F I",
  uintBitsToFloat: "F U",
  length: "float F",
  "distance dot": "float F F",
  cross: "vec3 vec3 vec3",
  refract: "F F F float",
  matrixCompMult: ">M M M",
  outerProduct: ">M F F",
  "transpose inverse": ">M M",
  determinant: ">float M",
  "lessThan greaterThan lessThanEqual greaterThanEqual": ">B T T",
  "equal notEqual": ">B T T,>B B B",
  "any all": ">bool B",
  not: ">B B",
  "packHalf2x16 packUnorm2x16 packSnorm2x16": "uint vec2",
  "unpackHalf2x16 unpackUnorm2x16 unpackSnorm2x16": "vec2 uint",
  textureSize: "ivec2 sampler2D int",
  texture: "vec4 sampler2D vec2,vec4 sampler2D vec2 float",
  textureLod: "vec4 sampler2D vec2 float",
  textureGrad: "vec4 sampler2D vec2 vec2 vec2",
  texelFetch: "vec4 sampler2D ivec2 int",
};

function instancesOf(generic: string): Signature[] {
  const sizes = generic.startsWith(">") ? [2, 3, 4] : [1, 2, 3, 4];
  return (["float", "int", "uint"] as const).flatMap((t) =>
    sizes.map((size) => {
      const [F, I, U, B, T] = (["float", "int", "uint", "bool", t] as const).map((scalar) =>
        vectorOf(scalar, size),
      );
      const types: Record<string, string> = { F, I, U, B, T, t, M: `mat${size}` };
      const [result, ...parameters] = words(generic.replace(">", "")).map(
        (each) => types[each] ?? each,
      );
      return { result, parameters };
    }),
  );
}

const GENERICS = new Map(
  Object.entries(SIGNATURES).flatMap(([names, list]) => words(names).map((name) => [name, list])),
);

export const FUNCTION_NAMES = [...GENERICS.keys()];

export const signaturesOf = (name: string): Signature[] =>
  GENERICS.get(name)?.split(",").flatMap(instancesOf) ?? [];
