import sharp from "sharp";
import { afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { buildModelFile } from "../../../../sample-projects/models/index.ts";
import { fileOf, putFiles, readStore } from "../../../../src/assets/store/store.ts";
import { VARIABLES } from "../../../../src/formats/gdshader/built-ins.ts";
import { STOCK_SHADER_NAMES } from "../../../../src/formats/gdshader/stock-shaders.ts";
import { changedPixels, outlineOf } from "../../../../tools/harness/pixels.ts";
import { compileProject } from "../../../../tools/sb3/compile.ts";
import { dataUrl, GltfBuilder } from "../../../support/gltf-builder.ts";
import { everyShading, mtoon, spheres } from "../../../support/shading-models.ts";
import { describeWithSimple3D } from "../../../support/skips.ts";
import { traitModel } from "../../../support/trait-models.ts";
import { WHOLE_LANGUAGE } from "../../../unit/formats/gdshader/sources.ts";
import {
  ambient,
  BLACK,
  BLUE,
  colorAt,
  effect,
  expectColor,
  GREEN,
  levelAt,
  lookAt,
  move,
  openLimitedStudio,
  openStudio,
  pose,
  RED,
  shape,
  sunAt,
  sunlight,
  WHITE,
} from "../webgl/studio.ts";

const of = (NAME = "it", SCOPE = "actor") => ({ MATERIAL: "", SCOPE, NAME });
const BOX = shape("box", "it", [2, 2, 0.01], "#ffffff");
const spatial = (body) => `shader_type spatial;\n${body}`;
const flat = (fragment, rest = "", modes = "") =>
  spatial(
    `render_mode unshaded${modes && ", "}${modes};\n${rest}\nvoid fragment() { ${fragment} }`,
  );
const shader = (SHADER, ...whose) => ["setMaterialShader", { ...of(...whose), SHADER }];
const value = (KEY, VALUE, ...whose) => ["setShaderValue", { ...of(...whose), KEY, VALUE }];
const style = (STYLE) => ["setMaterialStyle", { ...of(), STYLE }];
const texture = (PICTURE) => ["setMaterialTexture", { ...of(), PICTURE }];
const PAINT = flat("ALBEDO = paint;", "uniform vec3 paint : source_color = vec3(1, 0, 0);");
const wall = (color) => [
  shape("box", "wall", [4, 4, 0.01]),
  move("wall", 0, 0, -1),
  shader(PAINT, "wall"),
  value("paint", color, "wall"),
];

/** Red and green above, blue and nothing below. */
const QUARTERS = dataUrl(
  await sharp(Buffer.from([...RED, 255, ...GREEN, 255, ...BLUE, 255, 0, 0, 0, 0]), {
    raw: { width: 2, height: 2, channels: 4 },
  })
    .png()
    .toBuffer(),
  "image/png",
);

let studio;
beforeAll(async () => {
  studio = await openLimitedStudio();
  const files = Object.entries({
    "green.gdshader": flat("ALBEDO = LEAF;", '#include "res://parts/leaf.gdshaderinc"'),
    "leaf.gdshaderinc": "const vec3 LEAF = vec3(0, 1, 0);",
  }).map(([name, text]) => fileOf(name, new TextEncoder().encode(text)));
  await studio.stage.loadProject(
    await compileProject({
      sprites: [{ name: "Sprite", scripts: "draw all actors" }],
      extensionStorage: { rig3d: putFiles(readStore(undefined), files) },
    }),
  );
});
beforeEach(() => studio.reset());
afterEach(() => studio.expectQuiet());

const lastError = () => studio.stage.run("lastError");
/** The picture after blocks that must all succeed. */
async function shoot(...calls) {
  const picture = await studio.shoot(...calls);
  expect(await lastError()).toBe("");
  return picture;
}
const expectMiddle = async (color, ...calls) => expectColor(await shoot(...calls), 0, 0, color);
async function expectSameInNewContext() {
  const picture = await shoot();
  await studio.loseContext();
  expect(changedPixels(picture, await shoot())).toBe(0);
}

describe("setting a shader", () => {
  test("by text, a stored file or a URL, until it is removed or reset", async () => {
    const plain = await shoot(BOX);
    await expectMiddle(RED, shader(PAINT));
    await expectMiddle(GREEN, shader("green.gdshader"));
    await expectMiddle(BLUE, shader(studio.stage.serve(flat("ALBEDO = vec3(0, 0, 1);"))));
    expect(changedPixels(plain, await shoot(shader("")))).toBe(0);
    expect(changedPixels(plain, await shoot(shader(PAINT), ["resetMaterials", of()]))).toBe(0);
  });

  test.each([
    ["a slip", "void fragment() {\n  ALBEDO = vec3(1)\n}", /line 3\b.*";"/],
    [
      "the screen",
      "\nuniform sampler2D s : hint_screen_texture;",
      /line 3\b.*"hint_screen_texture" is not supported/,
    ],
    [
      "what only the GPU refuses",
      "\n\nfloat f() { }\nvoid fragment() { ALBEDO.r = f(); }",
      /line 4\b.*return/,
    ],
    [
      "too many varyings",
      "\nvarying vec4 many[99];\nvoid vertex() { many[0].x = 1.; }\nvoid fragment() { ALBEDO = many[int(TIME)].rgb; }",
      /line 3\b.*many/,
    ],
  ])("%s is told by its line, and the earlier look stays", async (_, body, error) => {
    const picture = await studio.shoot(BOX, shader(PAINT), shader(spatial(body)));
    expect(await lastError()).toMatch(error);
    expectColor(picture, 0, 0, RED);
  });

  test("wrong names and values say what would work", async () => {
    const errorAfter = (...calls) => studio.stage.runAll(calls).then(lastError);
    expect(await errorAfter(BOX, value("paint", 1))).toMatch(/no shader with values/);
    expect(await errorAfter(shader("holo"))).toMatch(/mean "hologram".*green.gdshader, dissolve/);
    expect(await errorAfter(shader(PAINT), value("pant", 1))).toMatch(/no value "pant".*paint/);
    expect(await errorAfter(value("paint", "[1, 2]"))).toMatch(/is a vec3/);
    expectColor(await studio.shoot(), 0, 0, RED);
  });

  test("a loop that would never end is cut short", () =>
    expectMiddle(
      GREEN,
      shape("box", "it", [0.3, 0.3, 0.01]),
      shader(
        flat(
          "float x = 0.; while (TIME > -1.) { for (int i = 0; i >= 0; i = i * 1) x++; } ALBEDO = vec3(0, x > 99., 0);",
        ),
      ),
    ));
});

describe("values", () => {
  test("are numbers, colours, lists and pictures", async () => {
    const all = flat(
      "ALBEDO = mode == 0 ? paint * level : mode == 1 ? turn * list[1] : texture(picture, UV).rgb;",
      `uniform int mode; uniform float level = 1.; uniform vec3 paint : source_color = vec3(.2, .4, .6);
      uniform mat3 turn; uniform vec3 list[2]; uniform sampler2D picture : hint_default_black, filter_nearest;`,
    );
    await expectMiddle([51, 102, 153], BOX, shader(all));
    await expectMiddle([255, 136, 0], value("paint", "#ff8800"));
    await expectMiddle([188, 188, 188], value("paint", 1), value("level", 0.5), shader(all));
    await expectMiddle(RED, value("mode", 1), value("list", "[[0, 0, 1], [1, 0, 0]]"));
    await expectMiddle(GREEN, value("turn", "[0,1,0, 0,0,1, 1,0,0]"));
    await expectMiddle(BLACK, value("mode", 2));
    expectColor(await shoot(value("picture", QUARTERS)), 0.5, 0.5, GREEN);
    await expectSameInNewContext();
    await expectMiddle(BLACK, value("picture", ""));
    await expectMiddle([51, 102, 153], shader(""), shader(all));
  });

  test("actors that differ only in them share a draw call, and copies keep them", async () => {
    const names = Array.from({ length: 30 }, (_, at) => `box${at}`);
    const place = (at) => [(at % 6) * 0.6 - 1.5, Math.floor(at / 6) * 0.6 - 1.2];
    await studio.stage.runAll([
      ...names.flatMap((name, at) => [
        shape("box", name, [0.4, 0.4, 0.01]),
        move(name, ...place(at)),
        shader(PAINT, name),
        value("paint", `[${(at * 8) / 255}, 0, 1]`, name),
      ]),
      ["copyActor", { NAME: "twin", OTHER: "box29" }],
      move("twin", 0, 1.7),
      value("paint", "#00ff00", "box29"),
    ]);
    await studio.stage.page.evaluate("spy.draws.length = 0");
    const picture = await shoot();
    expect(await studio.stage.page.evaluate("spy.draws")).toEqual([31]);
    for (let at = 0; at < 29; at++) expectColor(picture, ...place(at), [at * 8, 0, 255]);
    expectColor(picture, ...place(29), GREEN);
    expectColor(picture, 0, 1.7, [232, 0, 255]);
  });

  test("a model's reach its actors, until one sets its own", async () => {
    await studio.load(spheres(new GltfBuilder(), [{}]), "it");
    await expectMiddle(GREEN, shader(PAINT, "it", "model"), value("paint", "#0f0", "it", "model"));
    await expectMiddle(BLUE, value("paint", "#00f"));
    await expectMiddle(BLACK, value("paint", 0, "it", "model"));
  });

  test("nine samplers each read their own picture", async () => {
    const names = [..."abcdefghi"];
    const sum = names.map((name) => `texture(${name}, UV).rgb`).join(" + ");
    const samplers = names.map(
      (name) => `uniform sampler2D ${name} : hint_default_black, filter_nearest;`,
    );
    await shoot(BOX, effect("shadows"), shader(flat(`ALBEDO = ${sum};`, samplers.join(""))));
    for (const name of ["a", "f", "i"]) {
      expectColor(await shoot(value(name, QUARTERS)), -0.5, 0.5, RED);
      expectColor(await shoot(value(name, "")), -0.5, 0.5, BLACK);
    }
  });
});

describe("built-ins", () => {
  const near = (a, b) => `distance(${a}, ${b}) < .05`;
  const shows = (checks, vertex = "true") =>
    flat(
      `ALBEDO = vec3(0, ${checks.join(" && ")}, passed > .99);`,
      `varying float passed; void vertex() { passed = float(${vertex}); }`,
    );

  test("are in Godot's spaces", async () => {
    const picture = await shoot(
      BOX,
      move("it", 5, 0.5),
      ["setCameraPosition", { X: 15, Y: 0, Z: 0 }],
      ["pointCameraAt", { X: 5, Y: 0, Z: 0 }],
      ["faceHeading", { NAME: "it", HEADING: 90, DEGREES: 360 }],
      ["advanceTime", { SECONDS: 1.5 }],
      shader(
        shows(
          [
            near("TIME", "1.5"),
            near("NORMAL", "vec3(0, 0, 1)"),
            near("normalize(cross(dFdy(VERTEX), dFdx(VERTEX)))", "NORMAL"),
            near("TANGENT", "vec3(1, 0, 0)"),
            near("BINORMAL", "vec3(0, 1, 0)"),
            near("VERTEX", "vec3(.5, 1, -10)"),
            near("VIEW", "normalize(vec3(-.5, -1, 10))"),
            near("UV", "vec2(.75, .25)"),
            near("SCREEN_UV", "vec2(.625, .25)"),
            near("FRAGCOORD.xy / VIEWPORT_SIZE", "SCREEN_UV"),
            near("(INV_VIEW_MATRIX * vec4(VERTEX, 1)).xyz", "vec3(5, 1, -.5)"),
            near("(VIEW_MATRIX * MODEL_MATRIX)[3].xyz", "NODE_POSITION_VIEW"),
            near("NODE_POSITION_WORLD", "vec3(5, .5, 0)"),
            near("CAMERA_POSITION_WORLD", "vec3(15, 0, 0)"),
            near(
              "(PROJECTION_MATRIX * vec4(VERTEX, 1)).xyz / 10.",
              "vec3(SCREEN_UV * 2. - 1., FRAGCOORD.z)",
            ),
            "FRONT_FACING",
          ],
          `${near("abs(VERTEX.xy)", "vec2(1)")} && ${near("MODEL_NORMAL_MATRIX[2]", "vec3(1, 0, 0)")}`,
        ),
      ),
    );
    expectColor(picture, 0.5, 1, [0, 255, 255]);
  });

  test.each([
    ["VERTEX", "", "VERTEX.x += 10.;"],
    ["world coordinates", "world_vertex_coords", "VERTEX.x += 10.;"],
    [
      "no transform",
      "skip_vertex_transform",
      "VERTEX = (MODELVIEW_MATRIX * vec4(VERTEX, 1)).xyz + vec3(10, 0, 0);",
    ],
    ["MODELVIEW_MATRIX", "", "MODELVIEW_MATRIX[3].x += 10.;"],
    [
      "POSITION",
      "",
      "POSITION = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX + vec3(10, 0, 0), 1);",
    ],
  ])("vertex() brings an actor into view by %s", async (_, mode, code) => {
    const expected = await shoot(BOX, move("it", 0.5, 0.5), shader(PAINT));
    const moving = flat("ALBEDO = vec3(1, 0, 0);", `void vertex() { ${code} }`, mode);
    expect(changedPixels(expected, await shoot(move("it", -9.5, 0.5), shader(moving)), 2)).toBe(0);
  });

  test("each of them, and each part of the language, passes the GPU's compiler", async () => {
    const processors = (["vertex", "fragment", "light"] as const).map((role) => {
      const uses = Array.from(VARIABLES[role], ([name, { isWritable }]) =>
        isWritable ? `${name} = ${name};` : `${name};`,
      );
      return `void ${role}() { ${uses.join(" ")} }`;
    });
    await studio.stage.runAll([
      BOX,
      shader(spatial(processors.join("\n"))),
      shader(WHOLE_LANGUAGE),
    ]);
    expect(await lastError()).toBe("");
  });

  test("a shader reads the model's own colour and texture", async () => {
    await shoot(BOX, texture(QUARTERS), style("pixelated"));
    expectColor(await shoot(shader(flat("ALBEDO = ALBEDO.gbr;"))), -0.5, 0.5, BLUE);
    const converted = flat(
      "ALBEDO = albedo.rgb * texture(texture_albedo, UV).rgb;",
      "uniform vec4 albedo : source_color; uniform sampler2D texture_albedo : source_color;",
    );
    const dimmed = ["setMaterialColor", { ...of(), PROPERTY: "color", COLOR: "#808080" }];
    expectColor(await shoot(dimmed, shader(converted)), 0.5, 0.5, [0, 128, 0]);
    const scrolled = flat("", "void vertex() { UV.x += .5; }");
    expectColor(await shoot(shader(scrolled)), 0.5, 0.5, [128, 0, 0]);
  });
});

describe("what the renderer supplies", () => {
  const NOTHING = spatial("void vertex() { VERTEX += vec3(0); } void fragment() { ALBEDO *= 1.; }");

  test.each([
    ["a posed hero", () => buildModelFile("hero"), pose("it", "Wave", 0.4)],
    ["every kind of shading", everyShading, []],
    ["alpha modes", () => traitModel("alphaModes"), []],
  ])("a shader that changes nothing keeps %s as it was", async (_, file, calls) => {
    await studio.load(await file(), "it");
    const before = await shoot(...calls);
    expect(outlineOf(before).box).toBeDefined();
    expect(changedPixels(before, await shoot(shader(NOTHING)), 3)).toBeLessThan(8);
  });

  test("light, shadows, outlines, fog and bloom follow a moved, cut surface", async () => {
    const scenery = [
      effect("ground"),
      effect("shadows"),
      effect("outlines"),
      ["setMood", { MOOD: "day" }],
      ["setFog", { COLOR: "#ff00ff", NEAR: 5, FAR: 30 }],
      sunAt(60, 40),
      ...lookAt(0, 0.5, [0, 5, 9]),
    ];
    const ball = shape("sphere", "it", [1, 1, 1]);
    const empty = await shoot(...scenery);
    const expected = await shoot(ball, move("it", 0.5, 1));
    const moving = spatial(
      "uniform bool gone; void vertex() { VERTEX.x += 1.; } void fragment() { if (gone) discard; }",
    );
    expect(
      changedPixels(expected, await shoot(move("it", -0.5, 1), shader(moving)), 12),
    ).toBeLessThan(8);
    await expectSameInNewContext();
    expect(changedPixels(empty, await shoot(value("gone", "true")))).toBe(0);
  });

  test("light() is called for the sun and for each lamp", async () => {
    const lit = spatial(`render_mode ambient_light_disabled;
      void light() { DIFFUSE_LIGHT += step(.5, dot(NORMAL, LIGHT) * ATTENUATION) * LIGHT_COLOR / PI * .5; }`);
    const sunny = await shoot(BOX, sunAt(0, 10), sunlight(100, "#ff0000"), shader(lit));
    expect(colorAt(sunny, 0, 0)).toSatisfy(([red, green, blue]) => red > 120 && green + blue === 0);
    const lamp = ["setPointLight", { NAME: "lamp", COLOR: "#00ff00", BRIGHTNESS: 100, RANGE: 20 }];
    const both = colorAt(await shoot(lamp, move("lamp", 0, 0, 1)), 0, 0);
    expect(both).toSatisfy(([red, green, blue]) => red > 120 && green > 120 && blue === 0);
  });

  test("a normal map, emission and occlusion change the light", async () => {
    const surface =
      spatial(`uniform vec3 bump = vec3(.5, .5, 1); uniform float open = 1.; uniform vec3 glow;
      void fragment() { ALBEDO = vec3(.5); NORMAL_MAP = bump; AO = open; EMISSION = glow; SPECULAR = 0.; }`);
    const level = async (...calls) => levelAt(await shoot(...calls), 0, 0);
    const plain = await level(BOX, shader(surface), ambient(0), sunAt(0, 60));
    expect(await level(value("bump", "[0.5, 0.85, 1]"))).toBeGreaterThan(plain + 20);
    expect(await level(sunlight(0), ambient(100), value("open", 0))).toBe(0);
    expect(colorAt(await shoot(value("glow", "[0, 0, 0.5]")), 0, 0)).toEqual([0, 0, 188]);
  });

  test("a toon material's shaded side follows the shader too", async () => {
    await studio.load(
      spheres(new GltfBuilder(), [mtoon([1, 1, 1, 1], { shadeColorFactor: [1, 1, 1] })]),
      "it",
    );
    const reddened = spatial("void fragment() { ALBEDO *= vec3(.5, 0, 0); }");
    const [red, green] = colorAt(await shoot(sunAt(180, 0), shader(reddened)), 0, 0);
    expect(red).toBeGreaterThan(150);
    expect(green).toBeLessThan(5);
  });
});

describe("render modes", () => {
  test.each([
    ["blend_mix", [64, 191, 64]],
    ["blend_add", [128, 255, 128]],
    ["blend_sub", [128, 0, 128]],
    ["blend_mul", [64, 128, 64]],
    ["blend_premul_alpha", [64, 255, 64]],
  ])("%s", async (mode, color) => {
    const half = flat("ALBEDO = vec3(0, 1, 0); ALPHA = .5;", "", mode);
    await expectMiddle(color, ...wall("#808080"), BOX, shader(half));
    await expectMiddle([128, 128, 128], move("it", 9));
  });

  test("culling, the depth test and the scissor", async () => {
    const sides = (mode) =>
      shader(flat("ALBEDO = vec3(FRONT_FACING, !FRONT_FACING, 0);", "", mode));
    await expectMiddle(RED, BOX, sides("cull_disabled"));
    await expectMiddle(GREEN, sides("cull_front"));
    await expectMiddle(BLUE, ...wall("#0000ff"), move("it", 0, 0, -2));
    await expectMiddle(RED, sides("depth_test_disabled"));
    await expectMiddle(RED, shader(flat("ALBEDO = vec3(1, 0, 0); DEPTH = 1.;")));
    const cut = flat("ALBEDO = vec3(1, 0, 0); ALPHA = UV.x; ALPHA_SCISSOR_THRESHOLD = .5;");
    const picture = await shoot(move("it", 0), shader(cut));
    expectColor(picture, -0.1, 0, BLUE);
    expectColor(picture, 0.1, 0, RED);
  });
});

describe("our own shaders", () => {
  test.each(STOCK_SHADER_NAMES)("%s changes the look by its amount", async (name) => {
    const plain = await shoot(shape("sphere", "it", [3, 3, 3], "#885522"));
    const shaded = await shoot(shader(name));
    expect(changedPixels(plain, shaded, 10)).toBeGreaterThan(100);
    expect(changedPixels(shaded, await shoot())).toBe(0);
    const later = await shoot(["advanceTime", { SECONDS: 0.7 }]);
    expect(changedPixels(shaded, later, 10) > 50).toBe(!/dissolve|rim/.test(name));
    const none = await shoot(value("amount", 0));
    if (name !== "water") expect(changedPixels(later, none, 10)).toBeGreaterThan(100);
    if (/dissolve|rim|wind/.test(name)) expect(changedPixels(plain, none, 3)).toBeLessThan(8);
    if (name === "dissolve") expect(outlineOf(await shoot(value("amount", 1))).box).toBeFalsy();
  });
});

describe("styles", () => {
  const unlit = shader(flat(""));
  const GREY = [128, 128, 128];

  test("pixel art is sharp, whichever block comes first, and repeats", async () => {
    const sharpArt = await shoot(BOX, style("pixelated"), texture(QUARTERS), unlit);
    expectColor(sharpArt, -0.1, 0.1, RED);
    expectColor(sharpArt, 0.5, -0.5, BLACK);
    const repeat = ["setTextureRepeat", { ...of(), X: 2, Y: 1 }];
    const tiled = await shoot(repeat, style("opaque"), repeat);
    [RED, GREEN, RED, GREEN].forEach((color, at) => expectColor(tiled, at / 2 - 0.75, 0.5, color));
    expect(colorAt(await shoot(style("smooth")), -0.55, 0.5)[1]).toBeGreaterThan(100);
  });

  test.each([
    ["alone", []],
    ["under a shader", [unlit]],
  ])("cut out, see-through and additive, %s", async (_, calls) => {
    const solid = await shoot(
      ...wall("#808080"),
      BOX,
      texture(QUARTERS),
      style("pixelated"),
      ...calls,
    );
    const red = colorAt(solid, -0.5, 0.5);
    expect(levelAt(solid, 0.5, -0.5)).toBeLessThan(40);
    for (const name of ["cutOut", "additive", "seeThrough"]) {
      const picture = await shoot(style(name));
      expectColor(picture, 0.5, -0.5, GREY);
      expectColor(
        picture,
        -0.5,
        0.5,
        red.map((each) => Math.min(each + (name === "additive" ? 128 : 0), 255)),
      );
    }
    const half = await shoot(["setMaterialValue", { ...of(), PROPERTY: "opacity", VALUE: 50 }]);
    expectColor(
      half,
      -0.5,
      0.5,
      red.map((each) => each / 2 + 64),
    );
    await shoot(style("additive"));
    await expectSameInNewContext();
  });

  test("two-sided shows a box from within", async () => {
    await expectMiddle(WHITE, shape("box", "it", [30, 30, 30]), shader(PAINT));
    await expectMiddle(RED, style("twoSided"));
    await expectMiddle(WHITE, style("oneSided"));
  });
});

describeWithSimple3D("under Simple3D", () => {
  test("a shader and additive say once that they have no effect", async () => {
    const { stage, shoot } = await openStudio({ simple3D: true });
    const plain = await shoot(
      ["useRenderer", { RENDERER: "simple3d" }],
      ...lookAt(),
      BOX,
      texture(QUARTERS),
    );
    for (const call of [shader(PAINT), style("additive")]) {
      for (const error of [/^Simple3D cannot show/, /^$/]) {
        await stage.engine(({ errors }) => errors.clear());
        expect((await stage.runAll([call, ["lastError"]]))[1], call[0]).toMatch(error);
      }
    }
    expect(changedPixels(plain, await shoot(style("opaque"), value("paint", 0)))).toBe(0);
    const cut = await shoot(style("cutOut"), style("pixelated"));
    expectColor(cut, 0.1, -0.1, WHITE);
    expectColor(cut, -0.1, 0.1, colorAt(cut, -0.5, 0.5));

    await stage.greenFlag();
    const patch = { version: 1, edits: [{ op: "shader", shader: "hologram" }] };
    stage.serve(JSON.stringify(patch), "patched.glb.patch.json");
    const [bytes, headers] = [
      await traitModel("png"),
      { "X-Rig3D-Patch": "patched.glb.patch.json" },
    ];
    const SOURCE = stage.serve(
      (_, response) => response.writeHead(200, headers).end(bytes),
      "patched.glb",
    );
    await stage.run("loadModel", { SOURCE, NAME: "patched" });
    expect(await stage.run("lastError")).toMatch(/^Simple3D cannot show/);
  });
});
