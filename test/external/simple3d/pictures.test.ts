import { afterEach, expect, test } from "vitest";
import { changedPixels, outlineOf } from "../../../tools/harness/pixels.ts";
import { editGlb } from "../../support/gltf-builder.ts";
import { describeWithSimple3D } from "../../support/skips.ts";
import { traitModel } from "../../support/trait-models.ts";
import {
  BACKGROUND,
  BLUE,
  camera,
  colorAt,
  DRAW,
  GREEN,
  pose,
  RED,
  sharedStage,
  YELLOW,
} from "./set-up.ts";

const SQUARE = { left: 16, top: 16, right: 47, bottom: 47 };

/** Reports the least that WebGL2 promises, and refuses a shader that needs more. */
function smallestDevice() {
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    const { getParameter, shaderSource } = prototype;
    prototype.getParameter = function (name) {
      return name === this.MAX_VERTEX_UNIFORM_VECTORS ? 256 : getParameter.call(this, name);
    };
    prototype.shaderSource = function (shader, source) {
      const bones = Number(/#define BONE_COUNT (\d+)/.exec(source)?.[1] ?? 0);
      shaderSource.call(this, shader, bones * 4 + 15 > 256 ? "too many uniforms" : source);
    };
  }
}

const near = (color: number[]) => color.map((part) => expect.closeTo(part, -0.7));

