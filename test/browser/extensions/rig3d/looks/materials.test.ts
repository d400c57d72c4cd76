import sharp from "sharp";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { fileOf, putFiles, readStore } from "../../../../../src/assets/store/store.ts";
import { pixelAt } from "../../../../../tools/harness/pixels.ts";
import { openStage } from "../../../../../tools/harness/stage.ts";
import { compileProject } from "../../../../../tools/sb3/compile.ts";
import { GltfBuilder, rectangle } from "../../../../support/gltf-builder.ts";
import { describeWithSimple3D } from "../../../../support/skips.ts";
import { unlit } from "../../../../support/trait-materials.ts";

const [WHITE, RED, GREEN, BLUE] = [
  [255, 255, 255],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const png = (background) =>
  sharp({ create: { width: 4, height: 4, channels: 3, background } })
    .png()
    .toBuffer();
const svg = (fill) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8" viewBox="0 0 8 8"><rect width="8" height="8" fill="${fill}"/></svg>`;

/** Material 1 is unlit white, on top. Material 2 is lit and dark grey, below. */
function twoHalves() {
  const file = new GltfBuilder();
  const TEXCOORD_0 = [0.4, 0.4, 0.6, 0.4, 0.6, 0.6, 0.4, 0.6];
  const top = rectangle([-1, 0, 1, 1], 0, { material: unlit(file, [1, 1, 1, 1]), TEXCOORD_0 });
  const material = file.add("materials", {
    pbrMetallicRoughness: { baseColorFactor: [0.1, 0.1, 0.1, 1], metallicFactor: 0 },
  });
  file.node({ name: "Body", mesh: file.mesh([top, rectangle([-1, -1, 1, 0], 0, { material })]) });
  return file.glb();
}

function materialTests(renderer) {
  let stage, project;

  beforeAll(async () => {
    stage = await openStage({
      width: 80,
      height: 40,
      background: [0, 0, 0],
      simple3D: renderer === "simple3d",
    });
    const costumes = [
      { name: "vector", svg: svg("#00ff00") },
      { name: "bitmap", png: await png("#0000ff") },
    ];
    const files = [fileOf("red.png", await png("#ff0000")), fileOf("halves.glb", twoHalves())];
    project = await compileProject({
      sprites: [
        {
          name: "Sprite1",
          scripts: "when green flag clicked\nhide\nset animation clock to (manual v)",
          costumes,
          visible: false,
        },
      ],
      extensionStorage: { rig3d: putFiles(readStore(undefined), files) },
    });
  });

  beforeEach(async () => {
    await stage.loadProject(project);
    await stage.runAll([
      ["useRenderer", { RENDERER: renderer }],
      ["loadModel", { SOURCE: "halves.glb", NAME: "a" }],
      ["createActor", { NAME: "b", MODEL: "a" }],
      ["setPosition", { NAME: "a", X: -1, Y: 0, Z: 0 }],
      ["setPosition", { NAME: "b", X: 1, Y: 0, Z: 0 }],
      ["setCameraPosition", { X: 0, Y: 0, Z: 2.5 }],
    ]);
  });

  /** The colours of the left and the right actor. */
  async function colors(y = 10) {
    await stage.run("drawAll");
    await stage.step();
    const picture = await stage.pixels();
    expect(await stage.run("lastError")).toBe("");
    return [20, 60].map((x) => pixelAt(picture, x, y).slice(0, 3));
  }
  const paint = (SCOPE, NAME, COLOR, more) =>
    stage.run("setMaterialColor", {
      PROPERTY: "color",
      MATERIAL: "1",
      SCOPE,
      NAME,
      COLOR,
      ...more,
    });
  const texture = (PICTURE, SCOPE = "actor") =>
    stage.run("setMaterialTexture", { MATERIAL: "1", SCOPE, NAME: "b", PICTURE });

  test("a colour goes to one actor or to the whole model, until it is reset", async () => {
    await paint("actor", "a", "#ff0000");
    expect(await colors()).toEqual([RED, WHITE]);
    await paint("model", "a", "#00ff00");
    expect(await colors()).toEqual([GREEN, GREEN]);
    await paint("actor", "b", "#0000ff");
    await stage.run("resetMaterials", { SCOPE: "actor", NAME: "a" });
    expect(await colors()).toEqual([GREEN, BLUE]);
    await stage.greenFlag();
    await stage.run("setPosition", { NAME: "a", X: -1, Y: 0, Z: 0 });
    expect((await colors())[0]).toEqual(WHITE);
  });

  test("a texture comes from a costume, a stored image or a URL", async () => {
    const url = stage.serve(await png("#ffff00"));
    for (const [picture, color] of [
      ["vector", GREEN],
      ["bitmap", BLUE],
      ["red", RED],
      [url, [255, 255, 0]],
      ["", WHITE],
    ]) {
      await texture(picture);
      expect(await colors(), picture).toEqual([WHITE, color]);
    }
    await texture("vector", "model");
    expect(await colors()).toEqual([GREEN, GREEN]);
    const waits = await stage.page.evaluate(
      () =>
        stage.run("setMaterialTexture", {
          MATERIAL: "1",
          SCOPE: "actor",
          NAME: "a",
          PICTURE: "red",
        }) instanceof Promise,
    );
    expect(waits).toBe(false);
  });

  test("glow adds light of its colour", async () => {
    await paint("actor", "b", "#ff0000", { PROPERTY: "glow", MATERIAL: "2" });
    const [plain, glowing] = await colors(30);
    expect(glowing[0]).toBeGreaterThan(plain[0] + 100);
    await stage.run("setMaterialValue", {
      PROPERTY: "glowStrength",
      MATERIAL: "2",
      SCOPE: "actor",
      NAME: "b",
      VALUE: 0,
    });
    expect((await colors(30))[1][0]).toBeLessThan(plain[0] + 5);
  });

  if (renderer === "simple3d") return;

  test("metalness and roughness are set, and actors changed alike share an appearance", async () => {
    for (const NAME of ["a", "b"]) {
      for (const [PROPERTY, VALUE] of [
        ["metalness", 250],
        ["roughness", 30],
      ]) {
        await stage.run("setMaterialValue", {
          PROPERTY,
          MATERIAL: "",
          SCOPE: "actor",
          NAME,
          VALUE,
        });
      }
    }
    const [shared, material] = await stage.engine(({ scene }) => {
      const [a, b] = scene.actorList;
      return [a.materialSet === b.materialSet, a.materialSet.materials[1]];
    });
    expect([shared, material.metallic, material.roughness]).toEqual([true, 1, 0.3]);
  });

  test("mistakes are named", async () => {
    await texture("nowhere");
    expect(await stage.run("lastError")).toMatch(/"nowhere".*vector, bitmap, red.png/);
    await texture(stage.serve("words"));
    expect(await stage.run("lastError")).toContain("is not a picture");
    await paint("actor", "a", "#ff0000", { MATERIAL: "Skin" });
    expect(await stage.run("lastError")).toContain('no material "Skin"');
  });

  test("blocks give a model with no animation an ordinary clip", async () => {
    const motion = {
      CLIP: "hop",
      NAME: "a",
      ACTION: "move",
      NODE: "Body",
      AMOUNT: 2,
      AXIS: "y",
      FROM: 0,
      TO: 1,
      TYPE: "rebound",
      REPEATS: 1,
      EASING: "none",
    };
    const turn = { ...motion, ACTION: "turn", AMOUNT: 360, AXIS: "z", TO: 2, TYPE: "linear" };
    const results = await stage.runAll([
      ["addMotion", motion],
      ["addMotion", motion],
      ["addMotion", turn],
      ["playAnimation", { CLIP: "hop", NAME: "b" }],
      ["setAnimationTime", { NAME: "b", TIME: 0.5 }],
      ["modelInfo", { PROPERTY: "animations", NAME: "a" }],
      ["nodeMatrix", { SPACE: "model", NODE: "Body", NAME: "b" }],
    ]);
    const [names, matrix] = results.slice(-2).map((text) => JSON.parse(text));
    expect(names).toEqual(["hop"]);
    expect([matrix[0], matrix[1], matrix[13]]).toEqual(
      [0, 1, 2].map((value) => expect.closeTo(value, 4)),
    );
    await stage.run("addMotion", { ...motion, TO: 0 });
    expect(await stage.run("lastError")).toContain("end after it starts");
  });
}

describe("built-in renderer", () => materialTests("builtin"));
describeWithSimple3D("Simple3D renderer", () => materialTests("simple3d"));
