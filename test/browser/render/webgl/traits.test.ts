import { afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { changedPixels, outlineOf } from "../../../../tools/harness/pixels.ts";
import { editGlb, GltfBuilder, rectangle, repeated } from "../../../support/gltf-builder.ts";
import { unlit } from "../../../support/trait-materials.ts";
import { QUADRANT_COLORS, traitModel } from "../../../support/trait-models.ts";
import { spyOnGl } from "./gl-spy.ts";
import {
  ambient,
  BLUE,
  expectColor,
  GREEN,
  levelAt,
  lookAt,
  move,
  openStudio,
  pose,
  RED,
  shape,
  sunAt,
  sunlight,
  WHITE,
} from "./studio.ts";

const SQUARE = { left: 30, top: 30, right: 89, bottom: 89 };

let studio;
beforeAll(async () => (studio = await openStudio({ initScript: spyOnGl })));
beforeEach(() => studio.reset());
afterEach(() => studio.expectQuiet());

async function pictureOf(model, ...calls) {
  await studio.load(typeof model === "string" ? await traitModel(model) : model);
  return studio.shoot(...calls);
}

describe("files as exporters write them", () => {
  test.each(["armatureScale", "meshopt", "draco"])(
    "%s fills the square, and leans",
    async (trait) => {
      expect(outlineOf(await pictureOf(trait)).box).toEqual(SQUARE);
      const leaning = await studio.shoot(...pose("model", "Lean", 0.5));
      expectColor(leaning, 1.35, 0.9, GREEN);
      expectColor(leaning, -0.7, 0.9, WHITE);
    },
  );

  test("loose weights make no spikes 10,000 units out, placed or animated", async () => {
    const here = await pictureOf("looseWeights");
    expect(outlineOf(here).box).toEqual(SQUARE);
    expect(changedPixels(here, await studio.shoot(move("model", 10_000), ...lookAt(10_000)))).toBe(
      0,
    );
    const animated = await studio.shoot(move("model", 0), ...pose("model", "Far", 0.5));
    expect(changedPixels(here, animated)).toBe(0);
  });

  test("the four heaviest influences move a vertex", async () => {
    const pulled = await pictureOf("manyInfluences", ...pose("model", "Pull", 0.75));
    expect(outlineOf(pulled).box).toEqual({ ...SQUARE, left: 39, right: 98 });
  });

  test("600 joints each move their tile, within WebGL2's least limits", async () => {
    expect(outlineOf(await pictureOf("manyJoints")).area).toBe(3600);
    const checkered = await studio.shoot(...pose("model", "Checker", 0.999));
    let covered = 0;
    for (let at = 0; at < checkered.data.length; at += 4) covered += 1 - checkered.data[at] / 255;
    expect(covered / 3600).toBeCloseTo(0.625, 1);
    expect(outlineOf(checkered).box).toMatchObject({ top: 15, bottom: 74 });
  });

  test("a bone that a clip does not key is at rest", async () => {
    expectColor(
      await pictureOf("differentBones", ...pose("model", "LiftLeft", 0.9)),
      -0.5,
      1.5,
      RED,
    );
    const turned = await studio.shoot(...pose("model", "TurnRight", 0.3));
    expectColor(turned, -0.5, 1.5, WHITE);
    expectColor(turned, -0.5, -0.8, RED);
  });

  test.each(["mirroredRigid", "mirroredSkinned"])("%s is never inside out", async (trait) => {
    const expectGreen = (picture) => [-0.5, 0.5].forEach((x) => expectColor(picture, x, 0, GREEN));
    expectGreen(await pictureOf(trait));
    await studio.edit("model", (actor) => ((actor.scale[0] = -1), actor.moved()));
    expectGreen(await studio.shoot());
    const MATRIX = "[1,0,0,0,0,-1,0,0,0,0,1,0,0,0,0,1]";
    expectGreen(await studio.shoot(["setNodeMatrix", { NAME: "model", NODE: "Plain", MATRIX }]));
    expectColor(await studio.shoot(...lookAt(0, 0, [0, 0, -10])), 0.5, 0, RED);
  });

  test("a mirrored shape is lit like a plain one", async () => {
    const plain = await studio.shoot(shape("sphere", "ball"));
    await studio.edit("ball", (actor) => ((actor.scale[0] = -1), actor.moved()));
    expect(changedPixels(plain, await studio.shoot(), 6)).toBeLessThan(10);
  });

  test("morphs follow each actor's own weights", async () => {
    await studio.load(await traitModel("morphs"));
    const picture = await studio.shoot(
      ["createActor", { NAME: "other", MODEL: "model" }],
      ...pose("model", "Grow", 0.2),
      ...pose("other", "Grow", 0.8),
    );
    expect(outlineOf(picture).box).toEqual({ ...SQUARE, right: 113, top: 6 });
    expectColor(picture, 1.5, 1.5, WHITE);
  });
});

describe("colours and textures", () => {
  test("unlit 0.5 shows as 188", async () => {
    const picture = await pictureOf("linearColors");
    for (const x of [-0.5, 0.5]) expectColor(picture, x, 0, [188, 188, 188], 0);
  });

  test("OPAQUE ignores alpha, MASK cuts and BLEND mixes", async () => {
    const picture = await pictureOf("alphaModes");
    [255, 191, 64, 0].forEach((alpha, row) => {
      const y = 0.75 - row / 2;
      expectColor(picture, -2 / 3, y, RED);
      expectColor(picture, 0, y, alpha > 127 ? RED : BLUE);
      expectColor(picture, 2 / 3, y, [alpha, 0, 255 - alpha]);
    });
  });

  test.each(["png", "jpeg", "webp", "secondUvSet"])("%s shows the right way up", async (trait) => {
    const picture = await pictureOf(trait);
    QUADRANT_COLORS.forEach((color, at) =>
      expectColor(picture, (at % 2) - 0.5, 0.5 - (at >> 1), color, 3),
    );
  });

  test("a texture transform applies, and a missing picture is white", async () => {
    expectColor(await pictureOf("textureTransform"), -0.5, 0.5, QUADRANT_COLORS[3]);
    expectColor(await pictureOf("ktx2Only"), 0, 0, GREEN);
  });

  test("only a double-sided material shows from behind, lit as from the front", async () => {
    const single = await traitModel("specularGlossiness");
    const front = await pictureOf(single, sunAt(0, 0));
    const turn = ["setRotation", { NAME: "model", X: 0, Y: 180, Z: 0 }];
    expect(outlineOf(await studio.shoot(turn)).area).toBe(0);
    const back = await pictureOf(editGlb(single, (json) => (json.materials[0].doubleSided = true)));
    expect(levelAt(back, 0.5, 0.5)).toBeCloseTo(levelAt(front, -0.5, 0.5), -0.7);
  });

  test("blended parts are sorted from wherever the camera is", async () => {
    const file = new GltfBuilder();
    const more = { alphaMode: "BLEND", doubleSided: true };
    const material = unlit(file, [1, 1, 1, 0.5], undefined, more);
    for (const [z, color] of [
      [0.5, [1, 0, 0, 1]],
      [-0.5, [0, 0, 1, 1]],
    ]) {
      file.node({
        mesh: file.mesh(rectangle([-1, -1, 1, 1], z, { material, COLOR_0: repeated(color) })),
      });
    }
    expectColor(await pictureOf(file.glb()), 0, 0, [191, 64, 128]);
    expectColor(await studio.shoot(...lookAt(0, 0, [0, 0, -10])), 0, 0, [128, 64, 191]);
  });

  test("points and lines are drawn, unlit when they have no normals", async () => {
    const file = new GltfBuilder();
    const material = file.add("materials", {
      pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] },
    });
    const point = { mode: 0, material, attributes: { POSITION: [0, 1, 0] } };
    const line = { mode: 1, material, attributes: { POSITION: [-1, -1 / 60, 0, 1, -1 / 60, 0] } };
    file.node({ mesh: file.mesh([point, line]) });
    const picture = await pictureOf(file.glb(), sunlight(0), ambient(0));
    expectColor(picture, 0, 1, RED);
    expectColor(picture, 0.5, -1 / 60, RED);
    expectColor(picture, 0, 0.5, WHITE);
  });
});