describeWithSimple3D("pictures through Simple3D, on a device with 256 uniform vectors", () => {
  const shared = sharedStage({ initScript: smallestDevice });
  const { load, show } = shared;
  const outline = async (...calls: Parameters<typeof show>) =>
    outlineOf(await show(...calls), BACKGROUND, 100);

  afterEach(async () => {
    expect(await shared.stage.run("lastError")).toBe("");
    expect([...shared.stage.errors, ...shared.stage.warnings]).toEqual([]);
  });

  test("skinned vertices follow joints and inverse binds alone", async () => {
    await load("armatureScale");
    expect((await outline(DRAW)).box).toEqual(SQUARE);
    expect((await outline(...pose("Lean", 0.5), DRAW)).box).toEqual({ ...SQUARE, right: 55 });
  });

  test("loose weights make no spikes 10,000 units from the origin", async () => {
    await load("looseWeights");
    const far = ["setPosition", { NAME: "m", X: 10000, Y: 0, Z: 0 }] as const;
    for (const calls of [
      [far, DRAW],
      [far, ...Array(8).fill(DRAW)],
    ]) {
      expect(await outline(...camera(10000), ...calls)).toMatchObject({ box: SQUARE, area: 1024 });
    }
    const posed = await outline(...camera(20000), ...pose("Far", 0), DRAW);
    expect(posed).toMatchObject({ box: SQUARE, area: 1024 });
  });

  test("the four heaviest influences move a vertex", async () => {
    await load("manyInfluences");
    const { box } = await outline(...pose("Pull", 0.625), DRAW);
    expect(box).toEqual({ ...SQUARE, left: 20, right: 51 });
  });

  test("600 joints each move their own tile", async () => {
    await load("manyJoints");
    expect((await outline(DRAW)).area).toBe(1024);
    const picture = await show(...pose("Checker", 0.9999), DRAW);
    const green = picture.data.filter((_, at) => at % 4 === 1).reduce((sum, part) => sum + part, 0);
    const whole = (await show(...pose("Checker", 0), DRAW)).data[(32 * 64 + 32) * 4 + 1];
    expect(outlineOf(picture, BACKGROUND, 30).box).toEqual({ ...SQUARE, top: 8, bottom: 39 });
    expect(green / whole / 1024).toBeCloseTo(0.625, 1);
  });

  test.each(["mirroredRigid", "mirroredSkinned"] as const)(
    "%s is not inside out, nor when mirrored again",
    async (name) => {
      await load(name);
      for (const SIZE of [100, -100]) {
        const turn = ["setRotation", { NAME: "m", X: 0, Y: SIZE < 0 ? 180 : 0, Z: 0 }] as const;
        const picture = await show(["setSize", { NAME: "m", SIZE }], turn, DRAW);
        expect([colorAt(picture, -0.5, 0), colorAt(picture, 0.5, 0)]).toEqual([GREEN, GREEN]);
      }
    },
  );

  test("morphs move vertices, differently for each draw", async () => {
    await load("morphs");
    const picture = await show(...pose("Grow", 0), DRAW, ...pose("Grow", 0.999), DRAW);
    const drawn = [
      [1.8, 0],
      [0, 1.8],
      [1.8, 1.8],
    ].map(([x, y]) => `${colorAt(picture, x, y)}` !== `${BACKGROUND}`);
    expect(drawn).toEqual([true, true, false]);
  });

  test("unlit 0.5 shows as 188, from a factor and from a vertex colour", async () => {
    await load("linearColors");
    const picture = await show(DRAW);
    expect([...colorAt(picture, -0.5, 0), ...colorAt(picture, 0.5, 0)]).toEqual(Array(6).fill(188));
  });

  test("OPAQUE ignores alpha, MASK cuts and BLEND mixes", async () => {
    await load("alphaModes");
    const picture = await show(DRAW);
    const column = (x: number) => [0.75, 0.25, -0.25, -0.75].map((y) => colorAt(picture, x, y));
    expect(column(-2 / 3)).toEqual([RED, RED, RED, RED]);
    expect(column(0)).toEqual([RED, RED, BLUE, BLUE]);
    expect(column(2 / 3)).toEqual([RED, near([191, 0, 64]), near([64, 0, 191]), BLUE]);
  });

  const corners = async () => {
    const picture = await show(DRAW);
    return [
      [-0.5, 0.5],
      [0.5, 0.5],
      [-0.5, -0.5],
      [0.5, -0.5],
    ].map(([x, y]) => colorAt(picture, x, y));
  };

  test.each(["png", "jpeg", "webp", "secondUvSet"] as const)(
    "%s shows its picture upright",
    async (name) => {
      await load(name);
      expect(await corners()).toEqual([RED, GREEN, BLUE, YELLOW].map(near));
    },
  );

  const [REPEAT, CLAMP, MIRROR] = [10497, 33071, 33648];
  test.each([
    [REPEAT, REPEAT, [RED, GREEN, BLUE, YELLOW]],
    [CLAMP, CLAMP, [YELLOW, YELLOW, YELLOW, YELLOW]],
    [MIRROR, MIRROR, [YELLOW, BLUE, GREEN, RED]],
    [CLAMP, REPEAT, [GREEN, GREEN, YELLOW, YELLOW]],
    [MIRROR, CLAMP, [YELLOW, BLUE, YELLOW, BLUE]],
  ])("wrap modes %i and %i, one whole picture along", async (wrapS, wrapT, expected) => {
    await load(
      editGlb(await traitModel("textureTransform"), (json) => {
        Object.assign(json.samplers[0], { wrapS, wrapT });
        const { extensions } = json.materials[0].pbrMetallicRoughness.baseColorTexture;
        extensions.KHR_texture_transform = { offset: [1, 1] };
      }),
    );
    expect(await corners()).toEqual(expected);
  });

  test("an emissive texture glows on a black surface", async () => {
    await load(
      editGlb(await traitModel("png"), ({ materials }) => {
        const glow = { emissiveFactor: [1, 1, 1], emissiveTexture: { index: 0 } };
        materials[0] = { ...glow, pbrMetallicRoughness: { baseColorFactor: [0, 0, 0, 1] } };
      }),
    );
    expect(await corners()).toEqual([RED, GREEN, BLUE, YELLOW]);
  });

  test("Rig3D's sun and fog show", async () => {
    await load("specularGlossiness");
    const lit = await show(DRAW);
    const shaded = await show(["setSunDirection", { HEADING: 180, ELEVATION: 10 }], DRAW);
    expect(colorAt(lit, -0.5, 0.5)[0] - colorAt(shaded, -0.5, 0.5)[0]).toBeGreaterThan(20);
    const foggy = await show(["setFog", { COLOR: "#804020", NEAR: 1, FAR: 2 }], DRAW);
    expect(colorAt(foggy, 0.5, 0.5)).toEqual([128, 64, 32]);
    expect(changedPixels(foggy, lit)).toBe(1024);
  });
});
