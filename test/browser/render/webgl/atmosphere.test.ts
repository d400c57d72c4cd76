import sharp from "sharp";
import { afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { fileOf, putFiles, readStore } from "../../../../src/assets/store/store.ts";
import { changedPixels, outlineOf } from "../../../../tools/harness/pixels.ts";
import { compileProject } from "../../../../tools/sb3/compile.ts";
import { GltfBuilder } from "../../../support/gltf-builder.ts";
import { hdrFile } from "../../../support/hdr.ts";
import { spheres } from "../../../support/shading-models.ts";
import { describeWithSimple3D } from "../../../support/skips.ts";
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
  RED,
  shape,
  SIZE,
  sunlight,
} from "./studio.ts";

const BACKDROP = [0, 0, 51];
const NAME = "it";
const sky = (PICTURE, PART = "panorama") => ["setSkyPicture", { PART, PICTURE }];
const mood = (MOOD) => ["setMood", { MOOD }];
const bloom = (STRENGTH = 100, THRESHOLD = 100) => ["setBloom", { STRENGTH, THRESHOLD }];
const exposure = (EXPOSURE) => ["setExposure", { EXPOSURE }];
const toneMapping = (MAPPING) => ["setToneMapping", { MAPPING }];
const OF_IT = { MATERIAL: "", SCOPE: "actor", NAME };
const material = (PROPERTY, VALUE) => ["setMaterialValue", { ...OF_IT, PROPERTY, VALUE }];
const MIRROR = [
  shape("sphere", NAME, [3, 3, 3], "#ffffff"),
  material("metalness", 100),
  material("roughness", 0),
  sunlight(0),
];
const LAMP = [
  shape("box", NAME, [1, 1, 0.1], "#000000"),
  ["setMaterialColor", { ...OF_IT, PROPERTY: "glow", COLOR: "#ff0000" }],
  material("glowStrength", 400),
];

const costume = (name, content, width = 32, height = 16) => ({
  name,
  svg: `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${content}</svg>`,
});
const patch = (fill, x, width, height = 16) =>
  `<rect x="${x}" width="${width}" height="${height}" fill="${fill}"/>`;
/** Red ahead of the camera, green to its right, blue behind and yellow to its left. */
const AROUND = costume(
  "around",
  patch("blue", 0, 32) + patch("yellow", 4, 8) + patch("red", 12, 8) + patch("lime", 20, 8),
);
/** Each face's colour, and where a camera stands to see it. */
const FACES = {
  front: [RED, [0, 0, 10]],
  back: [BLUE, [0, 0, -10]],
  right: [GREEN, [-10, 0, 0]],
  left: [
    [255, 255, 0],
    [10, 0, 0],
  ],
  top: [
    [0, 255, 255],
    [0, -10, 0.1],
  ],
  bottom: [
    [255, 0, 255],
    [0, 10, 0.1],
  ],
};
const faceCostumes = Object.entries(FACES).map(([name, [color]]) =>
  costume(name, patch(`rgb(${color})`, 0, 16) + patch("black", 0, 8, 8), 16),
);
/** Dark, but for a small red sun behind the camera. It is taller than the least texture size. */
const SUN = hdrFile(100, 2080, (u, v) => [
  Math.abs(u - 0.5) > 0.48 && Math.abs(v - 0.5) < 1 / 16 ? 80 : 0,
  0,
  0,
]);

let studio, stage;
beforeAll(async () => {
  studio = await openLimitedStudio({ background: BACKDROP.map((level) => level / 255) });
  ({ stage } = studio);
  const half = { create: { width: 8, height: 4, channels: 3, background: "red" } };
  const png = await sharp(half).extend({ bottom: 4, background: "lime" }).png().toBuffer();
  const files = [fileOf("halves.png", png), fileOf("sun.hdr", SUN)];
  await stage.loadProject(
    await compileProject({
      width: SIZE,
      height: SIZE,
      extensionStorage: { rig3d: putFiles(readStore(undefined), files) },
      sprites: [
        {
          name: "Sprite1",
          scripts: "when [a v] key pressed\ndraw all actors",
          visible: false,
          costumes: [AROUND, ...faceCostumes],
        },
      ],
    }),
  );
});
beforeEach(() => studio.reset());
afterEach(() => studio.expectQuiet());

async function expectSameInNewContext(picture) {
  await studio.loseContext();
  expect(changedPixels(picture, await studio.shoot())).toBe(0);
  expect(await stage.run("lastError")).toBe("");
}