describe("what an actor changes", () => {
  test("tint multiplies in linear light, and opacity fades without showing the insides", async () => {
    await studio.load(await traitModel("alphaModes"));
    await studio.edit("model", (actor) => actor.tint.set([0.5, 1, 1, 1]));
    expectColor(await studio.shoot(), -2 / 3, 0, [188, 0, 0]);
    await studio.edit("model", (actor) => actor.tint.set([1, 1, 1, 0.4]));
    const faded = await studio.shoot();
    expectColor(faded, -2 / 3, 0, [255, 153, 153]);
    expectColor(faded, 0, 0.75, [255, 153, 153]);
    expectColor(faded, 0, -0.75, [153, 153, 255]);
  });

  test("a faded actor shows the faded actor behind it, in either order", async () => {
    await studio.load(await traitModel("png"));
    await studio.stage.runAll([
      ["createActor", { NAME: "far", MODEL: "model" }],
      move("far", -1, 0, -0.1),
    ]);
    for (const name of ["model", "far"]) await studio.edit(name, (actor) => (actor.tint[3] = 0.5));
    for (const names of [
      ["model", "far"],
      ["far", "model"],
    ]) {
      const picture = await studio.after(...names.map((NAME) => ["draw", { NAME }]));
      expectColor(picture, -0.5, 0.5, [191, 128, 64]);
    }
  });

  test("hidden parts are left out of a merged mesh, for that actor only", async () => {
    await studio.load(await traitModel("clashingNames"));
    await studio.stage.runAll([
      ["createActor", { NAME: "whole", MODEL: "model" }],
      move("whole", 0, -2.2),
    ]);
    await studio.edit("model", (actor) => (actor.chosenMeshes = Uint8Array.of(0, 1, 1, 0, 1, 0)));
    const picture = await studio.shoot();
    [0, 1, 1, 0, 1, 0].forEach((shown, part) => {
      expectColor(picture, (part - 2.5) / 3, 0, shown ? GREEN : WHITE);
      expectColor(picture, (part - 2.5) / 3, -1.5, GREEN);
    });
  });

  test("a new appearance in every frame shows, and makes no GL objects", async () => {
    await pictureOf("linearColors");
    const objects = await studio.stage.page.evaluate("spy.objects");
    for (const level of [225, 255]) {
      await studio.edit("model", (actor) => {
        const [first, ...others] = actor.materialSet.materials;
        const baseColor = [first.baseColor[0] + 0.25, 0, 0, 1];
        actor.ownMaterialSet = {
          ...actor.materialSet,
          materials: [{ ...first, baseColor }, ...others],
        };
      });
      expectColor(await studio.shoot(), -0.5, 0, [level, 0, 0]);
    }
    expect(await studio.stage.page.evaluate("spy.objects")).toBe(objects);
  });
});
