import { expect, test } from "vitest";
import { buildModelFile } from "../../../sample-projects/models/index.ts";
import { changedPixels, outlineOf } from "../../../tools/harness/pixels.ts";
import { describeWithSimple3D } from "../../support/skips.ts";
import { traitModel } from "../../support/trait-models.ts";
import {
  BACKGROUND,
  type Call,
  colorAt,
  DRAW,
  pose,
  RED,
  sharedStage,
  simple3D,
} from "./set-up.ts";

const WHITE = [255, 255, 255];
const ALL_MESHES = simple3D("allMeshes")[0];

/** Counts draw calls, and the GL objects that exist. */
function countGlWork() {
  const counts = Object.assign(window, { draws: 0, objects: 0 });
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    const tally = (name: string, counter: string, change: number) => {
      const real = prototype[name];
      prototype[name] = function (...values) {
        counts[counter] += change;
        return real.apply(this, values);
      };
    };
    tally("drawElements", "draws", 1);
    for (const kind of ["Buffer", "Texture", "Framebuffer", "Program"]) {
      tally(`create${kind}`, "objects", 1);
      tally(`delete${kind}`, "objects", -1);
    }
  }
}

describeWithSimple3D("sharing Simple3D with the project", () => {
  const shared = sharedStage({ initScript: countGlWork });
  const { load, show } = shared;

  /** A white wall of the project's own, in front of z = 0 on the right and behind it on the left. */
  const makeWall = () =>
    shared.stage.page.evaluate(() => {
      const value = [-3, -3, -3, 3, -3, 3, 0, 6, 0];
      const target = { lookupVariableByNameAndType: () => ({ value }) };
      stage.run("xeltallivSimple3D_createMesh", { NAME: "wall" });
      stage.run(
        "xeltallivSimple3D_setMeshInterleaved",
        { NAME: "wall", PROPERTY: "XYZ positions" },
        target,
      );
    });
  const WALL = simple3D("drawMesh", { NAME: "wall" });

  test.each([
    ["before", [WALL, DRAW]],
    ["after", [DRAW, WALL]],
  ])("a mesh drawn %s an actor shares its camera and depth", async (_, calls) => {
    await Promise.all([load("png"), makeWall()]);
    const picture = await show(["beginFrame"], ...calls);
    expect([colorAt(picture, -0.5, 0.5), colorAt(picture, 0.5, 0.5)]).toEqual([RED, WHITE]);
  });

  test("a clear block that is run by hand keeps control, as one in a script does", async () => {
    await Promise.all([load("png"), makeWall()]);
    const picture = await show(simple3D("clear", { LAYERS: "color and depth" }), WALL, DRAW);
    expect(colorAt(picture, -1.5, 1)).toEqual(WHITE);
  });

  test("the stage shows a whole crowd without waiting for a step", async () => {
    await load("png");
    const places = [0, 0, 0, 0, 0, 1].map((X): Call => [
      "setPosition",
      { NAME: "m", X, Y: 0, Z: 1 },
    ]);
    await shared.stage.runAll(places.flatMap((place) => [place, DRAW]));
    const early = await shared.stage.pixels();
    expect(colorAt(early, 1.5, 0.5)).not.toEqual(BACKGROUND);
    expect(changedPixels(early, await show())).toBe(0);
  });

  test("each frame clears to transparent, or to the colour that the project chose", async () => {
    await load("png");
    await show(
      simple3D("setGlobalColor", { OPERATION: "adder", RED: 1, GREEN: 1, BLUE: 0, ALPHA: 1 }),
      DRAW,
    );
    const moved = await show(["setPosition", { NAME: "m", X: 1, Y: 0, Z: -5 }], DRAW);
    expect(colorAt(moved, -0.5, 0)).toEqual(BACKGROUND);
    expect(colorAt(moved, 0.5, 0)).not.toEqual(BACKGROUND);
    const red = await show(simple3D("clearColor", { RED: 1, GREEN: 0, BLUE: 0, ALPHA: 1 }), DRAW);
    expect(colorAt(red, -1.5, 0)).toEqual(RED);
  });

  test("the project's mesh looks the same whether or not Rig3D drew before it", async () => {
    await Promise.all([load("alphaModes"), makeWall()]);
    const [select, turn] = [
      (TRANSFORM: string) => simple3D("matSelect", { TRANSFORM }),
      simple3D("matRotate", { AXIS: "Z", ANGLE: 20 }),
    ];
    const prepare = [
      select("viewToProjected"),
      simple3D("matStartWithPerspective", { FOV: 60, NEAR: 1, FAR: 50 }),
      ...["modelToWorld", "worldToView"].flatMap((name) => [
        select(name),
        simple3D("matStartWithIdentity"),
        simple3D("matMove", { X: 1, Y: 0, Z: -6 }),
      ]),
      simple3D("setGlobalColor", {
        OPERATION: "multiplier",
        RED: 1,
        GREEN: "0.5",
        BLUE: 0.25,
        ALPHA: 1,
      }),
      simple3D("setFogEnabled", { STATE: "true" }),
      simple3D("setFogDistance", { NEAR: 5, FAR: 30 }),
      simple3D("depth", { TEST: "closer or same", WRITE: "false" }),
    ];
    // The turn goes to whichever transformation is selected.
    const finish = [simple3D("clear", { LAYERS: "color and depth" }), turn, WALL];
    const alone = await show(...prepare, ...finish);
    const fog = ["setFog", { COLOR: "#000000", NEAR: 1, FAR: 2 }] as const;
    expect(changedPixels(await show(...prepare, fog, DRAW, ...finish), alone)).toBe(0);
    expect(outlineOf(alone, BACKGROUND).area).toBeGreaterThan(200);
    const depth = ["depth test", "depth write"].map((PROPERTY) =>
      simple3D("renderTargetInfo", { PROPERTY }),
    );
    expect(await shared.stage.runAll(depth)).toEqual(["closer or same", false]);
  });

  test("actors go to the project's render target, even those that were waiting in a crowd", async () => {
    await load("png");
    await show(DRAW);
    const target = simple3D("renderTargetInfo", { PROPERTY: "mesh name" });
    const image = simple3D("renderTargetInfo", { PROPERTY: "image as data URI" });
    const results = await shared.stage.runAll([
      ["beginFrame"],
      simple3D("createMesh", { NAME: "screen" }),
      simple3D("textureFromSize", { WIDTH: 8, HEIGHT: 8 }),
      simple3D("setMeshTexture", { NAME: "screen", TEXTURE: "[texture data]" }),
      simple3D("renderToTexture", { NAME: "screen" }),
      image,
      ...Array(6).fill(DRAW),
      image,
      target,
      simple3D("renderToStage"),
    ]);
    expect(results.at(-3)).not.toBe(results[5]);
    expect(results.at(-2)).toBe("screen");
    expect(outlineOf(await show(), BACKGROUND).area).toBe(0);
  });

  test("a crowd gives the same picture in a few calls as one by one", async () => {
    await load(await buildModelFile("hero"));
    const names = Array.from({ length: 24 }, (_, index) => `a${index}`);
    await shared.stage.runAll(
      names.flatMap((NAME, index): Call[] => [
        ["createActor", { NAME, MODEL: "m" }],
        ["setPosition", { NAME, X: (index % 6) / 2 - 1.25, Y: (index % 4) - 2.2, Z: index / 9 }],
        ["setRotation", { NAME, X: 0, Y: index % 2 ? 70 : 0, Z: 0 }],
        ["setClock", { MODE: "manual" }],
        ...pose("Run", index / 30, NAME),
      ]),
    );
    const drawEach = async (...between: Call[]) => {
      await shared.stage.page.evaluate("draws = 0");
      const picture = await show(
        ...names.flatMap((NAME): Call[] => [["draw", { NAME }], ...between]),
      );
      return { picture, calls: await shared.stage.page.evaluate<number>("draws") };
    };
    // The first picture of a crowd starts the build of its levels of detail.
    await drawEach();
    await shared.stage.engine(({ display }) => display.levelsBuilt());
    const batched = await drawEach();
    const single = await drawEach(simple3D("canvasWidth"));
    expect(batched.calls).toBeLessThan(single.calls / 2);
    expect(outlineOf(single.picture, BACKGROUND).area).toBeGreaterThan(1500);
    // The two round differently, which can move an edge across one of a pixel's samples.
    expect(changedPixels(batched.picture, single.picture, 2)).toBeLessThanOrEqual(8);
  });

  test.each([
    ["reset everything", simple3D("resetEverything")],
    [
      "a reset that makes a new context",
      simple3D("resetEverythingWithAntialias", { ANTIALIAS: "false" }),
    ],
  ])("the picture comes back after %s, even in the middle of a step", async (_, reset) => {
    await load("png");
    const before = await show(DRAW);
    expect(changedPixels(await show(...Array(6).fill(DRAW), reset, DRAW), before)).toBe(0);
    expect(colorAt(before, -0.5, 0.5)).toEqual(RED);
  });

  test("200 rounds of load, draw and unload leave meshes and GL objects as they were", async () => {
    const rounds = (count: number, SOURCE: string) =>
      shared.stage.page.evaluate(
        async ([count, SOURCE, allMeshes]) => {
          let most = 0;
          for (let round = 0; round < count; round++) {
            await stage.run("loadModel", { SOURCE, NAME: "m" });
            for (let copy = 0; copy < (round % 20 ? 1 : 6); copy++)
              stage.run("draw", { NAME: "m" });
            vm.runtime.emit("AFTER_EXECUTE");
            most = Math.max(most, objects);
            stage.run("unloadModel", { NAME: "m" });
          }
          return { objects, most, meshes: stage.run(allMeshes), error: stage.run("lastError") };
        },
        [count, SOURCE, ALL_MESHES] as const,
      );
    const source = `data:;base64,${Buffer.from(await traitModel("png")).toString("base64")}`;
    const first = await rounds(1, source);
    expect(first.most).toBeGreaterThan(first.objects);
    expect(await rounds(200, source)).toEqual({ ...first, error: "" });
    expect([...shared.stage.errors, ...shared.stage.warnings]).toEqual([]);
  });
});