describe("a sky", () => {
  test("from a costume surrounds the camera unmirrored, and shows in metal", async () => {
    const picture = await studio.shoot(sky("around"), ...MIRROR, toneMapping("none"));
    expectColor(picture, -1.8, 1.8, RED);
    expectColor(picture, 0, 0, BLUE, 8);
    expectColor(picture, 1, 0, GREEN, 40);
    expectColor(picture, -1, 0, [255, 255, 0], 40);
    expectColor(await studio.shoot(...lookAt(0, 0, [-10, 0, 0])), -1.8, 1.8, GREEN);
    const rough = await studio.shoot(...lookAt(), material("roughness", 100));
    expect(colorAt(rough, 0, 0)).toSatisfy(([, green, blue]) => green > 100 && blue > green);
    await expectSameInNewContext(rough);
  });

  test("from a stored picture lights plain, toon and MToon surfaces, even while hidden", async () => {
    const lit = await studio.shoot(
      sky("halves"),
      shape("sphere", NAME, [3, 3, 3]),
      sunlight(0),
      effect("sky", "off"),
    );
    expectColor(lit, -1.8, 1.8, BACKDROP);
    expect(colorAt(lit, 0, 1.3)).toSatisfy(([red, green, blue]) => red > green + 80 && blue < 5);
    expect(colorAt(lit, 0, -1.3)).toSatisfy(([red, green]) => green > red + 80);
    expect(levelAt(await studio.shoot(ambient(25)), 0, 0)).toBeLessThan(0.6 * levelAt(lit, 0, 0));
    const isYellow = ([red, green, blue]) => Math.min(red, green) > 100 && blue < 20;
    expect(colorAt(await studio.shoot(ambient(100), effect("toon")), 0, 0)).toSatisfy(isYellow);
    const mtoon = { extensions: { VRMC_materials_mtoon: { specVersion: "1.0" } } };
    await studio.load(spheres(new GltfBuilder(), [mtoon]));
    const drawn = await studio.after(effect("toon", "off"), ["draw", { NAME: "model" }]);
    expect(colorAt(drawn, 0, 0)).toSatisfy(isYellow);
  });

  test("from six faces has each the right way up, and none where one is missing", async () => {
    await stage.runAll(Object.keys(FACES).map((face) => sky(face, face)));
    for (const [color, from] of Object.values(FACES)) {
      const picture = await studio.shoot(...lookAt(0, 0, from));
      expectColor(picture, -1.5, 1.5, BLACK);
      expectColor(picture, 1.5, 1.5, color);
      expectColor(picture, -1.5, -1.5, color);
    }
    await expectSameInNewContext(await studio.shoot());
    expectColor(await studio.shoot(sky("", "bottom")), 1.5, 1.5, BACKDROP);
  });

  test("from an .hdr gives light beyond white, whether it is stored or at a URL", async () => {
    const matt = [shape("box", NAME), material("roughness", 100)];
    await stage.runAll([...matt, sunlight(0), toneMapping("none"), exposure(25)]);
    const stored = await studio.shoot(sky("sun"));
    // A light of 80 over 0.097 steradians, on an albedo of 0.6, gives back 1.45. A quarter is 162.
    expectColor(stored, 0, 0, [162, 0, 0], 4);
    expectColor(stored, -1.8, 1.8, BLACK);
    await expectSameInNewContext(stored);
    const dataUrl = `data:application/octet-stream;base64,${Buffer.from(SUN).toString("base64")}`;
    // Equal texels give an equal picture, which takes far longer to make.
    const texelsOf = async (source) => {
      await stage.runAll([sky(""), sky(source)]);
      return stage.engine(({ scene }) =>
        scene.environment.skyMap.pictures[0].texels.reduce(
          (hash, texel) => (31 * hash + texel) | 0,
          1,
        ),
      );
    };
    for (const url of [`${stage.serve(SUN, "sun.hdr")}?v=1`, dataUrl])
      expect(await texelsOf(url)).toBe(await texelsOf("sun"));
  });

  test("stays when a picture is bad, and the last block wins over one that still loads", async () => {
    const before = await studio.shoot(sky("around"));
    const broken = stage.serve(SUN.subarray(0, 99), "broken.hdr");
    for (const [source, error] of [
      ["nope", /nope/],
      [broken, /broken.hdr" is damaged/],
    ]) {
      expect(changedPixels(before, await studio.shoot(sky(source)))).toBe(0);
      expect(await stage.run("lastError")).toMatch(error);
    }
    await stage.page.evaluate(
      (calls) => Promise.all(calls.map((call) => stage.run(...call))),
      [sky(stage.serve(SUN, "late.hdr")), sky("around")],
    );
    expect(changedPixels(before, await studio.shoot())).toBe(0);
  });

  test("is made once in a loop, frees the one before, and gives way to two colours", async () => {
    const calls = [mood("night"), sky("around"), bloom()];
    await studio.shoot(...calls);
    const objects = await stage.page.evaluate("spy.calls.length = 0; spy.objects");
    await studio.shoot(...calls);
    expect(await stage.page.evaluate("spy.calls.filter((name) => /^create/.test(name))")).toEqual(
      [],
    );
    await studio.shoot(sky("halves"));
    expect(await stage.page.evaluate("spy.objects")).toBeLessThanOrEqual(objects + 1);
    expectColor(
      await studio.shoot(["setSky", { TOP: "#00ff00", HORIZON: "#00ff00" }]),
      0,
      0,
      GREEN,
    );
  });
});

test("exposure scales the light of surfaces and of the sky, before each tone mapping", async () => {
  // A glow of 100% is a light of 1, and this one's is 0.216.
  const glow = ["setMaterialColor", { ...OF_IT, PROPERTY: "glow", COLOR: "#808080" }];
  const grey = ["setSky", { TOP: "#808080", HORIZON: "#808080" }];
  await stage.runAll([...LAMP, glow, material("glowStrength", 100), sunlight(0), ambient(0), grey]);
  for (const [name, level] of Object.entries({ none: 176, neutral: 168, filmic: 208, aces: 187 })) {
    const picture = await studio.shoot(exposure(200), toneMapping(name));
    expectColor(picture, 0, 0, [level, level, level]);
    expectColor(picture, 1.5, 1.5, [176, 176, 176]);
  }
});

describe("bloom", () => {
  test("spreads from what is bright over the backdrop, and fades with distance", async () => {
    expectColor(await studio.shoot(...LAMP), 0.7, 0, BACKDROP);
    const picture = await studio.shoot(bloom());
    const [near, far] = [0.6, 1].map((x) => colorAt(picture, x, 0)[0]);
    expect(near).toBeGreaterThan(far + 20);
    expect(far).toBeGreaterThan(10);
    expectColor(picture, 1.9, 1.9, BACKDROP, 12);
    expect(colorAt(await studio.shoot(bloom(30)), 0.6, 0)[0]).toBeLessThan(0.6 * near);
    expectColor(await studio.shoot(bloom(100, 500)), 0.6, 0, BACKDROP);
  });

  test("leaves a picture as it was if nothing bright shows, behind a wall or in fog", async () => {
    const wall = [shape("sphere", "wall", [2, 2, 1], "#336633"), move("wall", 0, 0, 1)];
    const plain = await studio.shoot(...LAMP, ...wall, effect("outlines"), effect("bounds"));
    expect(changedPixels(plain, await studio.shoot(bloom()), 1)).toBe(0);
    const fog = ["setFog", { COLOR: "#000033", NEAR: 1, FAR: 2 }];
    const fogged = await studio.shoot(effect("bounds", "off"), move("wall", 5), fog);
    expect(outlineOf(fogged, BACKDROP).area).toBe(0);
  });

  test("shows in second cameras' pictures, which keep their buffers", async () => {
    const view = (WIDTH) => ["showOnSprite", { SHOT: "from", NAME: "eye", WIDTH, HEIGHT: WIDTH }];
    const eye = [shape("box", "eye", [0.1, 0.1, 0.1]), move("eye", 20, 0, -4), move(NAME, 20)];
    await stage.page.evaluate("vm.runtime.targets[1].setVisible(true)");
    const plain = await studio.shoot(...LAMP, ...eye, view(SIZE));
    const glowing = await studio.shoot(bloom());
    expect(outlineOf(glowing, BACKDROP, 20).area).toBeGreaterThan(
      2 * outlineOf(plain, BACKDROP, 20).area,
    );
    await stage.page.evaluate("spy.calls.length = 0");
    await studio.shoot();
    expect(await stage.page.evaluate("spy.calls")).not.toContain("createFramebuffer");
    await stage.page.evaluate("vm.runtime.targets[1].setVisible(false)");
  });

  test("does not pile up in a picture that is added to, and follows the stage's size", async () => {
    const draws = Array(70).fill(["draw", { NAME }]);
    const first = await studio.after(...LAMP, bloom(), ["beginFrame"], ...draws);
    expect(changedPixels(first, await studio.after(...draws))).toBe(0);
    const off = await studio.after(effect("bloom", "off"), move(NAME, 1.4), draws[0]);
    expect([0, 0.7, 1.4].map((x) => colorAt(off, x, 0)[0] > 200)).toEqual([true, false, true]);
    await stage.page.evaluate("vm.renderer.resize(240, 240)");
    const large = await studio.after(bloom(), move(NAME, 0), ["beginFrame"], draws[0]);
    await stage.page.evaluate(`vm.renderer.resize(${SIZE}, ${SIZE})`);
    expect(large.width).toBe(240);
    expectColor(large, 1, 0, colorAt(first, 1, 0), 6);
  });
});

describe("moods", () => {
  const BOX = shape("box", NAME, [2, 2, 2], "#cccccc");

  test("each has its own sky and light, and plain is as a project starts", async () => {
    const plain = await studio.shoot(BOX);
    const looks = {};
    for (const name of ["studio", "night", "sunset", "day"]) {
      const picture = await studio.shoot(exposure(5), mood(name));
      looks[name] = { box: colorAt(picture, 0, 0), sky: colorAt(picture, 0, 1.5) };
    }
    expect(Math.min(...looks.day.box)).toBeGreaterThan(levelAt(plain, 0, 0) + 20);
    expect(looks.day.sky).toSatisfy(([red, , blue]) => blue > 230 && blue > red + 15);
    expect(looks.sunset.sky).toSatisfy(([red, , blue]) => red > blue + 40);
    expect(Math.max(...looks.night.sky)).toBeLessThan(130);
    expect(looks.night.box).toSatisfy(([red, , blue]) => red > 50 && blue > red + 40);
    expect(looks.studio.box).toSatisfy(([red, , blue]) => red > 180 && red === blue);
    expect(changedPixels(plain, await studio.shoot(mood("plain")))).toBe(0);
  });

  test("cost nothing once the mood is plain again", async () => {
    const callsOfAPicture = async () => {
      await studio.shoot();
      await stage.page.evaluate("spy.calls.length = 0");
      await studio.shoot();
      return stage.page.evaluate("spy.calls");
    };
    await stage.runAll([BOX]);
    const before = await callsOfAPicture();
    expect(before.filter((name) => /^(draw|blit)/.test(name))).toHaveLength(1);
    await studio.shoot(mood("day"));
    await stage.runAll([mood("plain")]);
    expect(await callsOfAPicture()).toEqual(before);
  });

  test.each(["day", "sunset", "night", "studio"])("dim light keeps its hue: %s", async (name) => {
    const picture = await studio.shoot(BOX, mood(name), sunlight(0), ambient(20, "#8899ff"));
    const [red, green, blue] = colorAt(picture, 0, 0);
    expect(Math.abs(red / blue - 0x88 / 255)).toBeLessThan(0.12);
    expect(Math.abs(green / blue - 0x99 / 255)).toBeLessThan(0.12);
  });

  test("a picture's light is the same after any mood", async () => {
    const after = (name) => studio.shoot(BOX, mood(name), sky("around"), sunlight(0), bloom(0));
    expect(changedPixels(await after("day"), await after("night"))).toBe(0);
  });
});

test("a mood, exposure, a tone mapping and bloom are the same in a new context", async () => {
  const picture = await studio.shoot(...LAMP, mood("night"), exposure(150), toneMapping("aces"));
  expect(colorAt(picture, 0.6, 0)[0]).toBeGreaterThan(colorAt(picture, 1.9, 0)[0] + 40);
  await expectSameInNewContext(picture);
});

test("a GPU that cannot draw to floats shows an .hdr and its light, cut off at white", async () => {
  await stage.page.evaluate(() => {
    const { prototype } = WebGL2RenderingContext;
    const { getExtension } = prototype;
    prototype.getExtension = function (name) {
      return /color_buffer/.test(name) ? null : getExtension.call(this, name);
    };
  });
  await studio.loseContext();
  const picture = await studio.shoot(
    sky(
      stage.serve(
        hdrFile(8, 4, () => [4, 0.25, 0]),
        "bright.hdr",
      ),
    ),
    ...MIRROR,
    toneMapping("none"),
    exposure(50),
  );
  // Half of white is 188, and half of 0.25 is 99.
  expectColor(picture, -1.8, 1.8, [188, 99, 0]);
  expectColor(picture, 0, 0, [188, 99, 0], 6);
});

describeWithSimple3D("under Simple3D", () => {
  test("each block says once that it has no effect", async () => {
    const { stage } = await openStudio({ simple3D: true });
    await stage.run("useRenderer", { RENDERER: "simple3d" });
    for (const call of [mood("day"), sky("blank"), bloom(), exposure(50), toneMapping("aces")]) {
      for (const error of [/^Simple3D cannot show/, /^$/]) {
        await stage.engine(({ errors }) => errors.clear());
        expect((await stage.runAll([call, ["lastError"]]))[1], call[0]).toMatch(error);
      }
    }
  });
});
