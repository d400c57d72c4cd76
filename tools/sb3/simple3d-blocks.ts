// The blocks of Simple3D that our projects use, in wording of our own that clashes with no other.
import {
  field,
  itemsOf,
  literal,
  type Slot,
  specMaker,
  TEXT,
  type Vocabulary,
} from "./vocabulary.ts";

const ID = "xeltallivSimple3D";

export const SIMPLE3D_URL = "https://extensions.turbowarp.org/Xeltalliv/simple3D.js";

const block = specMaker(ID);

const menu = (name: string, ...items: Parameters<typeof itemsOf>): Slot => ({
  kind: "menu",
  opcode: `${ID}_menu_${name}`,
  field: name,
  items: itemsOf(...items),
});

const NAME = TEXT;
const LIST: Slot = { kind: "field", names: "list" };
const ON_OFF = menu("onOff", ["on", "true"], ["off", "false"]);
const AXIS = field("X", "Y", "Z");

/** A block whose NAME is a mesh, and whose other arguments are all lists. */
const upload = (opcode: string, what: string, ...lists: string[]): ReturnType<typeof block> =>
  block(opcode, `give mesh [NAME] ${what} ${lists.map((id) => `[${id}]`).join(" ")}`, {
    NAME,
    ...Object.fromEntries(lists.map((id) => [id, LIST])),
  });

export const simple3DVocabulary: Vocabulary = {
  id: ID,
  blocks: [
    block("resetEverything", "reset Simple3D"),
    block("clear", "clear Simple3D [LAYERS]", {
      LAYERS: menu("clearLayers", "color", "depth", "color and depth"),
    }),
    block("clearColor", "clear Simple3D to red [RED] green [GREEN] blue [BLUE] alpha [ALPHA]"),
    block("depth", "keep pixels that are [TEST] and write depth [WRITE]", {
      TEST: menu("depthTest", "closer", "closer or same", "everything"),
      WRITE: ON_OFF,
    }),
    block("createMesh", "new mesh [NAME]", { NAME }),
    block("deleteMesh", "remove mesh [NAME]", { NAME }),
    block("inheritMeshes", "let mesh [NAME] inherit from [NAMES]", { NAME, NAMES: TEXT }),
    block("meshInfo", "(whether mesh [NAME] [PROP])", {
      NAME,
      PROP: field("exists", "is valid for drawing", "has bones", "has texture"),
    }),
    upload("setMeshIndices", "indices", "INDICES"),
    upload("setMeshPositionsXYZ", "positions", "X", "Y", "Z"),
    upload("setMeshColorsRGB", "colors", "R", "G", "B"),
    upload("setMeshColorsRGBA", "colors", "R", "G", "B", "A"),
    upload("setMeshTexCoordUV", "UVs", "U", "V"),
    block("setMeshInterleaved", "give mesh [NAME] interleaved [PROPERTY] [SRCLIST]", {
      NAME,
      PROPERTY: field("XYZ positions", "RGB colors", "RGBA colors", "UV texture coordinates"),
      SRCLIST: LIST,
    }),
    block(
      "setMeshWeights",
      "give mesh [NAME] bones [INDICES] weights [WEIGHTS] with [COUNT] for each vertex",
      { NAME, INDICES: LIST, WEIGHTS: LIST },
    ),
    block("setMeshTransforms", "give mesh [NAME] [TRANSFORMS] matrices [MATRIXES]", {
      NAME,
      TRANSFORMS: menu("skinningTransforms", "original", "current"),
      MATRIXES: LIST,
    }),
    block("setMeshTexture", "give mesh [NAME] texture [TEXTURE] [WRAP] [FILTER]", {
      NAME,
      TEXTURE: { kind: "reporter" },
      WRAP: field("clamp to edge", "repeat"),
      FILTER: field("pixelated", "blurred"),
    }),
    block("setMeshCulling", "let mesh [NAME] skip [CULLING]", {
      NAME,
      CULLING: menu("culling", "nothing", "back faces", "front faces"),
    }),
    block("setMeshBlending", "let mesh [NAME] blend as [BLENDING]", {
      NAME,
      BLENDING: menu("blending", "default", "additive", "multiply"),
    }),
    block("drawMesh", "render mesh [NAME]", { NAME }),
    block("textureFromUrl", "(picture at [TEXURL])", { TEXURL: TEXT }),
    block("textureFromList", "(picture in [NAME] from item [POS] sized [WIDTH] by [HEIGHT])", {
      NAME: LIST,
    }),
    block("matSelect", "edit the [TRANSFORM] matrix", {
      TRANSFORM: field(
        ["projection", "viewToProjected"],
        ["view", "worldToView"],
        ["model", "modelToWorld"],
        "custom",
      ),
    }),
    block("matStartWithIdentity", "begin as identity"),
    block("matStartWithPerspective", "begin as perspective [FOV] from [NEAR] to [FAR]"),
    block("matStartWithOrthographic", "begin as orthographic from [NEAR] to [FAR]"),
    block("matStartWithSavedIn", "begin as list [SRCLIST] from item [POS]", { SRCLIST: LIST }),
    block("matMove", "then shift by [X] [Y] [Z]"),
    block("matRotate", "then turn [ANGLE] degrees about [AXIS]", { ANGLE: literal("angle"), AXIS }),
    block("matScale", "then stretch by [X] [Y] [Z]"),
    block("matSaveInto", "copy the matrix to list [DSTLIST] from item [POS]", { DSTLIST: LIST }),
    block(
      "setGlobalColor",
      "use color [OPERATION] red [RED] green [GREEN] blue [BLUE] alpha [ALPHA]",
      { OPERATION: field("multiplier", "adder") },
    ),
  ],
};
