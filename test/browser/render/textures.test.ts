import sharp from "sharp";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { fileOf, putFiles, readStore } from "../../../src/assets/store/store.ts";
import { compileProject } from "../../../tools/sb3/compile.ts";
import { KTX2_COLORS, ktx2Quarters, pictureSquare, withLevels } from "../../support/ktx2.ts";
import { describeWithSimple3D } from "../../support/skips.ts";
import { QUADRANT_COLORS, quadrants } from "../../support/trait-materials.ts";
import { expectColor, lookAt, openStudio, WHITE } from "./webgl/studio.ts";

/** Keeps the first level of each live texture in `watch`, and hides the formats that it names. */
function watchTextures() {
  const watch = (window.watch = { textures: new Map(), decodes: 0, only: "" });
  const { prototype } = WebGL2RenderingContext;
  const wrap = (owner, name, after) => {
    const real = owner[name];
    owner[name] = function (...values) {
      const result = real.apply(this, values);
      return after(this, values, result) ?? result;
    };
  };
  const note = (gl, [target, level, format, ...rest]) => {
    const { width, height } = rest.length > 3 ? { width: rest[0], height: rest[1] } : rest[2];
    const texture = target === gl.TEXTURE_2D && gl.getParameter(gl.TEXTURE_BINDING_2D);
    if (level === 0) watch.textures.set(texture, { gl, format, width, height });
  };
  wrap(prototype, "texImage2D", note);
  wrap(prototype, "compressedTexImage2D", note);
  wrap(prototype, "texStorage2D", (gl, [target, , format, width, height]) => {
    if (format === gl.SRGB8_ALPHA8 || format === gl.RGBA8)
      note(gl, [target, 0, format, null, null, { width, height }]);
  });
  wrap(prototype, "deleteTexture", (_, [texture]) => void watch.textures.delete(texture));
  wrap(prototype, "getSupportedExtensions", (_, __, names) =>
    names.filter((name) => !name.includes("compress") || name.includes(watch.only)),
  );
  wrap(
    window,
    "createImageBitmap",
    (_, [source]) => void (watch.decodes += source instanceof Blob),
  );
}

const etc1s = await ktx2Quarters();
const uastc = await ktx2Quarters({ isUastc: true });
const cutOut = await ktx2Quarters({ isUastc: true, cutOut: true });
const atlas = await sharp(await quadrants("png"))
  .resize(52, 52, { kernel: "nearest" })
  .toBuffer();
const MASK = { alphaMode: "MASK" };
const patchOf = (edit) =>
  Buffer.from(JSON.stringify({ version: 1, edits: [{ op: "texture", ...edit }] }));

function expectQuarters(picture, colors = KTX2_COLORS) {
  colors.forEach((color, at) =>
    expectColor(picture, at % 2 ? 0.5 : -0.5, at < 2 ? 0.5 : -0.5, color, 14),
  );
}

function textureTests(RENDERER) {
  let studio, stage;
  /** The live textures that are this wide. */
  const textures = (width) =>
    stage.page.evaluate(
      (width) =>
        [...watch.textures.values()]
          .filter((each) => each.width === width && !each.gl.isContextLost())
          .map(({ format, height }) => ({ format, height })),
      width,
    );
  const show = async (glb) => (await studio.load(glb), studio.shoot());

  async function openProject(files = {}) {
    const stored = Object.entries(files).map(([name, bytes]) => fileOf(name, bytes));
    const scripts = "when green flag clicked\nset animation clock to (manual v)";
    await stage.loadProject(
      await compileProject({
        sprites: [{ name: "Sprite1", scripts, visible: false }],
        extensionStorage: { rig3d: putFiles(readStore(undefined), stored) },
      }),
    );
    await stage.runAll([["useRenderer", { RENDERER }], ...lookAt()]);
  }

  beforeAll(async () => {
    studio = await openStudio({ initScript: watchTextures, simple3D: RENDERER === "simple3d" });
    ({ stage } = studio);
  });

  beforeEach(async () => {
    await stage.page.evaluate("Object.assign(watch, { only: '', decodes: 0 })");
    await openProject();
    return async () => {
      expect(await stage.run("lastError")).toBe("");
      studio.expectQuiet();
    };
  });

  test("KTX2 is drawn at any size, with its cut-outs", async () => {
    for (const [width, height, isUastc] of [
      [44, 28, false],
      [62, 50, true],
    ]) {
      const picture = await ktx2Quarters({ width, height, isUastc, cutOut: true });
      expectQuarters(await show(pictureSquare(picture, MASK)), KTX2_COLORS.with(1, WHITE));
    }
  });

  test("KTX2 serves as a stored picture and a patch's, and keeps to largestSize", async () => {
    const square = pictureSquare(atlas);
    await openProject({
      "levels.ktx2": uastc,
      "one-level.ktx2": withLevels(uastc, 1),
      "plain.glb": square,
      "a.glb": square,
      "a.glb.patch.json": patchOf({ image: "levels.ktx2", largestSize: 20 }),
      "b.glb": square,
      "b.glb.patch.json": patchOf({ image: "one-level.ktx2", largestSize: 20 }),
    });
    const load = (SOURCE) => ["loadModel", { SOURCE, NAME: "model" }];
    // The host has small textures of its own.
    await studio.shoot(load("plain.glb"));
    const others = (await textures(16)).length;
    expectQuarters(await studio.shoot(load("a.glb")));
    expect(await textures(16)).toHaveLength(others + 1);
    expectQuarters(await studio.shoot(load("b.glb")));
    expect(await textures(16)).toHaveLength(others);
    expect(await textures(20)).toHaveLength(1);
    const paint = { MATERIAL: "1", SCOPE: "actor", NAME: "model", PICTURE: "one-level" };
    expectQuarters(await studio.shoot(load("plain.glb"), ["setMaterialTexture", paint]));
    expect(await textures(32)).toHaveLength(1);
  });

  test("an EXIF turn is ignored", async () => {
    for (const format of ["jpeg", "png", "webp"]) {
      const turned = sharp(atlas)
        .withMetadata({ orientation: 6 })
        .toFormat(format, { quality: 100 });
      expectQuarters(await show(pictureSquare(await turned.toBuffer())), QUADRANT_COLORS);
    }
  });

  test("120 pieces that share a picture have one texture, until the last goes", async () => {
    const names = Array.from({ length: 120 }, (_, at) => `piece${at}`);
    stage.serve(atlas, "kit/atlas.png");
    const urls = names.map((name, at) =>
      stage.serve(pictureSquare(at % 2 ? atlas : "atlas.png", {}, name), `kit/${name}.glb`),
    );
    await stage.page.evaluate(
      (urls) =>
        Promise.all(
          urls.map((SOURCE, at) => stage.run("loadModel", { SOURCE, NAME: `piece${at}` })),
        ),
      urls,
    );
    expectQuarters(await studio.shoot(), QUADRANT_COLORS);
    expect(await textures(52)).toHaveLength(1);
    expect(await stage.page.evaluate("watch.decodes")).toBe(1);

    const unload = (NAME) => ["unloadModel", { NAME }];
    expectQuarters(await studio.shoot(...names.slice(0, -1).map(unload)), QUADRANT_COLORS);
    expect(await textures(52)).toHaveLength(1);
    await studio.after(unload("piece119"));
    expect(await textures(52)).toEqual([]);
  });

  if (RENDERER !== "builtin") return;

  test.for([
    ["bptc", 0x8e8d, 0x8e8d],
    ["astc", 0x93d0, 0x93d0],
    ["_etc", 0x9275, 0x9279],
    ["s3tc", 0x8c4c, 0x8c4f],
    ["nothing", 0x8c43, 0x8c43],
  ])("a GPU with %s gets its own format", async ([only, opaque, withAlpha]) => {
    await stage.page.evaluate((only) => (watch.only = only), only);
    expectQuarters(await show(pictureSquare(etc1s)));
    expect(await textures(32)).toEqual([{ format: opaque, height: 32 }]);
    expectQuarters(await show(pictureSquare(cutOut, MASK)), KTX2_COLORS.with(1, WHITE));
    expect(await textures(32)).toEqual([{ format: withAlpha, height: 32 }]);
  });

  test("a damaged KTX2 gets a warning, and another outlives it and a lost context", async () => {
    await show(pictureSquare(etc1s));
    await studio.load(pictureSquare(uastc.slice().fill(255, -20)), "broken");
    const codes = await stage.engine(({ scene }) =>
      scene.models.get("broken").model.warnings.map(({ code }) => code),
    );
    expect(codes).toEqual(["image-not-decoded"]);
    await stage.run("unloadModel", { NAME: "broken" });
    await stage.page.evaluate(`new Promise((resolve) => {
      const { gl } = [...watch.textures.values()].find(
        ({ width, gl }) => width === 32 && !gl.isContextLost());
      gl.canvas.addEventListener("webglcontextlost", () => setTimeout(resolve));
      gl.getExtension("WEBGL_lose_context").loseContext();
    })`);
    expectQuarters(await studio.shoot());
    expect(await textures(32)).toEqual([{ format: 0x8e8d, height: 32 }]);
  });
}

describe("built-in renderer", () => textureTests("builtin"));
describeWithSimple3D("Simple3D renderer", () => textureTests("simple3d"));
